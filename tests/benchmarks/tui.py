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
from statistics import median

from tagsense.client import connect
from tagsense.tui.wording import counted
from tests.benchmarks.harness import Bench, Result, Timing, figure, medians, tagsense

_TAGSENSE = str(Path(sys.executable).with_name("tagsense"))
_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Explore")
Empty().run()
"""
_ROWS, _COLUMNS = 50, 200
_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_QUIET = 0.25  # seconds without output that end a redraw; the cursor blinks after 0.5
_RANKS = [3, 10, 30, 100, 200, 400, 700, 999]  # of the tags that are looked up


class _Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def wait_for(self, text: str) -> float:
        """When `text` was drawn."""
        output, deadline = b"", time.monotonic() + 60
        while text.encode() not in _ESCAPES.sub(b"", output):
            if not (more := self._read(max(deadline - time.monotonic(), 0))):
                raise RuntimeError(f"{text!r} was not drawn in {_ESCAPES.sub(b'', output)!r}")
            output += more
        return time.perf_counter()

    def press(self, keys: str, expecting: str = "") -> float:
        """Milliseconds until the last of the drawing that follows, which must show `expecting`."""
        start = time.perf_counter()
        os.write(self._descriptor, keys.encode())
        last = self.wait_for(expecting)
        while self._read(_QUIET):
            last = time.perf_counter()
        return (last - start) * 1000

    def _read(self, seconds: float) -> bytes:
        ready = select.select([self._descriptor], [], [], seconds)[0]
        return os.read(self._descriptor, 1 << 16) if ready else b""


@contextmanager
def _terminal(*command: str) -> Iterator[_Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", _ROWS, _COLUMNS, 0, 0))
    variables = {"TERM": "xterm-256color", "LINES": str(_ROWS), "COLUMNS": str(_COLUMNS)}
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | variables
    )
    os.close(theirs)
    try:
        yield _Terminal(ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def _first_paint(*command: str) -> Timing:
    start = time.perf_counter()
    with _terminal(*command) as terminal:
        return Timing(terminal.wait_for("Explore") - start)


def _interactions(dataset: str) -> tuple[list[float], list[float]]:
    """The time of each keystroke that brings new completions, and of each tag opened."""
    keystrokes, tags = [], []
    with connect() as client, _terminal(_TAGSENSE, "--dataset", dataset) as terminal:

        def completions(text: str) -> list[str]:
            found = client.complete(text, dataset=dataset, limit=14).completions
            return [f"{c.name}  {counted(c.size, 'item')}" for c in found]

        most_used = client.complete("", dataset=dataset, limit=1000).completions
        terminal.press("", "e.g. ")
        for tag in (most_used[rank].name for rank in _RANKS):
            terminal.press("/", completions("")[0])
            for typed in range(min(len(tag), 3)):
                shown = completions(tag[:typed])
                new = [line for line in completions(tag[: typed + 1]) if line not in shown]
                milliseconds = terminal.press(tag[typed], "".join(new[:1]))
                keystrokes += [milliseconds] * bool(new)
            terminal.press(tag[3:])
            senses = client.senses(tag, dataset=dataset).senses
            tags.append(terminal.press("\r", f"{tag} · {counted(len(senses), 'sense')}"))
    return keystrokes, tags


def run(bench: Bench) -> Iterator[Result]:
    for name in ("citeulike", "stackexchange"):
        dataset = f"{name}-built"  # other benchmarks expect theirs to have no build
        tagsense("import", bench.data(f"collections/{name}.csv.gz"), "--name", dataset)
        ours, empty = medians(
            lambda dataset=dataset: _first_paint(_TAGSENSE, "--dataset", dataset),
            lambda: _first_paint(sys.executable, "-c", _EMPTY_APP),
        )
        yield Result(
            f"TUI first paint, {name}",
            ours.seconds * 1000,
            "ms",
            peer=empty.seconds * 1000,
            at_most=1.5,
            note="against a Textual app that shows one word",
        )
        keystrokes, tags = _interactions(dataset)
        for what, times, target in [
            ("keystroke to completions", keystrokes, 50),
            ("tag to senses and graph", tags, 150),
        ]:
            note = f"median of {len(times)}, slowest {figure(max(times))} ms, {_COLUMNS} by {_ROWS}"
            yield Result(f"TUI {what}, {name}", median(times), "ms", at_most=target, note=note)
