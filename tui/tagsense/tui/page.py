"""What every main screen has: the bar, the keys, and a way to ask that survives failure."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tagsense.tui.asking import Asker
from tagsense.tui.bars import Banner, ChoicesBar, JobsBar, KeysBar, NavigationBar
from tagsense.tui.session import Choices

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.tui.app import TagsenseApp

Reply = TypeVar("Reply")


class Page(Screen[None]):
    """A subclass has `body`, `load`, and a `HELP` in Markdown for `?`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "retry", "Retry", id="retry")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (35, "-tall")]  # noqa: RUF012

    app: TagsenseApp

    def __init__(self) -> None:
        super().__init__()
        self.asker = Asker(self, self.app.link)
        self._loaded_for: Choices | None = None
        self._failed: dict[str, Callable[[], None]] = {}

    @property
    def choices(self) -> Choices:
        return self.app.choices

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def load(self) -> None:
        """Asks for what the screen shows. It runs when the screen is visible and choices change."""
        raise NotImplementedError

    def clear(self) -> None:
        """Takes down what was shown of another dataset. It runs just before `load`."""

    def compose(self) -> ComposeResult:
        yield NavigationBar()
        yield ChoicesBar()
        yield JobsBar()
        yield Banner()
        yield from self.body()
        yield KeysBar(compact=True, show_command_palette=False)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.catch_up)

    def catch_up(self) -> None:
        if not self.is_mounted:  # it will catch up when it is shown
            return
        self.query_one(ChoicesBar).show(self.choices)
        self.show_jobs()
        if not self.choices.dataset:
            self.ask("start", self._open_dataset, lambda name: self.app.choose(dataset=name))
        elif self._loaded_for != self.choices:
            if self._loaded_for and self._loaded_for.dataset != self.choices.dataset:
                self.clear()
            self._loaded_for = self.choices
            self._failed.clear()  # those calls were about the old choices
            self.query_one(Banner).clear()
            self.load()

    def show_jobs(self) -> None:
        if self.is_mounted:
            self.query_one(JobsBar).show(self.app.jobs.running)

    def ask(
        self, topic: str, call: Callable[[Client], Reply], on_reply: Callable[[Reply], object]
    ) -> None:
        """Runs `call` in a worker. A failure shows in the banner, and `r` tries again."""

        def succeeded(reply: Reply) -> None:
            if self._failed.pop(topic, None) and not self._failed:
                self.query_one(Banner).clear()
                self.refresh_bindings()
            self._show_busy()
            on_reply(reply)

        def failed(error: Exception) -> None:
            self._failed[topic] = lambda: self.ask(topic, call, on_reply)
            self.query_one(Banner).fail(error)
            self.refresh_bindings()
            self._show_busy()
            self.on_failure(topic, error)

        self.asker.ask(topic, call, succeeded, failed)
        self.set_timer(0.3, self._show_busy)  # a quick reply should cause no flicker

    def drop(self, topic: str) -> None:
        """Stops waiting for a reply."""
        self.asker.drop(topic)
        self._show_busy()

    def on_failure(self, topic: str, error: Exception) -> None:
        """For a screen that must take down what an earlier reply showed."""

    def action_retry(self) -> None:
        for again in list(self._failed.values()):
            again()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._failed) if action == "retry" else True

    def _show_busy(self) -> None:
        self.query_one(NavigationBar).show_busy(bool(self.asker.waiting))

    def _open_dataset(self, client: Client) -> str:
        name = self.app.first_dataset or client.default_dataset()
        if name == "demo" and not client.address:
            client.prepare_demo(lambda progress: self.call_later(self._preparing, progress.step))
        return name

    def _preparing(self, step: str) -> None:
        self.query_one(ChoicesBar).update(
            f"Preparing the synthetic demo, this once: {step.lower()}…"
        )
