"""The datasets, and the statistics of the highlighted one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, DataTable, Static

from tagsense.core.configuration import options
from tagsense.tui.dialogs import Dialog
from tagsense.tui.finder import Finder
from tagsense.tui.importing import ImportDialog
from tagsense.tui.page import Page
from tagsense.tui.plots import Axis, scatter
from tagsense.tui.styling import bar, link, plain
from tagsense.tui.wording import counted, printable
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import METHOD_USAGE, Spread

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.core.blocks import Progress

_COUNTS = ["users", "items", "tags", "assignments"]
_MOST_USED = 20


class FrequencyPlot(Widget):
    """Drawn afresh for each size and theme."""

    _points: Sequence[tuple[int, int]] = ()

    def show(self, frequencies: Sequence[pb.RankFrequency]) -> None:
        self._points = [(point.rank, point.uses) for point in frequencies]
        self.refresh()

    def render(self) -> Text:
        return scatter(
            {"tags": self._points},
            *self.size,
            x=Axis("rank of tag", log=True),
            y=Axis("uses", log=True),
            colours=[self.app.theme_variables["sense-0"]],
        )


class DeleteDialog(Dialog):
    DEFAULT_CSS = """
    DeleteDialog Horizontal { height: 1; margin-top: 1; }
    DeleteDialog Button { margin-right: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "confirm"),
        Binding("n", "dismiss"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, title: str, question: Content, delete: Callable[[], None]) -> None:
        super().__init__()
        self._heading, self._question, self._delete = title, question, delete

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "y delete · "):
            yield Static(self._question)
            with Horizontal():
                yield Button("Keep it", compact=True, action="screen.dismiss")
                yield Button("Delete it", "error", compact=True, action="screen.confirm")

    def action_confirm(self) -> None:
        if self.is_active:
            self.dismiss()
            self._delete()


