"""`senses` on a built dataset, whole process, against one that only imports the libraries."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from unittest.mock import patch

from tests.benchmarks.harness import Bench, Result, figure, medians, process, tagsense

OPTIONS = ["-d", "citeulike", "--method", "ctag"]
BASELINE = "import numpy, google.protobuf.message, typer, rich"


def run(bench: Bench) -> Iterator[Result]:
    bench.collection("citeulike")
    tagsense("build", *OPTIONS)
    senses = partial(tagsense, "senses", "network", *OPTIONS)
    imports = partial(process, sys.executable, "-c", BASELINE)

    def imports_without_threads():
        # The command starts no BLAS threads, and the plain baseline does.
        with patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"):
            return imports()

    baseline, lean, *timings = medians(
        imports, imports_without_threads, senses, partial(senses, "--json"), runs=15
    )
    for name, timing in zip(["`senses`", "`senses --json`"], timings, strict=True):
        yield Result(
            f"{name}, citeulike, against imports alone",
            timing.seconds * 1000,
            "ms",
            peer=baseline.seconds * 1000,
            at_most=1.5,
            note=f"Peak {figure(timing.peak_mb)} MB; "
            f"{figure(timing.seconds / lean.seconds)} times the imports with one BLAS thread",
        )
