"""A dataset's decisions, to undo, export and import."""

from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from tagsense.tui.deciding import STORING, undo
from tagsense.tui.decision_wording import imported, sentence
from tagsense.tui.list_page import ListPage
from tagsense.tui.listing import Column, Listing
from tagsense.tui.path_dialog import PathDialog
from tagsense.tui.styling import plain
from tagsense.tui.wording import counted
from tagsense.v1.curation_pb2 import Decision, ListDecisionsResponse


class DecisionsPage(ListPage[Decision]):
    HELP = """
    Every operator's **decisions** about this dataset, the latest first. One marked ✗ does not apply
    to this version, and the reason shows below. It is kept, and applies again when it can.

    Press `u` to undo the chosen one, `x` to export them all as JSON, or `i` to import such a file.
    """
    DEFAULT_CSS = "DecisionsPage #detail { height: 3; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo", id="undo"),
        Binding("x", "export", "Export", id="export"),
        Binding("i", "import", "Import", id="import"),
    ]

    def __init__(self) -> None:
        super().__init__("Decisions, latest first", _COLUMNS)

    def body(self) -> ComposeResult:
        yield self.listing
        yield Static(id="detail")

    def load(self) -> None:
        dataset = self.choices.dataset
        self.ask("decisions", lambda client: client.decisions(dataset=dataset), self._show)

    def on_failure(self, topic: str, error: Exception) -> None:
        super().on_failure(topic, error)
        self._explain()

    def action_undo(self) -> None:
        if decision := self.listing.current:
            undo(self.app, self.choices.dataset, decision.id)

    def action_export(self) -> None:
        about = "Every decision about this dataset, as JSON."
        self.app.push_screen(
            PathDialog("Export the decisions", about, self._export, saving="decisions.json")
        )

    def action_import(self) -> None:
        about = "An export from this dataset, or from one with the same history."
        self.app.push_screen(PathDialog("Import decisions", about, self._import))

    def _export(self, path: Path) -> None:
        dataset = self.choices.dataset
        self.app.jobs.export(
            path,
            "decision",
            lambda client: len(client.export_decisions(path, dataset=dataset).decisions),
        )

    def _import(self, path: Path) -> None:
        dataset = self.choices.dataset
        self.app.jobs.change(
            STORING,
            lambda client: client.import_decisions(path, dataset=dataset),
            lambda reply: imported(reply.decisions),
        )

    def _show(self, reply: ListDecisionsResponse) -> None:
        listing, idle = self.listing, sum(bool(d.problem) for d in reply.decisions)
        listing.show(reversed(reply.decisions), listing.cursor, empty="Nothing has been decided.")
        total = counted(len(reply.decisions), "decision")
        listing.border_subtitle = f"{total}, {idle:,} not applied" if idle else total
        self._explain()

    @on(Listing.Moved)
    def _explain(self) -> None:
        text = plain("")
        if decision := self.listing.current:
            problem = f"✗ {decision.problem} " if decision.problem else ""
            text = plain(problem, "$text-error") + plain(sentence(decision), "$text-muted")
        self.query_one("#detail", Static).update(text)


_COLUMNS: list[Column[Decision]] = [
    Column("Id", lambda d, _: plain(str(d.id)), 6, right=True),
    Column("Applies", lambda d, _: plain("✗ no", "$text-error") if d.problem else plain("yes"), 7),
    Column("Decision", lambda d, _: plain(sentence(d)), 40, grow=1),
    Column("Made (UTC)", lambda d, _: plain(f"{d.made_at.ToDatetime():%F %R}"), 16, needs=100),
]
