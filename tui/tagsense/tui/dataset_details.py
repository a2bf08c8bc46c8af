"""One dataset's statistics, beside the plot of its tags' frequencies."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tagsense.core.configuration import options
from tagsense.tui.figure import Figure
from tagsense.tui.plots import Axis, scatter
from tagsense.tui.styling import bar, link, plain
from tagsense.tui.wording import counted
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import METHOD_USAGE, Spread


class DatasetDetails(Horizontal):
    DEFAULT_CSS = """
    DatasetDetails VerticalScroll { width: 42; }
    .-wide DatasetDetails VerticalScroll { width: 50; }
    DatasetDetails Figure { width: 1fr; height: 100%; }
    """
    SCOPED_CSS = False
    unbuilt = False

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(), classes="pane")
        plot = Figure(classes="pane")
        plot.border_title = "Tag frequency, log-log"
        yield plot

    def say(self, dataset: str, text: Content) -> None:
        self.unbuilt = False
        self.query_one(VerticalScroll).border_title = plain(dataset, "bold")
        self.query_one(Static).update(text)
        self.query_one(Figure).show("")

    def show(self, stats: pb.GetStatisticsResponse, tags: Sequence[pb.Completion]) -> None:
        unbuilt = all(built.configuration.method != METHOD_USAGE for built in stats.builds)
        hint = link("No senses stored. Press b to build.", "screen.build", "bold $text-accent")
        lines = [*[hint, Content()] * unbuilt, *_figures(stats), *_most_used(tags)]
        self.say(stats.dataset.name, Content("\n").join(lines))
        self.unbuilt = unbuilt
        self.refresh_bindings()
        series = {"tags": [(point.rank, point.uses) for point in stats.tag_frequencies]}
        x, y = Axis("rank of tag", log=True), Axis("uses", log=True)
        self.query_one(Figure).show(
            lambda width, height, colours: scatter(series, width, height, x=x, y=y, colours=colours)
        )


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
        name = plain(tag.name).truncate(18, ellipsis=True, pad=True)
        yield Content.assemble(
            name, f"{tag.size:>10,} ", bar(tag.size / tags[0].size, 8, "$primary")
        )
