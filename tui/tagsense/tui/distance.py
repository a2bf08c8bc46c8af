"""Two tags' web distance, and how it correlates with the similarities.

Only `action_get` and a confirmed correlation may send tags out. Every other call is offline.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from tagsense.tui import correlation_plots as words
from tagsense.tui.correlation import CorrelationView
from tagsense.tui.explore import first_tag
from tagsense.tui.listing import Listing
from tagsense.tui.page import Page
from tagsense.tui.session import Choices
from tagsense.tui.styling import Linked, link, plain, switch
from tagsense.tui.wording import printable
from tagsense.v1 import web_distance_pb2 as pb

if TYPE_CHECKING:
    from tagsense.client import Client

_PROVIDERS = ["dataset", "wikipedia", "bing"]


class DistancePage(Page):
    HELP = """
    The **normalised Google distance** of two tags, from the pages that hold each and both: 0 if
    they always go together, about 1 if they are unrelated, and ∞ if no page holds both. `~` marks
    counts that disagreed, and `?` a distance that is not known.

    Find the tags with `a` and `b`, or press Tab, type any words and press Enter. The `dataset`
    provider counts the current dataset's items. For the others you see stored counts, and **tags go
    out only when you press `g`**, or agree to a correlation.

    The **correlation** compares the ten similarities and web distance on a sample of pairs. On a
    small screen, `v` steps through its matrix, its pairs and its plots.
    """
    DEFAULT_CSS = """
    DistancePage #pair { height: auto; max-height: 12; }
    DistancePage #tags { height: 1; }
    DistancePage #tags Linked { width: 2; }
    DistancePage #tags Input { width: 1fr; max-width: 40; margin-right: 2; }
    DistancePage #providers { height: 1; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-roomy")]  # noqa: RUF012
    AUTO_FOCUS = ""  # an input would take the keys
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,slash", "find('a')", "Tags", key_display="a b", id="first_tag"),
        Binding("b", "find('b')", "Second tag", show=False, id="second_tag"),
        Binding("w", "provider", "Provider", id="provider"),
        Binding("g", "get", "Get counts", id="get_counts"),
        Binding("c", "correlate", "Correlate", id="correlate"),
        Binding("v", "view", "View", id="view"),
        Binding("enter", "measure_pair", show=False),
        Binding("escape", "leave", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._provider = "dataset"
        self._has_pair = False
        self._spelt: dict[str, str] = {}  # the tag behind what a field shows
        self._correlation = CorrelationView(self)

    def body(self) -> ComposeResult:
        with Vertical(id="pair", classes="pane") as pair:
            pair.border_title = "Distance"
            with Horizontal(id="tags"):
                for name in "ab":
                    yield Linked(link(name, f"screen.find('{name}')", "bold $text-accent"))
                    yield Input(placeholder="A tag", id=name, compact=True, max_length=256)
            yield Linked(id="providers")
            yield Static(id="figures")
        yield self._correlation

    def clear(self) -> None:
        self._has_pair = False
        self.drop("distance")
        self._correlation.clear()
        self._say(Content())

    def load(self) -> None:
        choices, tag = self.choices, self.app.tag
        self._show_providers()
        if self._has_pair:
            self._measure()
        else:
            self.ask("tags", lambda client: _first_pair(client, choices, tag), self._use_pair)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "distance":
            self._say(Content("No distance."))
        elif topic == "correlation":
            self._correlation.clear()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "get":
            return self._provider != "dataset"
        return super().check_action(action, parameters)

    def on_input_submitted(self) -> None:
        self.set_focus(None)
        self._measure()

    @on(Listing.Opened)
    def action_measure_pair(self) -> None:
        if self._correlation.sample.has_focus and (pair := self._correlation.sample.current):
            self._use_pair([pair.a, pair.b])

    def action_leave(self) -> None:
        if "correlation" in self.asker.waiting and not isinstance(self.focused, Input):
            self._correlation.clear()
        self.set_focus(None)

    def action_find(self, name: str) -> None:
        def found(tag: str) -> None:
            self._fill(name, tag)
            self._measure()

        self.app.find("tag", found)

    def action_provider(self, name: str = "") -> None:
        following = (_PROVIDERS.index(self._provider) + 1) % len(_PROVIDERS)
        self._provider = name or _PROVIDERS[following]
        self._show_providers()
        self._measure()

    def action_get(self) -> None:
        self._measure(offline=False)

    def action_view(self) -> None:
        self._correlation.next_pane()

    def action_correlate(self) -> None:
        if self.choices.dataset and "correlation" not in self.asker.waiting:
            self._correlation.correlate(self._provider)

    def _use_pair(self, tags: list[str]) -> None:
        self._has_pair = True
        for name, tag in zip("ab", tags, strict=True):
            self._fill(name, tag)
        self._measure()

    def _fill(self, name: str, tag: str) -> None:
        self._spelt[printable(tag)] = tag
        self.query_one(f"#{name}", Input).value = printable(tag)

    def _measure(self, offline: bool = True) -> None:
        a, b = (self._spelt.get(box.value, box.value).strip() for box in self.query(Input))
        if not (a and b):
            self.drop("distance")
            self._say(plain("Choose two tags.", "$text-muted"))
            return
        provider = self._provider
        dataset = self.choices.dataset if provider == "dataset" else None
        if not offline:
            self._say(plain(f"Asking {provider}…", "$text-muted"))
        self.ask(
            "distance",
            lambda client: client.distance(
                a, b, provider=provider, dataset=dataset, offline=offline
            ),
            self._show_distance,
        )

    def _show_providers(self) -> None:
        names = switch(_PROVIDERS, self._provider, "screen.provider")
        get = link("Get counts (g)", "screen.get", "bold $text-accent")
        self.query_one("#providers", Static).update(
            Content.assemble(
                ("Provider ", "$text-muted"), names, "  ", *[get] * (self._provider != "dataset")
            )
        )
        self.refresh_bindings()

    def _show_distance(self, reply: pb.GetDistanceResponse) -> None:
        pair, counts = reply.distance, words.counts_of(reply.distance)
        names = [pair.a, pair.b, "both", "all"]
        pages = (f"{name} {words.pages(c)}" for name, c in zip(names, counts, strict=True))
        value = plain(f"{pair.a} to {pair.b}: {words.distance_value(pair)}", "bold $text-primary")
        lines = [
            value,
            plain(f"Pages: {' · '.join(pages)}"),
            plain(words.provenance(reply.origin, words.oldest(counts)), "$text-muted"),
            plain(pair.note),
        ]
        self._say(Content("\n").join(line for line in lines if line))

    def _say(self, text: Content) -> None:
        self.query_one("#figures", Static).update(text)


def _first_pair(client: Client, choices: Choices, tag: str) -> list[str]:
    """The tag being explored, and its nearest neighbour."""
    tag = tag or first_tag(client, choices)
    neighbours = client.similar(tag, dataset=choices.dataset, k=1).neighbours
    return [tag, neighbours[0].tag if neighbours else ""]
