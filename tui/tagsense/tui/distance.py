"""Two tags' web distance, and how it correlates with the similarities.

Only `action_get` and a confirmed correlation may send tags out. Every other call is offline.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from tagsense.tui import correlation_plots as words
from tagsense.tui.dialogs import Dialog
from tagsense.tui.explore import first_tag
from tagsense.tui.finder import Finder
from tagsense.tui.listing import Column, Listing
from tagsense.tui.page import Page
from tagsense.tui.session import Choices
from tagsense.tui.styling import Linked, link, plain
from tagsense.tui.wording import counted
from tagsense.v1 import web_distance_pb2 as pb

if TYPE_CHECKING:
    from tagsense.client import Client

_PROVIDERS = ["dataset", "wikipedia", "bing"]
_VIEWS = ["matrix", "uses", "ranks", "sample"]


class Figure(Widget):
    """Drawn afresh for each size and theme."""

    analysis: pb.Analysis | None = None

    def __init__(self, draw: words.Draw, id: str | None = None) -> None:
        super().__init__(id=id, classes="pane" if id else None)
        self._draw = draw

    def render(self) -> Text:
        if not self.analysis:
            return Text("Press c to correlate the similarities with web distance.", "dim")
        colours = [self.app.theme_variables[f"sense-{number}"] for number in range(2)]
        return self._draw(self.analysis, *self.size, colours)


class RequestsDialog(Dialog):
    DEFAULT_CSS = """
    RequestsDialog Horizontal { height: 1; margin-top: 1; }
    RequestsDialog Button { margin-right: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "confirm"),
        Binding("n", "dismiss"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, question: str, send: Callable[[], None]) -> None:
        super().__init__()
        self._question, self._send = question, send

    def compose(self) -> ComposeResult:
        with self.frame("Correlate", "y send · "):
            yield Static(plain(self._question))
            with Horizontal():
                yield Button("Not now", compact=True, action="screen.dismiss")
                yield Button("Send them", "primary", compact=True, action="screen.confirm")

    def action_confirm(self) -> None:
        if self.is_active:
            self.dismiss()
            self._send()


