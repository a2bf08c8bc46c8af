#!/bin/sh
# Prepares the container, then becomes `tagsense`, so that signals reach it.
set -eu

# numba does not read a cache that it cannot write to, and the root may be read-only.
if [ -n "${IMAGE_KERNELS:-}" ]; then
    mkdir -p "$NUMBA_CACHE_DIR"
    cp -R "$IMAGE_KERNELS/." "$NUMBA_CACHE_DIR"
fi

# Unless a token is given, containers that share TOKEN_FILE agree on a random one.
if [ -z "${TAGSENSE_TOKEN:-}" ] && [ -n "${TOKEN_FILE:-}" ]; then
    if [ ! -e "$TOKEN_FILE" ]; then
        draft=$(mktemp "$TOKEN_FILE.XXXXXX")
        od -An -N24 -tx1 -w24 /dev/urandom | tr -d ' ' >"$draft"
        # The volume is the guard: `cli` may run as the host's user.
        chmod 644 "$draft"
        # A link never overwrites, so the first container wins.
        ln "$draft" "$TOKEN_FILE" 2>/dev/null || true
        rm "$draft"
    fi
    TAGSENSE_TOKEN=$(cat "$TOKEN_FILE")
    export TAGSENSE_TOKEN
fi

exec tagsense "$@"
