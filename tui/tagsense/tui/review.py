"""One tag's items by sense, the doubtful ones first."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tagsense.tui.asking import Asker
from tagsense.tui.changes import ChangesPage
from tagsense.tui.deciding import Decider, explore, key_hints, tell
from tagsense.tui.decisions import DecisionsPage
from tagsense.tui.listing import Column, Listing, gauge
from tagsense.tui.page import Page
from tagsense.tui.path_dialog import PathDialog
from tagsense.tui.sense_dialogs import LabelDialog, SenseDialog
from tagsense.tui.styling import Linked, plain, sense_colour, sense_name
from tagsense.tui.wording import counted, printable, tag_list
from tagsense.v1.common_pb2 import Sense
from tagsense.v1.contextualisation_pb2 import ListTaggedItemsResponse, TaggedItem

if TYPE_CHECKING:
    from tagsense.v1.clustering_pb2 import GetSensesResponse

Chosen = TypeVar("Chosen")
_PAGE = 200
_ALL = Sense()  # the first row, which stands for every sense
_CORRECTIONS = [("n", "rename"), ("j", "merge"), ("o", "promote"), ("i", "pin"), ("u", "undo")]
_KEYS = [*_CORRECTIONS, ("l", "decisions"), ("c", "changes")]


class _Row(NamedTuple):
    sense: Sense
    context: Sense | None = None

    @property
    def shown(self) -> Sense:
        return self.context or self.sense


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
        *(Binding(key, name, name.title(), show=False, id=name) for key, name in _KEYS),
    ]

    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag
        self._dataset = self.choices.dataset
        self._senses = Listing(self._sense_columns(), id="senses")
        self._items = Listing(self._item_columns(), id="items")
        self._positions: dict[str, int] = {}
        self._next_page = ""
        self._decider = Decider(self)

    @property
    def selected_sense(self) -> Sense | None:
        """None while every sense's items are listed."""
        return self._senses.rows[self._senses.cursor].sense if self._senses.cursor else None

    @property
    def selected_item(self) -> TaggedItem | None:
        return self._items.current

    def body(self) -> ComposeResult:
        yield self._senses
        yield self._items
        yield Linked(key_hints(*_KEYS), id="keys")

    def load(self) -> None:
        if self.choices.dataset != self._dataset:  # the tag belongs to the other one
            self.dismiss()
            return
        options = self.choices.method_options()
        self.asker.drop("items")
        self.ask("senses", lambda client: client.senses(self.tag, **options), self._show_senses)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "senses":
            self._senses.show([])
        if topic == "senses" or not self._next_page:
            self._items.show([])
            self._items.border_subtitle = None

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
            here = places.index(rows.index(_Row(rows[self._senses.cursor].sense)))
            self._senses.move_to(places[(here + by) % len(places)])

    def action_rename(self) -> None:
        if sense := self._correctable(self.selected_sense, "Choose a sense first, with ← or →."):
            self.app.push_screen(
                LabelDialog(
                    "Rename the sense",
                    sense.label,
                    lambda label: self._decider.decide(
                        lambda client, name: client.rename(self.tag, sense.id, label, dataset=name)
                    ),
                )
            )

    def action_merge(self) -> None:
        if sense := self._correctable(self.selected_sense, "Choose a sense first, with ← or →."):
            self._pick(
                f"Merge {sense.label} into",
                lambda into: self._decider.decide(
                    lambda client, name: client.merge(self.tag, sense.id, into, dataset=name)
                ),
                without=sense.id,
            )

    def action_promote(self) -> None:
        row, hint = self._senses.current, "Choose a context first: Tab to the senses, then ↑ or ↓."
        if context := self._correctable(row.context if row else None, hint):
            self.app.push_screen(
                LabelDialog(
                    "Promote the context to a sense",
                    context.label,
                    lambda label: self._decider.decide(
                        lambda client, name: client.promote(
                            self.tag, context.id, label, dataset=name
                        )
                    ),
                )
            )

    def action_pin(self) -> None:
        if row := self._correctable(self.selected_item, "There is no item to pin."):
            self._pick(
                f"Pin {row.item.title or row.item.id} to",
                lambda sense: self._decider.decide(
                    lambda client, name: client.pin(self.tag, row.item.id, sense, dataset=name)
                ),
            )

    def action_undo(self) -> None:
        self._decider.undo_last()

    def action_decisions(self) -> None:
        self.app.push_screen(DecisionsPage())

    def action_changes(self) -> None:
        self.app.push_screen(ChangesPage())

    def _correctable(self, chosen: Chosen | None, hint: str) -> Chosen | None:
        # Another method's ids would name unrelated senses of the usage method.
        if self.choices.method != "usage":
            chosen, hint = None, "Only the usage method's senses can be corrected. Press m."
        if chosen is None:
            tell(self.app, hint)
        return chosen

    def _pick(self, question: str, then: Callable[[str], object], without: str = "") -> None:
        senses = [row.sense for row in self._senses.rows[1:] if not row.context]
        if names := {s.id: self._name_of(s.id, s.label) for s in senses if s.id != without}:
            self.app.push_screen(SenseDialog(question, names, then))
        else:
            tell(self.app, "The tag has no other sense.")

    @on(Listing.Opened, "#items")
    def action_open(self) -> None:
        if self._senses.has_focus:
            self._items.focus()
        elif row := self.selected_item:
            self.app.choose(profile_kind="item", profile=row.item.id)
            self.app.action_go("contextualise")

    def action_explore(self) -> None:
        explore(self.app, self.tag)

    def action_export(self) -> None:
        name = "-".join(["retag", *re.findall(r"\w+", self.tag[:50])]) + ".csv"
        about = (
            f"Every assignment of {self.tag} with its sense, doubtful first, as .csv or .parquet."
        )
        self.app.push_screen(PathDialog("Export the retag plan", about, self._export, saving=name))

    def _export(self, path: Path) -> None:
        app, options = self.app, self._scoring()
        # The app asks, so that the outcome is told even if this screen has been left by then.
        Asker(app, app.link).ask(
            "export",
            lambda client: client.export(path, tag=self.tag, doubtful_first=True, **options),
            lambda reply: app.notify(
                printable(f"Wrote {counted(reply.rows, 'row')} to {path}"), markup=False
            ),
            lambda error: app.notify(
                printable(str(error)), title="Not exported", severity="error", markup=False
            ),
        )

    def _show_senses(self, reply: GetSensesResponse) -> None:
        was = self.selected_sense
        self._positions = {sense.id: position for position, sense in enumerate(reply.senses)}
        rows, cursor = [_Row(_ALL)], 0
        for sense in reply.senses:
            if was and was.id == sense.id:
                cursor = len(rows)
            rows.append(_Row(sense))
            if len(sense.contexts) > 1:  # an only context is the sense itself
                rows += [_Row(sense, context) for context in sense.contexts]
        self._senses.show(rows, cursor)
        summary = "vague" if reply.vague else counted(len(reply.senses), "sense")
        self._senses.border_title = plain(f"{reply.tag} · {summary}", "bold")
        self._list_items()

    def _list_items(self, token: str = "") -> None:
        sense, self._next_page = self.selected_sense, token
        options: dict[str, Any] = {
            **self._scoring(),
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

    def _scoring(self) -> dict[str, Any]:
        return {**self.choices.method_options(), "weighting": self.choices.weighting}

    def _name_of(self, sense_id: str, label: str) -> Content:
        known = sense_id in self._positions
        return sense_name(self._positions[sense_id], label) if known else plain(label)

    def _colour_of(self, sense_id: str) -> str:
        return sense_colour(self._positions.get(sense_id, 0))

    def _sense_columns(self) -> list[Column[_Row]]:
        def name(row: _Row, _: int) -> Content:
            if row.context:
                return plain(f"  └ {row.context.label}", self._colour_of(row.sense.id))
            return self._name_of(row.sense.id, row.sense.label or "All senses")

        def items(row: _Row, _: int) -> Content:
            return plain(f"{row.shown.items:,}" if row.sense.id else "")

        def share(row: _Row, width: int) -> Content:
            colour = self._colour_of(row.sense.id)
            return gauge(row.shown.share, width, colour) if row.sense.id else Content()

        def tags(row: _Row, _: int) -> Content:
            return plain(tag_list(row.shown.tags, 20), "$text-muted")

        return [
            Column("Sense or context", name, 18, grow=1),
            Column("Items", items, 6, right=True),
            Column("Share", share, 12, grow=1),
            Column("Goes with", tags, 26, grow=6),
        ]

    def _item_columns(self) -> list[Column[TaggedItem]]:
        def confidence(row: TaggedItem, width: int) -> Content:
            return gauge(row.resolved.confidence, width, self._colour_of(row.resolved.sense_id))

        def sense(row: TaggedItem, _: int) -> Content:
            return self._name_of(row.resolved.sense_id, row.resolved.sense)

        return [
            Column("Item", lambda row, _: plain(row.item.title or row.item.id), 24, grow=4),
            Column("Sense", sense, 14, grow=1),
            Column("Context", lambda row, _: plain(row.resolved.context), 10, grow=1, needs=120),
            Column("Confidence", confidence, 10),
            Column("Its other tags", _other_tags, 18, grow=6),
        ]


def _other_tags(row: TaggedItem, _: int) -> Content:
    """Those that decided the sense come first, in bold."""
    deciding = [evidence.tag for evidence in row.resolved.evidence]
    tags = [plain(tag, "bold") for tag in deciding]
    tags += [plain(tag, "$text-muted") for tag in row.tags if tag not in deciding]
    return Content(", ").join(tags) or plain("none", "italic $text-muted")
