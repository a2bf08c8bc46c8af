"""The dialog that imports a file: a form, then progress, then what became of the rows."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import Suggester
from textual.widgets import Button, Input, Label, Select, Static

from tagsense.core.errors import AbortedError, AlreadyExistsError
from tagsense.tui.dialog import Dialog
from tagsense.tui.styling import bar, link, plain
from tagsense.tui.wording import counted, name_for, printable
from tagsense.v1.catalog_pb2 import StageDatasetResponse

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.core.blocks import Progress

_IF_TAKEN = [("Stop", "stop"), ("Replace it", "replace"), ("Add to it", "append")]
_FORM_KEYS = "→ complete · Tab next · Enter import · "
_OFFERED = 30


class _PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        """As much as all the matches share, as in a shell."""
        return os.path.commonprefix(_completions(value)) or None  # noqa: RUF071


class ImportDialog(Dialog):
    DEFAULT_CSS = """
    ImportDialog .dialog { overflow-y: auto; }
    ImportDialog #form { height: auto; margin-top: 1; }
    ImportDialog Horizontal { height: 1; margin-bottom: 1; }
    ImportDialog Horizontal > Label { width: 14; color: $text-muted; }
    ImportDialog Horizontal:focus-within > Label { color: $text-primary; text-style: bold; }
    ImportDialog Input { width: 1fr; background: $panel; }
    ImportDialog Select { width: 20; }
    ImportDialog SelectCurrent { background: $panel; }
    ImportDialog #matches { height: 2; color: $text-muted; link-style: none; }
    ImportDialog #outcome { margin: 1 0; display: none; }
    ImportDialog Button { margin: 1 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]
    AUTO_FOCUS = "#path"

    def __init__(self) -> None:
        super().__init__()
        self._completing = "path"
        self._steps: list[str] = []
        self._importing = self._stopping = self._imported = False

    def compose(self) -> ComposeResult:
        def field(name: str, hint: str, suggester: Suggester | None = None) -> Input:
            return Input(
                id=name, placeholder=hint, suggester=suggester, compact=True, select_on_focus=False
            )

        rows = {
            "File": field("path", "CSV, Excel, JSON, bookmarks, a folder…", _PathSuggester()),
            "Name": field("name", "After the file"),
            "If it exists": Select(_IF_TAKEN, allow_blank=False, compact=True),
            "Friends file": field("friends", "Optional: two columns of users", _PathSuggester()),
        }
        with self.frame("Import", _FORM_KEYS):
            with Vertical(id="form"):
                for label, widget in rows.items():
                    yield Horizontal(Label(label), widget)
                yield Static(id="matches")
            yield Static(id="outcome")
            yield Button("Import", "primary", compact=True)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "path":
            self._field("name").placeholder = (
                name_for(_path(event.value)) if event.value else "After the file"
            )
        self._offer()

    def on_descendant_focus(self) -> None:
        self._offer()

    def on_input_submitted(self) -> None:
        self._start()

    def on_button_pressed(self) -> None:
        if self._importing or self._imported:
            self.action_leave()
        else:
            self._start()

    def action_complete(self, path: str) -> None:
        field = self._field(self._completing).focus()
        field.value = path
        field.action_end()

    def action_leave(self) -> None:
        """An import stops at its next step. Asking twice closes the dialog without waiting."""
        if self._importing and not self._stopping:
            self._stopping = True
            self.query_one(Button).label = "Stopping…"
        elif self.is_active:
            self.dismiss()

    def _field(self, name: str) -> Input:
        return self.query_one(f"#{name}", Input)

    def _offer(self) -> None:
        if isinstance(self.focused, Input) and self.focused.suggester:
            self._completing = str(self.focused.id)
        typed = self._field(self._completing).value
        links = (
            link(path[typed.rfind(os.sep) + 1 :], f"screen.complete({path!r})")
            for path in _completions(typed)[:_OFFERED]
        )
        self.query_one("#matches", Static).update(Content("  ").join(links))

    def _start(self) -> None:
        path, name, friends = (self._field(f).value.strip() for f in ("path", "name", "friends"))
        if not path:
            self._show(plain("✗ Give the path of a file.", "$text-error"), "Import", form=True)
            return
        app, if_taken = self.app, self.query_one(Select).value
        name = name or name_for(_path(path))

        def on_progress(progress: Progress) -> None:
            if self._stopping:
                raise AbortedError("Stopped.")
            self.call_later(self._advance, progress)

        def run(client: Client) -> StageDatasetResponse:
            return client.import_file(
                _path(path),
                name=name,
                friends=_path(friends) if friends else None,
                replace=if_taken == "replace",
                append=if_taken == "append",
                on_progress=on_progress,
            )

        # The dialog may have been closed by then, and then takes no more messages.
        def done(reply: StageDatasetResponse) -> None:
            app.choose(dataset=reply.dataset.name)
            app.reload()
            self.call_later(self._finish, reply)

        if (doing := f"Importing {name}") in app.jobs.running:
            self._show(plain(f"✗ {doing} is still stopping.", "$text-error"), "Import", form=True)
            return
        self._steps, self._importing, self._stopping = [], True, False
        self._show(Content("Starting…"), "Stop")
        app.jobs.start(doing, run, done, lambda error: self.call_later(self._fail, error))

    def _advance(self, progress: Progress) -> None:
        step, done, total = progress
        if step not in self._steps:
            self._steps.append(step)
        lines = [plain(f"✓ {other}", "$text-muted") for other in self._steps if other != step]
        now = plain(f"▸ {step}{'' if total else '…'}  ", "bold")
        if total:
            now = Content.assemble(now, bar(done / total, 30, "$primary"), f" {done / total:.0%}")
        self.query_one("#outcome", Static).update(Content("\n").join([*lines, now]))

    def _finish(self, reply: StageDatasetResponse) -> None:
        self._importing, self._imported = False, True
        self._show(Content("\n").join(_report(reply)), "Done")

    def _fail(self, error: Exception) -> None:
        self._importing, message = False, str(error)
        if self._stopping:
            message = "Stopped. Nothing was imported."
        elif isinstance(error, AlreadyExistsError):
            message = "That name is taken. Give another, or choose what to do if it exists."
        elif " --" in message:
            message += " That option belongs to the command, tagsense import."
        self._show(plain(f"✗ {message}", "$text-error"), "Import", form=True)

    def _show(self, outcome: Content, button: str, form: bool = False) -> None:
        self.query_one("#form").display = form
        self.query_one("#outcome").display = True
        self.query_one("#outcome", Static).update(outcome)
        self.query_one(Button).label = button
        keys = _FORM_KEYS * form + ("Esc stop" if button == "Stop" else "Esc close")
        self.query_one(".dialog").border_subtitle = link(keys, "screen.leave")
        self.set_focus(self._field("path") if form else self.query_one(Button))


