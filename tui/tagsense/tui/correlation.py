"""How web distance correlates with the similarities: a matrix, two plots and the sampled pairs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll

from tagsense.core.errors import AbortedError
from tagsense.tui import correlation_plots as words
from tagsense.tui.dialog import ConfirmDialog
from tagsense.tui.figure import Figure
from tagsense.tui.listing import Column, Listing
from tagsense.tui.page import Page
from tagsense.tui.styling import plain
from tagsense.tui.wording import counted
from tagsense.v1 import web_distance_pb2 as pb

if TYPE_CHECKING:
    from tagsense.client import Client

_HINT = "Press c to correlate the similarities with web distance."


class CorrelationView(Grid):
    """One pane at a time, or all four on a large screen."""

    DEFAULT_CSS = """
    CorrelationView { height: 1fr; grid-size: 1; }
    CorrelationView > .pane { display: none; height: 100%; border-subtitle-color: $text-muted; }
    CorrelationView > .-shown { display: block; }
    CorrelationView VerticalScroll Figure { height: 12; }
    .-roomy.-tall CorrelationView { grid-size: 2; grid-rows: 14 1fr; grid-columns: 90 1fr; }
    .-roomy.-tall CorrelationView > .pane { display: block; }
    """
    SCOPED_CSS = False

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._shown = page, 0
        self._sending: object = None  # the run that may go on
        self.sample = Listing(_COLUMNS)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="pane -shown") as matrix:
            matrix.styles.padding = (0, 0, 0, 1)  # room for a scroll bar at 80 columns
            yield Figure()
        yield self.sample
        yield Figure(classes="pane")
        yield Figure(classes="pane")

    def on_mount(self) -> None:
        self._say(_HINT)

    def clear(self) -> None:
        """It also stops a correlation that is under way, at its next request."""
        self._sending = None
        self._page.drop("correlation")
        self._say(_HINT)

    def _say(self, saying: str) -> None:
        for figure in self.query(Figure):
            figure.show(saying)
        self.sample.clear(saying)
        self._title(pb.Analysis())

    def next_pane(self) -> None:
        self.children[self._shown].remove_class("-shown")
        self._shown = (self._shown + 1) % len(self.children)
        pane = self.children[self._shown].add_class("-shown")
        self.screen.set_focus(pane if pane.can_focus else None)

    def correlate(self, provider: str) -> None:
        """Shows what the stored counts allow, and asks before it sends for the rest."""
        page = self._page
        options: dict[str, Any] = {"dataset": page.choices.dataset, "provider": provider}
        plans: list[pb.RequestProgress] = []

        # The real job also reports first, but a server would be sending before we could stop it.
        def rehearse(client: Client) -> pb.Analysis:
            return client.correlate(**options, offline=True, on_progress=plans.append)

        def rehearsed(analysis: pb.Analysis) -> None:
            self._show(analysis)
            if provider != "dataset" and (missing := _missing(analysis)) and page.is_active:
                question = plain(
                    f"This needs about {counted(missing, 'request')}, and at most "
                    f"{plans[0].counts:,} if stored counts have expired. "
                    f"Send the sampled tags to {provider}?"
                )
                page.app.push_screen(
                    ConfirmDialog("Correlate", question, send, "Not now", "Send them", "primary")
                )

        def send() -> None:
            page.ask("correlation", lambda client: self._send(client, options), self._show)

        self._say("Sampling…")
        page.ask("correlation", rehearse, rehearsed)

    def _send(self, client: Client, options: dict[str, Any]) -> pb.Analysis:
        self._sending = run = object()

        def say(text: str) -> None:
            if self._sending is run:
                self._say(text)

        def report(progress: pb.RequestProgress) -> None:
            if self._sending is not run:
                raise AbortedError("Stopped.")
            text = f"Request {progress.done:,} of {progress.requests:,}… Esc stops."
            self._page.call_later(say, text)

        return client.correlate(**options, on_progress=report)

    def _show(self, analysis: pb.Analysis) -> None:
        plots = [_matrix, words.uses_plot, words.rank_plot]
        for figure, plot in zip(self.query(Figure), plots, strict=True):
            figure.show(partial(plot, analysis))
        self.sample.show(analysis.pairs)
        self._title(analysis)

    def _title(self, analysis: pb.Analysis) -> None:
        known = bool(analysis.pairs)
        titles = [
            "Spearman's correlation" + f": {words.sample(analysis)}" * known,
            "Sampled pairs",
            words.uses_title(analysis),
            words.RANK_TITLE,
        ]
        for pane, title in zip(self.children, titles, strict=True):
            pane.border_title = plain(title)
            pane.border_subtitle = plain(words.analysis_provenance(analysis) if known else "")


def _matrix(analysis: pb.Analysis, width: int, height: int, colours: Sequence[str]) -> Text:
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


_COLUMNS: list[Column[pb.SampledPair]] = [
    Column("Tag", lambda pair, _: plain(pair.a), 12, grow=1),
    Column("Other tag", lambda pair, _: plain(pair.b), 12, grow=1),
    Column("Web distance", lambda pair, _: plain(_distance(pair)), 12, right=True),
]
