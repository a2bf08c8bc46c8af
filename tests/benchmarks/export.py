"""`export` of every assignment with its sense, whole process."""

from collections.abc import Iterator
from functools import partial

from tests.benchmarks.harness import Bench, Result, figure, medians, tagsense

OPTIONS = ["-d", "stackexchange", "--method", "ctag"]
FORMATS = ["csv", "parquet"]


def run(bench: Bench) -> Iterator[Result]:
    assignments = int(bench.collection("stackexchange").folksonomy.uses.sum())
    tagsense("build", *OPTIONS)
    exports = [partial(tagsense, "export", bench.folder / f"out.{f}", *OPTIONS) for f in FORMATS]
    for name, timing in zip(FORMATS, medians(*exports, runs=3), strict=True):
        yield Result(
            f"`export` to .{name}, stackexchange",
            assignments / timing.seconds,
            "assignments/s",
            at_least=300_000,
            note=f"{assignments:,} in {figure(timing.seconds)} s; peak {figure(timing.peak_mb)} MB",
        )