def _path(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - pathlib's raises on an unknown user


def _completions(typed: str) -> list[str]:
    """The paths that start with what was typed. Hidden files need their dot."""
    folder, separator, start = typed.rpartition(os.sep)
    try:
        with os.scandir(_path(folder + separator)) as entries:
            return sorted(
                folder + separator + entry.name + os.sep * entry.is_dir()
                for entry in entries
                if entry.name.startswith(start)
                and (start or not entry.name.startswith("."))
                and entry.name == printable(entry.name)
            )
    except (OSError, ValueError):
        return []


def _report(reply: StageDatasetResponse) -> Iterator[Content]:
    dataset = reply.dataset
    yield plain(f"✓ Imported {dataset.name}, which is now current.", "bold $text-success")
    kinds = ["assignment", "user", "item", "tag", "friendship", "like"]
    counts = (counted(count, kind) for kind in kinds if (count := getattr(dataset, kind + "s")))
    yield Content(f"It has {', '.join(counts)}.\n")
    listed = reply.assignments_read > reply.rows_read
    rows = [
        (reply.rows_read, "rows read" + f" ({reply.assignments_read:,} assignments)" * listed),
        (reply.merged, "merged as repeats"),
        *([(s.rows, f"skipped: {s.reason}") for s in reply.skipped] or [(0, "skipped")]),
    ]
    for count, what in rows:
        yield Content.assemble((f"{count:>11,} ", "bold"), plain(what))
    if reply.notes:
        yield Content()
    for note in reply.notes:
        yield plain(note, "$text-muted")