class DistancePage(Page):
    HELP = """
    The **normalised Google distance** of two tags, from the pages that hold each and both: 0 if
    they always go together, about 1 if they are unrelated, and ∞ if no page holds both. `~` marks
    counts that disagreed, and `?` a distance that is not known.

    Find the tags with `a` and `b`, or press Tab, type any words and press Enter. The `dataset`
    provider counts the current dataset's items. For the others you see stored counts, and **tags go
    out only when you press `g`**, or agree to a correlation.

    The **correlation** compares the ten similarities and web distance on a sample of pairs. On a
    small screen, `v` steps through its matrix, its plots and its pairs.
    """
    DEFAULT_CSS = """
    DistancePage #pair { height: auto; max-height: 12; }
    DistancePage #tags { height: 1; }
    DistancePage #tags Linked { width: 2; }
    DistancePage #tags Input { width: 1fr; max-width: 40; margin-right: 2; }
    DistancePage #providers { height: 1; }
    DistancePage #matrix Figure { height: 12; }
    DistancePage Grid { height: 1fr; grid-size: 1; }
    DistancePage Grid > .pane { display: none; height: 100%; border-subtitle-color: $text-muted; }
    DistancePage Grid > .-shown { display: block; }
    DistancePage.-roomy.-tall Grid { grid-size: 2; grid-rows: 14 1fr; grid-columns: 90 1fr; }
    DistancePage.-roomy.-tall Grid > .pane { display: block; }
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
        Binding("escape", "leave", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._provider, self._dataset, self._view = "dataset", "", 0
        self._sample = Listing[pb.SampledPair](
            [
                Column("Tag", lambda pair, _: plain(pair.a), 12, grow=1),
                Column("Other tag", lambda pair, _: plain(pair.b), 12, grow=1),
                Column("Web distance", lambda pair, _: plain(_distance(pair)), 12, right=True),
            ],
            id="sample",
        )

    def body(self) -> ComposeResult:
        with Vertical(id="pair", classes="pane") as pair:
            pair.border_title = "Distance"
            with Horizontal(id="tags"):
                for name in "ab":
                    yield Linked(link(name, f"screen.find('{name}')", "bold $text-accent"))
                    yield Input(placeholder="A tag", id=name, compact=True, max_length=256)
            yield Linked(id="providers")
            yield Static(id="figures")
        with Grid():
            with VerticalScroll(id="matrix", classes="pane -shown") as matrix:
                matrix.styles.padding = (0, 0, 0, 1)  # room for a scroll bar at 80 columns
                yield Figure(_matrix)
            yield self._sample
            yield Figure(words.uses_plot, "uses")
            yield Figure(words.rank_plot, "ranks")

    def load(self) -> None:
        choices, tag = self.choices, self.app.tag
        self._show_providers()
        if choices.dataset == self._dataset:
            self._measure()
            return
        self.asker.drop("distance")
        self.asker.drop("correlation")
        self._show_analysis(None)
        self._say(Content())

        def start(tags: list[str]) -> None:
            self._dataset = choices.dataset
            for box, name in zip(self.query(Input), tags, strict=True):
                box.value = name
            self._measure()

        self.ask("tags", lambda client: _first_pair(client, choices, tag), start)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "distance":
            self._say(Content("No distance."))
        elif topic == "correlation":
            self._report("")

    def on_input_submitted(self) -> None:
        self.action_leave()
        self._measure()

    def on_listing_opened(self) -> None:
        if pair := self._sample.current:
            for box, name in zip(self.query(Input), [pair.a, pair.b], strict=True):
                box.value = name
            self._measure()

    def key_enter(self) -> None:
        if self._sample.has_focus:
            self.on_listing_opened()

    def action_leave(self) -> None:
        self.set_focus(None)

    def action_find(self, name: str) -> None:
        def found(tag: str | None) -> None:
            if tag:
                self.query_one(f"#{name}", Input).value = tag
                self._measure()

        if self.choices.dataset:
            self.app.push_screen(Finder("tag"), found)

    def action_provider(self, name: str = "") -> None:
        following = (_PROVIDERS.index(self._provider) + 1) % len(_PROVIDERS)
        self._provider = name or _PROVIDERS[following]
        self._show_providers()
        self._measure()

    def action_get(self) -> None:
        self._measure(offline=False)

    def action_view(self) -> None:
        self._view = (self._view + 1) % len(_VIEWS)
        for place, name in enumerate(_VIEWS):
            self.query_one(f"#{name}").set_class(place == self._view, "-shown")
        shown = self.query_one(f"#{_VIEWS[self._view]}")
        self.set_focus(shown if shown.can_focus else None)

    def action_correlate(self) -> None:
        if not self.choices.dataset or "correlation" in self.asker.waiting:
            return
        provider = self._provider
        options: dict[str, Any] = {"dataset": self.choices.dataset, "provider": provider}
        plans: list[pb.RequestProgress] = []

        # The real job also reports first, but a server would be sending before we could stop it.
        def rehearse(client: Client) -> pb.Analysis:
            return client.correlate(**options, offline=True, on_progress=plans.append)

        def rehearsed(analysis: pb.Analysis) -> None:
            self._show_analysis(analysis)
            if provider != "dataset" and (missing := _missing(analysis)) and self.is_active:
                question = (
                    f"This needs about {counted(missing, 'request')}, and at most "
                    f"{plans[0].counts:,} if stored counts have expired. "
                    f"Send the sampled tags to {provider}?"
                )
                self.app.push_screen(RequestsDialog(question, send))

        def report(progress: pb.RequestProgress) -> None:
            self.call_later(self._report, f"Request {progress.done:,} of {progress.requests:,}…")

        def send() -> None:
            self.ask(
                "correlation",
                lambda client: client.correlate(**options, on_progress=report),
                self._show_analysis,
            )

        self._report("Sampling…")
        self.ask("correlation", rehearse, rehearsed)

    def _measure(self, offline: bool = True) -> None:
        a, b = (box.value.strip() for box in self.query(Input))
        if not (a and b):
            self.asker.drop("distance")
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
        names = (
            link(
                f"[{name}]" if name == self._provider else f" {name} ",
                f"screen.provider('{name}')",
                "bold" * (name == self._provider),
            )
            for name in _PROVIDERS
        )
        get = link("Get counts (g)", "screen.get", "bold $text-accent")
        self.query_one("#providers", Static).update(
            Content.assemble(
                ("Provider ", "$text-muted"), *names, "  ", *[get] * (self._provider != "dataset")
            )
        )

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

    def _report(self, text: str) -> None:
        self.query_one("#pair").border_subtitle = plain(text)

    def _show_analysis(self, analysis: pb.Analysis | None) -> None:
        self._report("")
        for figure in self.query(Figure):
            figure.analysis = analysis
            figure.refresh()
        self._sample.show(analysis.pairs if analysis else [])
        titles = {
            "matrix": "Spearman's correlation"
            + (f": {words.sample(analysis)}" if analysis else ""),
            "uses": words.uses_title(analysis or pb.Analysis()),
            "ranks": words.RANK_TITLE,
            "sample": "Sampled pairs",
        }
        for name, title in titles.items():
            pane = self.query_one(f"#{name}")
            pane.border_title = plain(title)
            pane.border_subtitle = plain(words.analysis_provenance(analysis) if analysis else "")


def _matrix(analysis: pb.Analysis, width: int, *_: object) -> Text:
    return words.spearman_matrix(analysis, cell=6 if width >= 86 else 5)


def _distance(pair: pb.SampledPair) -> str:
    return words.value(pair.outcome, pair.distance if pair.HasField("distance") else None)


def _missing(analysis: pb.Analysis) -> int:
    """The counts that an offline analysis lacked. A tag on no page makes its pairs moot."""
    nowhere = {tag.tag for tag in analysis.tags if tag.HasField("pages") and not tag.pages}
    pairs = [pair for pair in analysis.pairs if nowhere.isdisjoint([pair.a, pair.b])]
    return sum(not tag.HasField("pages") for tag in analysis.tags) + sum(
        pair.outcome == pb.OUTCOME_UNKNOWN for pair in pairs
    )


def _first_pair(client: Client, choices: Choices, tag: str) -> list[str]:
    """The tag being explored, and its nearest neighbour."""
    tag = tag or first_tag(client, choices)
    neighbours = client.similar(tag, dataset=choices.dataset, k=1).neighbours
    return [tag, neighbours[0].tag if neighbours else ""]
