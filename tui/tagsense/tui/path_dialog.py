"""A dialog that asks for a file's path."""

import os
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Button, Input, Static

from tagsense.tui.dialog import Dialog
from tagsense.tui.styling import plain


class PathDialog(Dialog):
    """Calls `then` with the path. When `saving`, overwriting takes a second, distinct step."""

    DEFAULT_CSS = """
    PathDialog Input { margin: 1 0; }
    PathDialog #problem { color: $text-accent; margin-bottom: 1; }
    PathDialog #problem, PathDialog #overwrite { display: none; }
    """

    def __init__(
        self, title: str, about: str, then: Callable[[Path], object], saving: str = ""
    ) -> None:
        """`saving` is the name to suggest for a file that will be written."""
        super().__init__()
        self._heading, self._about, self._then, self._saving = title, about, then, saving

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "Enter confirm · "):
            yield Static(plain(self._about))
            yield Input(self._saving, placeholder="A file's path", compact=True)
            yield Static(id="problem")
            yield Button("Save" if self._saving else "Open", "primary", id="confirm", compact=True)
            yield Button("Overwrite", "error", id="overwrite", compact=True)

    def on_input_changed(self) -> None:
        self._warn("")

    def on_input_submitted(self) -> None:
        self._confirm(overwrite=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._confirm(overwrite=event.button.id == "overwrite")

    def _confirm(self, overwrite: bool) -> None:
        typed = self.query_one(Input).value.strip()
        if not typed:
            return
        try:
            path = Path(typed).expanduser().absolute()
            is_file, is_folder = path.is_file(), path.is_dir()
        except (OSError, RuntimeError):  # a name too long, or the home of an unknown user
            self._warn("That path cannot be used.")
            return
        if is_folder:
            self._warn("That is a folder. Name a file.")
        elif not self._saving and not is_file:
            self._warn(f"There is no file {path}.")
        elif self._saving and os.path.lexists(path) and not overwrite:
            self._warn(f"{path.name} exists. Change the name, or Tab to Overwrite.", exists=True)
        else:
            self.answer(self._then, path)

    def _warn(self, problem: str, exists: bool = False) -> None:
        line = self.query_one("#problem", Static)
        line.update(plain(f"! {problem}"))
        line.display = bool(problem)
        self.query_one("#overwrite").display = exists
        self.query_one("#confirm").display = not exists
