"""Changes and exports. They belong to the app, so they outlive the screen that began them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tagsense.tui.asking import Asker
from tagsense.tui.wording import counted

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.core.blocks import Progress
    from tagsense.tui.app import TagsenseApp

Reply = TypeVar("Reply")


class Jobs:
    """A job is named by what it is doing. One name runs once, so a double key press is harmless."""

    def __init__(self, app: TagsenseApp) -> None:
        self._app = app
        self._asker = Asker(app, app.link)
        self.running: dict[str, str] = {}  # how far each has got

    def start(
        self,
        doing: str,
        call: Callable[[Client], Reply],
        done: Callable[[Reply], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        def finish(reply: Reply) -> None:
            self._end(doing)
            done(reply)

        def fail(error: Exception) -> None:
            self._end(doing)
            if failed:
                failed(error)
            else:
                self._app.tell(str(error), "error", "Not done")

        if doing in self.running:
            self._app.tell(f"{doing} is still under way.", title="Not done")
            return
        self.running[doing] = "…"
        self._asker.ask(doing, call, finish, fail)
        self._app.set_timer(0.3, self._show)  # a quick job should cause no flicker

    def change(
        self, doing: str, call: Callable[[Client], Reply], outcome: Callable[[Reply], str]
    ) -> None:
        """Tells the outcome, and has the screens load again."""

        def done(reply: Reply) -> None:
            self._app.tell(outcome(reply))
            self._app.reload()

        self.start(doing, call, done)

    def export(self, path: Path, noun: str, write: Callable[[Client], int]) -> None:
        """`write` returns how many of `noun` it wrote."""
        self.start(
            f"Writing {path}",
            write,
            lambda count: self._app.tell(f"Wrote {counted(count, noun)} to {path}"),
        )

    def build(self, dataset: str) -> None:
        doing = f"Building {dataset}"
        self.change(
            doing,
            lambda client: client.build(dataset=dataset, on_progress=self.reporter(doing)),
            lambda reply: f"Found {counted(reply.senses, 'sense')} in {dataset}.",
        )

    def reporter(self, doing: str) -> Callable[[Progress], None]:
        """A job's `on_progress`."""

        def advance(progress: Progress) -> None:
            done = f" {progress.done / progress.total:.0%}" if progress.total else "…"
            self.running[doing] = f": {progress.step.lower()}{done}"
            self._show()

        def report(progress: Progress) -> None:
            self._app.call_later(advance, progress)

        return report

    def _end(self, doing: str) -> None:
        del self.running[doing]
        self._show()

    def _show(self) -> None:
        if page := self._app.page:
            page.show_jobs()
