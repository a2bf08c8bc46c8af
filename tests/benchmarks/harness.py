"""What the benchmarks share. Each is a module with `run(bench: Bench) -> Iterator[Result]`."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from tagsense.core.blocks import cores
from tagsense.core.store import Store
from tagsense.core.version import Version

MB = 1e6

# A child's peak memory starts at its parent's, so a bare interpreter launches and times it.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ,
                                           file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class SkipError(Exception):
    """The benchmark cannot run here. The message says why."""


class Timing(NamedTuple):
    seconds: float
    peak_mb: float = 0.0  # resident; whole processes only


@dataclass(frozen=True)
class Result:
    """A row of the table. The target is on the ratio if there is a peer, else on the figure.

    The ratio is measured / peer, or peer / measured with `speed_up`.
    """

    name: str
    measured: float
    unit: str
    peer: float | None = None
    speed_up: bool = False
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def judged(self) -> float:
        if self.peer is None:
            return self.measured
        return self.peer / self.measured if self.speed_up else self.measured / self.peer

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and not self.judged >= self.at_least
        return too_low or (self.at_most is not None and not self.judged <= self.at_most)

    def cells(self) -> list[str]:
        peer = ratio = ""
        if self.peer is not None:
            peer = f"{figure(self.peer)} {self.unit}"
            ratio = f"{figure(self.judged)} times {'faster' if self.speed_up else 'the peer'}"
        bounds = {"≥": self.at_least, "≤": self.at_most}
        target = ", ".join(f"{sign} {n:,}" for sign, n in bounds.items() if n is not None)
        verdict = "MISSED" if self.missed else "met" if target else ""
        measured = f"{figure(self.measured)} {self.unit}"
        return [self.name, measured, peer, ratio, target, verdict, self.note]


class Bench:
    """A temporary folder, which holds TAGSENSE_HOME, and the real data."""

    def __init__(self, folder: Path, data: str | None) -> None:
        self.folder = folder
        self.home = folder / "home"
        self._data = data

    def data(self, name: str) -> Path:
        if not self._data:
            raise SkipError(f"set TAGSENSE_TEST_DATA to a folder that holds {name}")
        path = Path(self._data, name).absolute()
        if not path.exists():
            raise SkipError(f"TAGSENSE_TEST_DATA ({self._data}) does not hold {name}")
        return path

    def collection(self, name: str) -> Version:
        """The dataset `name`, imported once a run from collections/NAME.csv.gz, with no build."""
        store = Store(self.home)
        if name not in store.names():
            source = self.data(f"collections/{name}.csv.gz")
            tagsense("import", source, "--name", name, "--no-build")
        return store.open(name)


@contextmanager
def isolated() -> Iterator[Bench]:
    """Hides the developer's datasets and settings, and lets warm-up runs write bytecode."""
    with TemporaryDirectory(prefix="tagsense-bench-") as folder, patch.dict(os.environ):
        bench = Bench(Path(folder), os.environ.get("TAGSENSE_TEST_DATA"))
        for name in list(os.environ):
            if name.startswith("TAGSENSE_") or name == "PYTHONDONTWRITEBYTECODE":
                del os.environ[name]
        os.environ["TAGSENSE_HOME"] = str(bench.home)
        yield bench


def process(*command: str | Path) -> Timing:
    """Times a whole process, named by its full path. Its output is discarded."""
    done = subprocess.run(
        [sys.executable, "-IS", "-c", _LAUNCHER, *command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Timing(seconds, peak * (1 if sys.platform == "darwin" else 1024) / MB)


def tagsense(*arguments: str | Path) -> Timing:
    return process(Path(sys.executable).with_name("tagsense"), *arguments)


def call(function: Callable[..., object], *arguments: object) -> Timing:
    """Times a call in this process."""
    start = time.perf_counter()
    function(*arguments)
    return Timing(time.perf_counter() - start)


def medians(*contenders: Callable[[], Timing], runs: int = 5, warm: bool = True) -> list[Timing]:
    """Each contender's median. They take turns, so a busy spell slows them all.

    With `warm`, one more round comes first, to fill the bytecode, numba and file caches.
    """

    def turn(contender: Callable[[], Timing]) -> Timing:
        time.sleep(0.05)  # OpenMP threads spin after their work, on the next contender's cores.
        return contender()

    rounds = [[turn(contender) for contender in contenders] for _ in range(warm + runs)][warm:]
    return [
        Timing(median(t.seconds for t in timings), median(t.peak_mb for t in timings))
        for timings in zip(*rounds, strict=True)
    ]


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}"


def table(results: list[Result]) -> str:
    header = ["Benchmark", "Measured", "Peer", "Ratio", "Target", "Verdict", "Notes"]
    rows = [header, ["---"] * len(header), *(result.cells() for result in results)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Hardware: {next(models, platform.machine())}, {cores()} cores, {memory:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}."
    )
