"""The TUI as its operator meets it: the real process on a pseudo-terminal, timed from outside."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

TAGSENSE = str(Path(sys.executable).with_name("tagsense"))
ROWS, COLUMNS = 50, 200
_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_QUIET = 0.4  # seconds that end a redraw: the busy mark shows after 0.3, the cursor blinks at 0.5
_PATIENCE = 600
_ESC = "\x1b"


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._output = b""  # since the last key

    def wait_for(self, text: str) -> float:
        """When `text` was drawn."""
        deadline = time.monotonic() + _PATIENCE
        while text not in self._drawn():
            if "Retry (r)" in self._drawn() or not self._read(deadline - time.monotonic()):
                raise RuntimeError(f"{text!r} was not drawn in {self._drawn()[-10_000:]}")
        return time.perf_counter()

    def press(self, keys: str, expecting: str = "") -> float:
        """Seconds until `expecting` is drawn, no call is awaited, and the drawing has ended."""
        self._output, start = b"", time.perf_counter()
        os.write(self._descriptor, keys.encode())
        last = self.wait_for(expecting)
        while self._read(_QUIET) or (self._is_busy() and self._read(_PATIENCE)):
            last = time.perf_counter()
        return last - start

    def _is_busy(self) -> bool:
        return self._drawn().rpartition("7 Distance ")[2].startswith(" ⋯")

    def _drawn(self) -> str:
        return _ESCAPES.sub(b"", self._output).decode(errors="replace")

    def _read(self, seconds: float) -> bool:
        if ready := select.select([self._descriptor], [], [], max(seconds, 0))[0]:
            self._output += os.read(self._descriptor, 1 << 16)
        return bool(ready)


@contextmanager
def running(*command: str, **variables: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    variables |= {"TERM": "xterm-256color", "LINES": str(ROWS), "COLUMNS": str(COLUMNS)}
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | variables
    )
    os.close(theirs)
    try:
        yield Terminal(ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def time_screens(home: Path, dataset: str, tag: str, user: str) -> dict[str, tuple[float, float]]:
    """Each screen's seconds on a first and a second tour of one process. `user` may be empty.

    Opening a tag makes every screen ask again, so the second tour times the services' caches.
    The start is timed on two processes.
    """
    starts, tours = [], []
    for rounds in (2, 0):
        start = time.perf_counter()
        with running(TAGSENSE, "--dataset", dataset, TAGSENSE_HOME=str(home)) as terminal:
            starts.append(terminal.wait_for("Press / to find a tag") - start)
            terminal.press("")
            tours += [dict(_tour(terminal, tag, user)) for _ in range(rounds)]
    cold, warm = tours
    return {"start": (starts[0], starts[1])} | {name: (cold[name], warm[name]) for name in cold}


def _tour(terminal: Terminal, tag: str, user: str) -> Iterator[tuple[str, float]]:
    press = terminal.press
    press("1")
    yield "find", press("/", " items")
    press(tag, f"{tag}  ")
    yield "explore", press("\r", f"{tag} · ")
    yield "review", press("v", "All items, doubtful first")
    press(_ESC)
    yield "contextualise", press("2", "Decided by")  # at first, a large user or item
    if user:
        press("u", "Find a user")
        press(user, f"{user}  ")
        yield "contextualise a user", press("\r", f"User {user} · ")
    yield "ambiguous", press("3", " with senses")
    for name, key, expecting in [
        ("synonyms", "s", " group"),
        ("decisions", "l", "Decisions, latest first"),
        ("changes", "c", "Changes since"),
    ]:
        yield name, press(key, expecting)
        press(_ESC)
    yield "datasets", press("4", "Tags on most items")
    yield "status", press("5", "✓ ready")
    yield "search", press("6", "Item ")
    yield "distance", press("7", "Pages: ")  # it opens on the dataset's own counts
    yield "correlate", press("c", "with a finite web distance")