class ForgetDialog(Dialog):
    """Asks whether to forget a user or an item, then which."""

    DEFAULT_CSS = """
    ForgetDialog Horizontal { height: 1; }
    ForgetDialog Button { margin-right: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left,right", "app.focus_next")]

    def __init__(self, on_found: Callable[[str, str], None]) -> None:
        super().__init__()
        self._found = on_found

    def compose(self) -> ComposeResult:
        with self.frame("Forget", "←→ choose · Enter find · "), Horizontal():
            yield Button("A user…", id="user", compact=True)
            yield Button("An item…", id="item", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        app, kind = self.app, str(event.button.id)
        self.dismiss()
        # The callback belongs to the app, as this dialog is gone by then.
        app.call_later(
            app.push_screen, Finder(kind), lambda name: self._found(kind, name) if name else None
        )


class DatasetsPage(Page):
    HELP = """
    Move through the list to see each dataset's statistics. Enter, or a second click, makes it the
    **current** one (●), which the other screens use.

    The plot ranks the tags by their uses, with both axes on a log scale. A straight line is a power
    law: a few tags are used very often, and most hardly at all.

    You can **import** a CSV or TSV file, or a HetRec folder. A dataset that was imported without
    its senses needs a **build** before its tags can be ranked by ambiguity.

    **Forget** deletes a user or an item from every version of the current dataset.
    """
    DEFAULT_CSS = """
    DatasetsPage DataTable.pane { height: auto; max-height: 7; }
    DatasetsPage.-tall DataTable.pane { max-height: 14; }
    DatasetsPage DataTable:focus { background-tint: $foreground 0%; }
    DatasetsPage DataTable > .datatable--header { background: $background; color: $text-muted; }
    DatasetsPage DataTable:focus > .datatable--header { background-tint: $foreground 0%; }
    DatasetsPage #details { height: 1fr; }
    DatasetsPage #statistics { width: 42; }
    DatasetsPage.-wide #statistics { width: 50; }
    DatasetsPage FrequencyPlot { width: 1fr; height: 100%; }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "Make current", id="use", priority=True),
        Binding("i", "import", "Import", id="import"),
        Binding("b", "build", "Build", id="build_default"),
        Binding("f", "forget", "Forget", id="forget"),
        Binding("x,delete", "remove", "Remove", id="remove"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._datasets: dict[str, pb.Dataset] = {}
        self._highlighted = ""
        self._current = ""
        self._unbuilt = False

    def body(self) -> ComposeResult:
        table = DataTable[Text](cursor_type="row", classes="pane")
        table.border_title = "Datasets"
        yield table
        with Horizontal(id="details"):
            with VerticalScroll(id="statistics", classes="pane"):
                yield Static(id="figures")
            plot = FrequencyPlot(classes="pane")
            plot.border_title = "Tag frequency, log-log"
            yield plot

    def load(self) -> None:
        self.ask("list", lambda client: client.datasets(), self._list)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "statistics":
            self._say(Content("No statistics."))
        elif topic == "build" or topic.startswith("forget"):
            self.query_one(DataTable).border_subtitle = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "build":
            return self._unbuilt and "build" not in self.asker.waiting
        if action == "forget":  # the Finder searches the current dataset
            return self._highlighted == self.choices.dataset
        if action in ("use", "remove"):
            return bool(self._highlighted)
        return super().check_action(action, parameters)

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        # Refilling the table sends this for rows that the cursor has since left.
        if self._datasets and event.cursor_row == event.data_table.cursor_row:
            self._highlight(list(self._datasets)[event.cursor_row])

    def on_data_table_row_selected(self) -> None:
        self.action_use()

    def action_use(self) -> None:
        self.app.choose(dataset=self._highlighted)

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog())

    def action_build(self) -> None:
        name, table = self._highlighted, self.query_one(DataTable)

        def show(progress: Progress) -> None:
            done = f" {progress.done / progress.total:.0%}" if progress.total else "…"
            table.border_subtitle = plain(f"Building {name}: {progress.step.lower()}{done}")

        def build(client: Client) -> None:
            client.build(dataset=name, on_progress=lambda step: self.call_later(show, step))

        def built(_: None) -> None:
            table.border_subtitle = ""
            self.app.data_changed()

        table.border_subtitle = plain(f"Building {name}…")
        self.ask("build", build, built)
        self.refresh_bindings()

    def action_remove(self) -> None:
        name = self._highlighted
        others = [d.name for d in self._datasets.values() if d.name != name and not d.problem]

        def removed(reply: pb.RemoveDatasetResponse) -> None:
            self._warn(reply.notes)
            if self.choices.dataset == name:
                self.app.choose(dataset=next(iter(others), "demo"))
            self.app.data_changed()

        def remove() -> None:
            self.ask(f"remove {name}", lambda client: client.remove(name), removed)

        question = Content.assemble("Delete ", plain(name, "bold"), " and its builds for good?")
        self.app.push_screen(DeleteDialog("Remove a dataset", question, remove))

    def action_forget(self) -> None:
        self.app.push_screen(ForgetDialog(self._confirm_forgetting))

    def _confirm_forgetting(self, kind: str, name: str) -> None:
        dataset, table = self.choices.dataset, self.query_one(DataTable)
        user, item = (name, None) if kind == "user" else (None, name)

        def forgotten(reply: pb.StageDatasetResponse) -> None:
            table.border_subtitle = plain(
                f"Forgot {counted(reply.forgotten.assignments, 'assignment')}"
            )
            self._warn(reply.notes)
            if (self.choices.profile_kind, self.choices.profile) == (kind, name):
                self.app.choose(profile_kind="profile", profile="")
            self.app.data_changed()

        def forget() -> None:
            table.border_subtitle = "Forgetting…"
            self.ask(
                f"forget {kind} {name}",
                lambda client: client.forget(dataset=dataset, user=user, item=item),
                forgotten,
            )

        what = "their assignments, likes and friendships" if user else "its assignments"
        question = Content.assemble(
            f"Delete {kind} ",
            plain(name, "bold"),
            f" from {dataset} for good, with {what}? Earlier versions go too, and so do the "
            "decisions that name what is gone.",
        )
        self.app.push_screen(DeleteDialog("Forget", question, forget))

    def _warn(self, notes: Sequence[str]) -> None:
        for note in notes:
            self.notify(note, severity="warning", timeout=30, markup=False)

    def _list(self, reply: pb.ListDatasetsResponse) -> None:
        self._datasets = {dataset.name: dataset for dataset in reply.datasets}
        current = self.choices.dataset
        stays = current == self._current and self._highlighted in self._datasets
        wanted, self._current = self._highlighted if stays else current, current
        table = self.query_one(DataTable).clear(columns=True)
        table.add_columns("  Name", *(Text(c.title(), justify="right") for c in _COUNTS), "Note")
        table.add_rows(_row(dataset, dataset.name == current) for dataset in reply.datasets)
        if wanted in self._datasets:
            table.move_cursor(row=list(self._datasets).index(wanted))
        elif not self._datasets:
            self._highlight("")

    def _highlight(self, name: str) -> None:
        self._highlighted, self._unbuilt = name, False
        self.refresh_bindings()
        self.asker.drop("statistics")
        if not name:
            self._say(link("No datasets yet. Press i to import one.", "screen.import"))
        elif problem := self._datasets[name].problem:
            self._say(plain(f"✗ {problem}", "$text-error"))
        else:
            self.ask(
                "statistics",
                lambda client: (
                    client.stats(dataset=name),
                    client.complete("", dataset=name, limit=_MOST_USED).completions,
                ),
                lambda replies: self._describe(*replies),
            )

    def _describe(self, stats: pb.GetStatisticsResponse, tags: Sequence[pb.Completion]) -> None:
        self._unbuilt = all(built.configuration.method != METHOD_USAGE for built in stats.builds)
        hint = link("No senses stored. Press b to build.", "screen.build", "bold $text-accent")
        lines = [*[hint, Content()] * self._unbuilt, *_figures(stats), *_most_used(tags)]
        self._say(Content("\n").join(lines), stats.tag_frequencies)
        self.refresh_bindings()

    def _say(self, text: Content, frequencies: Sequence[pb.RankFrequency] = ()) -> None:
        self.query_one("#statistics").border_title = plain(self._highlighted, "bold")
        self.query_one("#figures", Static).update(text)
        self.query_one(FrequencyPlot).show(frequencies)


