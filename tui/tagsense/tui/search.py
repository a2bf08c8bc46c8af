"""A tag's items three ways: plain, by a user's own tags and likes, and by their friends'."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tagsense.tui.explore import first_tag
from tagsense.tui.listing import LOADING, Column, Listing
from tagsense.tui.page import Page
from tagsense.tui.session import Choices
from tagsense.tui.styling import SenseStyles, plain
from tagsense.tui.wording import counted, is_address, percent
from tagsense.v1.contextualisation_pb2 import SearchResponse, TaggedItem

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.v1.clustering_pb2 import GetSensesResponse

_PAGE = 100
_CANDIDATES = 20  # users tried, when there is no profile
_LISTS = {"plain": "Plain", "own": "By own likes", "friends": "By friends' likes"}


class SearchPage(Page):
    HELP = """
    The same items, ranked three ways: as they come, by the profile's **own** tags and likes, and by
    the user's **friends'** alone. The shape before an item is its sense, and each list says which
    sense it took to be meant.

    Enter opens an item that is a web address, such as a Flickr photo.
    """
    DEFAULT_CSS = """
    SearchPage Listing { width: 1fr; height: 100%; padding: 0; }
    SearchPage Static#legend, SearchPage Static#detail {
        height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis;
    }
    """
    AUTO_FOCUS = "#own"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find_tag", "Find tag", id="search_tag"),
        Binding("u", "app.find_profile('user')", "User", id="search_user"),
        Binding("right", "app.focus_next", "List", key_display="←→"),
        Binding("left", "app.focus_previous", show=False),
        Binding("enter", "open", "Open link", id="open_link"),
    ]

    def __init__(self) -> None:
        super().__init__()
        columns = [
            Column("Item", self._item, 16, grow=3),
            Column[TaggedItem](
                "Tags", lambda row, _: plain(", ".join(row.tags), "$text-muted"), 16, 2, needs=50
            ),
        ]
        self._lists = {name: Listing(columns, id=name) for name in _LISTS}
        self._styles = SenseStyles()
        self._asked: dict[str, dict[str, Any]] = {}
        self._next_pages: dict[str, str] = {}

    def body(self) -> ComposeResult:
        yield Static(id="legend")
        with Horizontal():
            yield from self._lists.values()
        yield Static(id="detail")

    def load(self) -> None:
        choices, tag = self.choices, self.app.tag
        for name in _LISTS:
            self.drop(name)
        self.ask("senses", lambda client: _start(client, choices, tag), self._show_senses)

    def clear(self) -> None:
        self.query_one("#legend", Static).update()
        for listing in self._lists.values():
            listing.clear(LOADING)

    def on_failure(self, topic: str, error: Exception) -> None:
        for name, listing in self._lists.items():
            if topic in (name, "senses"):
                listing.clear()

    def on_listing_near_end(self, event: Listing.NearEnd) -> None:
        name = str(event.listing.id)
        if self._next_pages.get(name) and name not in self.asker.waiting:
            self._search(name, self._next_pages[name])

    def on_listing_moved(self) -> None:
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open":
            return bool(self._current and is_address(self._current.item))
        return super().check_action(action, parameters)

    @on(Listing.Opened)
    def action_open(self) -> None:
        if self._current and is_address(self._current.item):
            self.app.open_url(self._current.item.id)

    def action_find_tag(self) -> None:
        def search(tag: str) -> None:
            self.app.tag = tag
            self.app.reload()

        self.app.find("tag", search)

    @property
    def _current(self) -> TaggedItem | None:
        return self.focused.current if isinstance(self.focused, Listing) else None

    def _show_senses(self, found: tuple[GetSensesResponse, dict[str, Any]]) -> None:
        reply, whose = found
        self.app.tag = reply.tag
        self._styles.follow(reply.senses)
        who = f" for {whose['user']}" if "user" in whose else ""
        self.query_one("#legend", Static).update(
            Content("   ").join([plain(reply.tag + who, "bold"), *self._styles.names().values()])
        )
        options = {"tag": reply.tag, **self.choices.scoring_options()}
        self._asked = {"plain": options}
        if whose:
            self._asked["own"] = options | whose | {"evidence": "own"}
        if "user" in whose:
            self._asked["friends"] = options | whose | {"evidence": "friends"}
        for name, listing in self._lists.items():
            listing.border_title = _LISTS[name]
            if name in self._asked:
                listing.clear(LOADING)
                self._search(name)
            else:
                listing.clear(
                    "Press u for a user." if name == "friends" else "Press p for a profile."
                )

    def _search(self, name: str, token: str = "") -> None:
        listing, options = self._lists[name], self._asked[name]

        def show(reply: SearchResponse) -> None:
            self._next_pages[name] = reply.next_page_token
            listing.show(
                [*(listing.rows if token else []), *reply.items], listing.cursor if token else 0
            )
            resolved = reply.resolved
            if name == "plain" or len(resolved.matches) < 2:
                listing.border_subtitle = counted(reply.total, "item")
            elif resolved.no_evidence:
                listing.border_subtitle = "no evidence"
            else:
                best = resolved.matches[0]
                meant = self._styles.name(best.sense.id, best.sense.label)
                listing.border_subtitle = Content.assemble(meant, f" {percent(best.confidence)}")
            self._describe()

        self.ask(
            name, lambda client: client.search(**options, page_size=_PAGE, page_token=token), show
        )

    def _describe(self) -> None:
        row = self._current
        text = ""
        if row:
            name = f"{row.item.title} ({row.item.id})" if row.item.title else f"Item {row.item.id}"
            text = f"{name}  {', '.join(row.tags)}"
        self.query_one("#detail", Static).update(plain(text, "$text-muted"))
        self.refresh_bindings()

    def _item(self, row: TaggedItem, _: int) -> Content:
        sense = row.resolved.sense_id
        mark = f"{self._styles.mark(sense)} ", self._styles.colour(sense)
        return Content.assemble(mark, plain(row.item.title or row.item.id))


def _start(client: Client, choices: Choices, tag: str) -> tuple[GetSensesResponse, dict[str, Any]]:
    """The senses, and whom to search for."""
    senses = client.senses(tag or first_tag(client, choices), **choices.method_options())
    if choices.profile:
        return senses, {choices.profile_kind: choices.profile}
    users = client.complete("", dataset=choices.dataset, kind="user", limit=_CANDIDATES).completions
    # With no profile: the largest user who says anything about the tag, so that the lists differ.
    for user in users if len(senses.senses) > 1 else []:
        options = choices.scoring_options()
        if not client.resolve(senses.tag, user=user.name, evidence="own", **options).no_evidence:
            return senses, {"user": user.name}
    return senses, {"user": users[0].name} if users else {}
