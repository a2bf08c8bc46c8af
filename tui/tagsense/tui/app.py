"""The app: the shared choices, the global keys, and the way between screens."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any, ClassVar

from textual.actions import SkipAction
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.screen import Screen

from tagsense.tui.bars import PAGES
from tagsense.tui.jobs import Jobs
from tagsense.tui.page import Page
from tagsense.tui.session import Choices, Link
from tagsense.tui.styling import DARK, LIGHT, plain, sense_variables
from tagsense.tui.wording import printable


def run(address: str | None, dataset: str | None) -> None:
    app = TagsenseApp(address, dataset)
    app.run()
    # Python would wait for a build's threads, for minutes. The store survives being cut off.
    if threading.active_count() > 1:
        os._exit(app.return_code or 0)


def _page(name: str) -> Page:
    """A screen's module loads when the screen is first opened."""
    page: Page = getattr(import_module(f"tagsense.tui.{name}"), f"{name.title()}Page")()
    return page


class TagsenseApp(App[None]):
    TITLE = "tagsense"
    MODES: ClassVar = {name: partial(_page, name) for name in PAGES}
    DEFAULT_MODE = "explore"
    CSS = """
    .pane { border: round $foreground 25%; border-title-color: $text-muted; padding: 0 1; }
    .pane { background: $background; scrollbar-size-vertical: 1; }
    .pane:focus { border: round $primary; border-title-color: $text-primary; }
    ModalScreen { align: center middle; }
    MethodDialog { align: center bottom; }
    .dialog {
        width: 70; max-width: 96%; height: auto; max-height: 92%; padding: 0 1;
        border: round $primary; background: $surface; border-subtitle-color: $text-muted;
    }
    .dialog > OptionList { max-height: 14; background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find_tag", "Find tag", id="find"),
        Binding("d", "pick_dataset", "Dataset", show=False, id="dataset"),
        Binding("m", "pick_method", "Method", show=False, id="method"),
        Binding("p", "pick_profile", "Profile", show=False, id="profile"),
        Binding("t", "toggle_theme", "Light or dark", show=False, id="theme"),
        Binding("question_mark", "help", "Help", id="help"),
        Binding("q", "quit", "Quit", id="quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        *(
            Binding(str(key), f"go('{name}')", title, show=False, id=name)
            for key, (name, title) in enumerate(PAGES.items(), 1)
        ),
    ]

    def __init__(self, address: str | None = None, dataset: str | None = None) -> None:
        super().__init__()
        self.link = Link(address)
        self.jobs = Jobs(self)
        self.first_dataset = dataset
        self.choices = Choices()
        self.tag = ""  # the one being explored
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    @property
    def page(self) -> Page | None:
        """The screen in view, beneath any dialogs."""
        return next((s for s in reversed(self.screen_stack) if isinstance(s, Page)), None)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return sense_variables(self.current_theme.dark)

    def on_unmount(self) -> None:
        self.link.close()

    def choose(self, **changes: Any) -> None:
        """Changes `choices`. The visible screen loads again now, and the others when shown."""
        if changes.get("dataset", self.choices.dataset) != self.choices.dataset:
            self.tag = ""
            if self.choices.profile_kind != "profile":  # users and items belong to one dataset
                changes = {"profile_kind": "profile", "profile": ""} | changes
        self.choices = replace(self.choices, **changes)
        if self.page:
            self.page.catch_up()

    def reload(self) -> None:
        self.choose(refreshes=self.choices.refreshes + 1)

    def use_profile(self, kind: str, profile: str) -> None:
        self.choose(profile_kind=kind, profile=profile)

    def tell(self, text: str, severity: SeverityLevel = "information", title: str = "") -> None:
        seconds = 5 if severity == "information" else 15
        self.notify(printable(text), title=title, severity=severity, timeout=seconds, markup=False)

    def find(self, kind: str, then: Callable[[str], object]) -> None:
        """Asks for a tag, a user or an item of the current dataset."""
        from tagsense.tui.finder import Finder

        if self.choices.dataset:
            self.push_screen(Finder(kind, then))

    def action_explore(self, tag: str) -> None:
        self.tag = tag
        self.switch_mode("explore")
        self._close_screens()
        self.reload()

    def action_go(self, name: str) -> None:
        """A screen is as it was left. Its key, pressed again, closes what was opened over it."""
        if name == self.current_mode:
            self._close_screens()
        self.switch_mode(name)

    def action_open(self, name: str) -> None:
        self.push_screen(_page(name))

    def _close_screens(self) -> None:
        for _ in self.screen_stack[1:]:
            self.pop_screen()

    def action_find_tag(self) -> None:
        self.find("tag", self.action_explore)

    def action_find_profile(self, kind: str) -> None:
        self.find(kind, partial(self.use_profile, kind))

    def action_pick_dataset(self) -> None:
        from tagsense.tui.choosing import DatasetDialog

        self.push_screen(DatasetDialog())

    def action_pick_method(self) -> None:
        from tagsense.tui.choosing import MethodDialog

        self.push_screen(MethodDialog())

    def action_pick_profile(self) -> None:
        from tagsense.tui.choosing import ProfileDialog

        if self.choices.dataset:
            self.push_screen(ProfileDialog())

    async def action_interrupt(self) -> None:
        if self.screen.get_selected_text():
            raise SkipAction  # so that Textual copies it
        await self.action_quit()

    async def action_quit(self) -> None:
        """While a job runs, it asks first. Quitting again is a yes."""
        from tagsense.tui.dialog import ConfirmDialog

        if not self.jobs.running or self.screen.has_class("quitting"):
            self.exit()
            return
        question = plain(f"Not finished: {', '.join(self.jobs.running)}. Quit anyway?")
        dialog = ConfirmDialog("Quit", question, self.exit, no="Wait", yes="Quit")
        self.push_screen(dialog.add_class("quitting"))

    def action_help(self) -> None:
        from tagsense.tui.help import HelpDialog

        self.push_screen(HelpDialog(self.screen))

    def action_toggle_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers every key of ours that applies now."""
        for node, binding, enabled, _ in screen.active_bindings.values():
            if enabled and binding.id and binding.action != "quit":
                yield SystemCommand(
                    binding.description,
                    f"Key: {self.get_key_display(binding)}",
                    partial(self.run_action, binding.action, node),
                )
        yield from super().get_system_commands(screen)
