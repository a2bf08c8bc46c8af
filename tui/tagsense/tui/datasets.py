"""The list of datasets, and what can be done to them."""

from operator import attrgetter
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tagsense.tui import deleting
from tagsense.tui.dataset_details import DatasetDetails
from tagsense.tui.importing import ImportDialog
from tagsense.tui.listing import LOADING, Column, Listing, count_column
from tagsense.tui.page import Page
from tagsense.tui.styling import link, plain
from tagsense.v1.catalog_pb2 import Dataset, ListDatasetsResponse

_MOST_USED = 20


class DatasetsPage(Page):
    HELP = """
    Move through the list to see each dataset's statistics. Enter, or a second click, makes it the
    **current** one (●), which the other screens use.

    The plot ranks the tags by their uses, with both axes on a log scale. A straight line is a power
    law: a few tags are used very often, and most hardly at all.

    You can **import** a table (CSV, TSV, Excel, Parquet or JSON), a bookmark export, or a Stack
    Exchange, MovieLens or HetRec download. One that was imported without senses needs a **build**.

    **Forget** deletes a user or an item from every version of the current dataset.
    """
    DEFAULT_CSS = """
    DatasetsPage Listing.pane { height: auto; min-height: 4; max-height: 7; }
    DatasetsPage.-tall Listing.pane { max-height: 14; }
    """
    AUTO_FOCUS = "Listing"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "Make current", id="use"),
        Binding("i", "import", "Import", id="import"),
        Binding("b", "build", "Build", id="build"),
        Binding("f", "forget", "Forget", id="forget"),
        Binding("x,delete", "remove", "Remove", id="remove"),
    ]

    def __init__(self) -> None:
        super().__init__()
        counts = {"users": 7, "items": 9, "tags": 7, "assignments": 11}
        self._datasets = Listing(
            [
                Column("  Name", self._name_cell, 18, grow=4),
                *(count_column(c.title(), attrgetter(c), width, 1) for c, width in counts.items()),
                Column("Note", _note, 12, grow=8),
            ]
        )
        self._datasets.border_title = "Datasets"
        self._details = DatasetDetails()
        self._current = ""  # when the list was last shown

    @property
    def _highlighted(self) -> str:
        return self._datasets.current.name if self._datasets.current else ""

    def body(self) -> ComposeResult:
        yield self._datasets
        yield self._details

    def load(self) -> None:
        self.ask("list", lambda client: client.datasets(), self._list)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "list":
            self._datasets.clear()
        self._details.say(self._highlighted, Content("No statistics."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "build":
            return self._details.unbuilt
        if action == "forget":  # the Finder searches the current dataset
            return self._highlighted == self.choices.dataset
        if action in ("use", "remove"):
            return bool(self._highlighted)
        return super().check_action(action, parameters)

    @on(Listing.Opened)
    def action_use(self) -> None:
        if self._highlighted:
            self.app.choose(dataset=self._highlighted)

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog())

    def action_build(self) -> None:
        self.app.jobs.build(self._highlighted)

    def action_remove(self) -> None:
        name = self._highlighted
        others = (d.name for d in self._datasets.rows if d.name != name and not d.problem)
        deleting.remove(self.app, name, successor=next(others, "demo"))

    def action_forget(self) -> None:
        deleting.forget(self.app)

    def _list(self, reply: ListDatasetsResponse) -> None:
        names, current = [dataset.name for dataset in reply.datasets], self.choices.dataset
        stays = current == self._current and self._highlighted in names
        wanted, self._current = self._highlighted if stays else current, current
        self._datasets.show(reply.datasets, names.index(wanted) if wanted in names else 0)
        self._describe()

    @on(Listing.Moved)
    def _describe(self) -> None:
        dataset, name = self._datasets.current, self._highlighted
        self.drop("statistics")
        if not dataset:
            self._details.say("", link("No datasets yet. Press i to import one.", "screen.import"))
        elif dataset.problem:
            self._details.say(name, plain(f"✗ {dataset.problem}", "$text-error"))
        else:
            self._details.say(name, plain(LOADING, "$text-muted"))
            self.ask(
                "statistics",
                lambda client: (
                    client.stats(dataset=name),
                    client.complete("", dataset=name, limit=_MOST_USED).completions,
                ),
                lambda replies: self._details.show(*replies),
            )
        self.refresh_bindings()

    def _name_cell(self, dataset: Dataset, _: int) -> Content:
        current = dataset.name == self.choices.dataset
        return plain(f"{'●' if current else ' '} {dataset.name}", "bold" * current)


def _note(dataset: Dataset, _: int) -> Content:
    notes = {
        "✗ unreadable": dataset.problem,
        "synthetic": dataset.synthetic,
        "latest": dataset.latest,
    }
    return plain(next((note for note, applies in notes.items() if applies), ""))
