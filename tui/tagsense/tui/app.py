"""The app: the shared choices, the global keys, and the way between screens."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tagsense.tui.bars import PAGES
from tagsense.tui.page import Page
from tagsense.tui.session import Choices, Link
from tagsense.tui.styling import DARK, LIGHT, sense_variables


def _page(name: str) -> Callable[[], Page]:
    """A screen's module loads when the screen is first opened."""
    return lambda: getattr(import_module(f"tagsense.tui.{name}"), f"{name.title()}Page")()


class TagsenseApp(App[None]):
    TITLE = "tagsense"
    MODES: ClassVar = {name: _page(name) for name in PAGES}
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
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find_tag", "Find tag", id="find"),
        Binding("d", "pick_dataset", "Dataset", show=False, id="dataset"),
        Binding("m", "pick_method", "Method", show=False, id="method"),
        Binding("p", "pick_profile", "Profile", show=False, id="profile"),
        Binding("t", "toggle_theme", "Light or dark", show=False, id="theme"),
        Binding("question_mark", "help", "Help", id="help"),
        Binding("q", "quit", "Quit", id="quit"),
        *(
            Binding(str(key), f"go('{name}')", title, show=False, id=name)
            for key, (name, title) in enumerate(PAGES.items(), 1)
        ),
    ]

    def __init__(self, address: str | None = None, dataset: str | None = None) -> None:
        super().__init__()
        self.link = Link(address)
        self.first_dataset = dataset
        self.choices = Choices()
        self.tag = ""  # the one being explored
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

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
        for page in [screen for screen in self.screen_stack if isinstance(screen, Page)][-1:]:
            page.catch_up()

    def data_changed(self) -> None:
        self.choose(refreshes=self.choices.refreshes + 1)

    def action_explore(self, tag: str) -> None:
        self.tag = tag
        self.action_go("explore")
        self.data_changed()

    def action_go(self, name: str) -> None:
        self.switch_mode(name)

    def action_find_tag(self) -> None:
        from tagsense.tui.finder import Finder

        if self.choices.dataset:
            self.push_screen(Finder("tag"), lambda tag: self.action_explore(tag) if tag else None)

    def action_pick_dataset(self) -> None:
        from tagsense.tui.dialogs import DatasetDialog

        self.push_screen(DatasetDialog())

    def action_pick_method(self) -> None:
        from tagsense.tui.dialogs import MethodDialog

        self.push_screen(MethodDialog())

    def action_pick_profile(self) -> None:
        from tagsense.tui.dialogs import ProfileDialog

        if self.choices.dataset:
            self.push_screen(ProfileDialog())

    def action_help(self) -> None:
        from tagsense.tui.help import HelpDialog

        self.push_screen(HelpDialog(self.screen))

    def action_toggle_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers every key of ours that applies now."""
        for node, binding, enabled, _ in screen.active_bindings.values():
            if enabled and binding.id and binding.action != "quit":
                run = lambda action=binding.action, node=node: self.run_action(action, node)  # noqa: E731
                yield SystemCommand(
                    binding.description, f"Key: {self.get_key_display(binding)}", run
                )
        yield from super().get_system_commands(screen)
