#!/bin/sh
# Installs tagsense in the new folder $1, with its bytecode and kernels compiled.
# It is apart from the Dockerfile so that it can be tried without a Docker engine.
set -eu
target=$1
source=$(cd "$(dirname "$0")/.." && pwd)

python3 -m venv --without-pip "$target"
# As constraints, the lock's pins apply without bringing in the development tools.
python3 -m pip --python "$target/bin/python" install -q --no-cache-dir --no-compile \
    -c "$source/requirements.lock" "${source}[cluster]"
find "$target/lib" -type d -name tests -prune -exec rm -r {} +
# Unchecked, because image layers need not keep file times.
"$target/bin/python" -m compileall -q -f -j 0 --invalidation-mode unchecked-hash "$target/lib"

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export TAGSENSE_HOME="$work" TAGSENSE_COMPILE=1 NUMBA_CACHE_DIR="$target/kernels"

# numba compiles a kernel when it is first called, so call them all.
demo() { "$target/bin/tagsense" "$@" -d demo >/dev/null; }
demo similar sf
for method in usage ctag; do
    demo build --method $method
    demo resolve sf --method $method --profile books
    demo export "$work/senses.csv" --method $method
done
