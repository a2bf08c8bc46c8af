"""The TUI's first paint, and how soon it answers a key."""

import sys
import time
from collections.abc import Iterator
from statistics import median

from tagsense.client import connect
from tagsense.tui.wording import counted
from tests.benchmarks._screens import COLUMNS, ROWS, TAGSENSE, running
from tests.benchmarks.harness import Bench, Result, Timing, figure, medians, tagsense

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Explore")
Empty().run()
"""
_RANKS = [3, 10, 30, 100, 200, 400, 700, 999]  # of the tags that are looked up


def _first_paint(*command: str) -> Timing:
    start = time.perf_counter()
    with running(*command) as terminal:
        return Timing(terminal.wait_for("Explore") - start)


def _interactions(dataset: str) -> tuple[list[float], list[float]]:
    """The ms of each keystroke that brings new completions, and of each tag opened."""
    keystrokes, tags = [], []
    with connect() as client, running(TAGSENSE, "--dataset", dataset) as terminal:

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
                seconds = terminal.press(tag[typed], "".join(new[:1]))
                keystrokes += [seconds * 1000] * bool(new)
            terminal.press(tag[3:])
            senses = client.senses(tag, dataset=dataset).senses
            tags.append(1000 * terminal.press("\r", f"{tag} · {counted(len(senses), 'sense')}"))
    return keystrokes, tags


def run(bench: Bench) -> Iterator[Result]:
    for name in ("citeulike", "stackexchange"):
        dataset = f"{name}-built"  # other benchmarks expect theirs to have no build
        tagsense("import", bench.data(f"collections/{name}.csv.gz"), "--name", dataset)
        ours, empty = medians(
            lambda dataset=dataset: _first_paint(TAGSENSE, "--dataset", dataset),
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
            note = f"median of {len(times)}, slowest {figure(max(times))} ms, {COLUMNS} by {ROWS}"
            yield Result(f"TUI {what}, {name}", median(times), "ms", at_most=target, note=note)
