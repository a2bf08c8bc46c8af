"""One tag's items by sense, the doubtful ones first."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tagsense.tui.correcting import Corrector
from tagsense.tui.listing import Listing
from tagsense.tui.page import Page
from tagsense.tui.path_dialog import PathDialog
from tagsense.tui.review_columns import SenseRow, item_columns, sense_columns, sense_rows
from tagsense.tui.styling import Linked, SenseStyles, key_hint, plain
from tagsense.tui.wording import counted
from tagsense.v1.clustering_pb2 import GetSensesResponse
from tagsense.v1.common_pb2 import Sense
from tagsense.v1.contextualisation_pb2 import ListTaggedItemsResponse

Chosen = TypeVar("Chosen")
_PAGE = 200
_NO_SENSE = "Choose a sense first, with ← or →."
_KEYS = [
    ("n", "rename", "screen.rename"),
    ("j", "merge", "screen.merge"),
    ("o", "promote", "screen.promote"),
    ("i", "pin", "screen.pin"),
    ("u", "undo", "screen.undo"),
    ("l", "decisions", "app.open('decisions')"),
    ("c", "changes", "app.open('changes')"),
]


class ReviewPage(Page):
    HELP = """
    The tag's **senses** are above, and its **items** below, the least confident first: those are
    the ones to check. The tags that decided an item's sense come first, in bold. Choose a sense
    to see only its items. More load as you scroll.

    Press Enter, or click the chosen item, to take it as the profile and see all its tags' senses.

    To **correct** the senses: `n` renames the chosen sense, `j` merges it into another, and `i`
    pins the chosen item to a sense. Tab goes to the senses, where ↑↓ also reach their **contexts**,
    and `o` promotes one to a sense. `u` undoes your last decision here.

    The **retag plan** lists every assignment of the tag with its sense, in the same order. Name a
    `.csv` or a `.parquet` file.
    """
    DEFAULT_CSS = """
    ReviewPage #senses { height: auto; max-height: 40%; }
    ReviewPage #keys { height: 1; padding: 0 1; text-wrap: nowrap; }
    """
    AUTO_FOCUS = "#items"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", id="back"),
        Binding("right", "step_sense(1)", "Sense", key_display="←→", id="next_sense"),
        Binding("left", "step_sense(-1)", show=False),
        Binding("x", "export", "Export plan", id="export"),
        Binding("enter", "open", "Contextualise the item", show=False, id="open_item"),
        Binding("e", "explore", "Explore tag", show=False, id="explore_row"),
        *(Binding(key, act, name.title(), show=False, id=name) for key, name, act in _KEYS),
    ]

    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag
        self._dataset = self.choices.dataset
        self._styles = SenseStyles()
        self._senses = Listing(sense_columns(self._styles), id="senses")
        self._items = Listing(item_columns(self._styles), id="items")
        self._next_page = ""
        self._corrector = Corrector(self.app, tag, self._styles)

    @property
    def selected_sense(self) -> Sense | None:
        """None while every sense's items are listed."""
        return self._senses.rows[self._senses.cursor].sense if self._senses.cursor else None

    def body(self) -> ComposeResult:
        yield self._senses
        yield self._items
        yield Linked(Content("  ").join(key_hint(*key) for key in _KEYS), id="keys")

    def catch_up(self) -> None:
        if self.choices.dataset == self._dataset:
            super().catch_up()
        elif self.is_active:  # the tag belongs to the other dataset
            self.dismiss()

    def load(self) -> None:
        options = self.choices.method_options()
        self.drop("items")
        self.ask("senses", lambda client: client.senses(self.tag, **options), self._show_senses)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "senses":
            self._senses.clear()
        if topic == "senses" or not self._next_page:
            self._items.clear()

    def on_listing_near_end(self, event: Listing.NearEnd) -> None:
        if event.listing is self._items and self._next_page and not self.asker.waiting:
            self._list_items(self._next_page)

    @on(Listing.Moved, "#senses")
    def _sense_chosen(self) -> None:
        self._items.move_to(0)
        self._list_items()

    def action_step_sense(self, by: int) -> None:
        rows = self._senses.rows
        if places := [place for place, row in enumerate(rows) if not row.context]:
            here = places.index(rows.index(SenseRow(rows[self._senses.cursor].sense)))
            self._senses.move_to(places[(here + by) % len(places)])

    def action_rename(self) -> None:
        self._correct(self._corrector.rename, self.selected_sense, _NO_SENSE)

    def action_merge(self) -> None:
        self._correct(self._corrector.merge, self.selected_sense, _NO_SENSE)

    def action_promote(self) -> None:
        row, hint = self._senses.current, "Choose a context first: Tab to the senses, then ↑ or ↓."
        self._correct(self._corrector.promote, row.context if row else None, hint)

    def action_pin(self) -> None:
        row = self._items.current
        self._correct(self._corrector.pin, row.item if row else None, "There is no item to pin.")

    def action_undo(self) -> None:
        self._corrector.undo_last()

    def _correct(self, how: Callable[[Chosen], None], chosen: Chosen | None, hint: str) -> None:
        # Another method's ids would name unrelated senses of the usage method.
        if self.choices.method != "usage":
            self.app.tell("Only the usage method's senses can be corrected. Press m.")
        elif chosen is None:
            self.app.tell(hint)
        else:
            how(chosen)

    @on(Listing.Opened, "#items")
    def action_open(self) -> None:
        if self._senses.has_focus:
            self._items.focus()
        elif row := self._items.current:
            self.app.use_profile("item", row.item.id)
            self.app.action_go("contextualise")

    def action_explore(self) -> None:
        self.app.action_explore(self.tag)

    def action_export(self) -> None:
        name = "-".join(["retag", *re.findall(r"\w+", self.tag[:50])]) + ".csv"
        about = (
            f"Every assignment of {self.tag} with its sense, doubtful first, as .csv or .parquet."
        )
        self.app.push_screen(PathDialog("Export the retag plan", about, self._export, saving=name))

    def _export(self, path: Path) -> None:
        options = self.choices.scoring_options()
        self.app.jobs.export(
            path,
            "row",
            lambda client: client.export(path, tag=self.tag, doubtful_first=True, **options).rows,
        )

    def _show_senses(self, reply: GetSensesResponse) -> None:
        was, rows = self.selected_sense, list(sense_rows(reply.senses))
        cursor = next((at for at, row in enumerate(rows) if was and row.sense.id == was.id), 0)
        self._styles.follow(reply.senses)
        self._senses.show(rows, cursor)
        summary = "vague" if reply.vague else counted(len(reply.senses), "sense")
        self._senses.border_title = plain(f"{reply.tag} · {summary}", "bold")
        self._list_items()

    def _list_items(self, token: str = "") -> None:
        sense, self._next_page = self.selected_sense, token
        options: dict[str, Any] = {
            **self.choices.scoring_options(),
            "sense": sense.id if sense else None,
            "page_token": token,
            # Loading again keeps the operator's place.
            "page_size": _PAGE + (0 if token else self._items.cursor),
        }

        def show(reply: ListTaggedItemsResponse) -> None:
            items, self._next_page = self._items, reply.next_page_token
            earlier = items.rows if token else []
            items.show([*earlier, *reply.items], items.cursor, empty="No item has this sense.")
            which = f"Items of {sense.label}" if sense else "All items"
            items.border_title = plain(f"{which}, doubtful first", "bold")
            items.border_subtitle = f"{len(items.rows):,} of {reply.total:,}"

        self.ask("items", lambda client: client.tagged_items(self.tag, **options), show)