def _row(dataset: pb.Dataset, current: bool) -> list[Text]:
    notes = {
        "✗ unreadable": dataset.problem,
        "synthetic": dataset.synthetic,
        "imported last": dataset.latest,
    }
    return [
        Text(f"{'●' if current else ' '} {printable(dataset.name)}", "bold" * current),
        *(Text(f"{getattr(dataset, count):,}", justify="right") for count in _COUNTS),
        Text(next((note for note, applies in notes.items() if applies), "")),
    ]


def _heading(text: str) -> Content:
    return plain(text, "bold $text-primary")


def _spread(label: str, spread: Spread) -> Content:
    deviation = (f" ± {spread.deviation:,.1f}", "$text-muted")
    return Content.assemble(f"{label:21}{spread.mean:>7,.1f}", deviation)


def _figures(stats: pb.GetStatisticsResponse) -> Iterator[Content]:
    yield _heading("Mean ± deviation")
    if stats.dataset.users:
        yield _spread("Tags per user", stats.tags_per_user)
        yield _spread("Assignments per user", stats.assignments_per_user)
    yield _spread("Tags per item", stats.tags_per_item)
    yield _spread("Assignments per item", stats.assignments_per_item)
    social = {"friendship": stats.dataset.friendships, "like": stats.dataset.likes}
    if counts := [counted(count, noun) for noun, count in social.items() if count]:
        yield Content(f"With {' and '.join(counts)}")
    for built in stats.builds:
        yield Content()
        yield _heading(f"Build: {' '.join(options(built.configuration).values())}")
        yield Content(f"{counted(built.senses, 'sense')} of {counted(built.tags, 'tag')}")
        yield _spread("Senses per tag", built.senses_per_tag)
        yield _spread("Tags per sense", built.tags_per_sense)


def _most_used(tags: Sequence[pb.Completion]) -> Iterator[Content]:
    yield Content()
    yield _heading("Tags on most items")
    for tag in tags:
        name = plain(tag.name).truncate(20, ellipsis=True, pad=True)
        yield Content.assemble(
            name, f"{tag.size:>8,} ", bar(tag.size / tags[0].size, 8, "$primary")
        )
