"""Runs the named benchmarks, or all, and prints a table. Exits with 1 if a target is missed."""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks import harness


def main() -> int:
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    known = [name for name in modules if name != "harness" and not name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark {', '.join(unknown)}; choose from {', '.join(known)}")

    results, skipped = [], []
    with harness.isolated() as bench:
        for name in sorted(names, key=lambda name: name == "breadth"):  # it uses scale's dataset
            print(f"Running {name}…", file=sys.stderr)
            try:
                for result in import_module(f"{__package__}.{name}").run(bench):
                    results.append(result)
            except harness.SkipError as reason:
                skipped.append(f"Skipped {name}: {reason}.")
    if results:
        print(harness.table(results), harness.hardware(), sep="\n\n")
    for line in skipped:
        print(line)
    return int(any(result.missed for result in results))


if __name__ == "__main__":
    sys.exit(main())
