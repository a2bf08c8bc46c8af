"""Commands that measure how far apart tags are on the web."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import OUT, PATH, choice, together, with_client, with_dataset
from tagsense.cli.output import line, note, progress_bar, show, table
from tagsense.client import Client
from tagsense.client.count_table import write_table
from tagsense.client.web_distance import OnRequests
from tagsense.core.blocks import Progress
from tagsense.core.choices import name_of
from tagsense.tui import correlation_plots as words
from tagsense.tui.wording import counted
from tagsense.v1 import web_distance_pb2 as pb

_counting_options = together(
    choice("--provider", pb.Provider, "Who counts the pages. Default: wikipedia."),
    choice("--formula", pb.Formula, "Default: ngd."),
    click.option("--offline", is_flag=True, help="Use stored counts alone, however old."),
)


@click.command()
@click.argument("tags", nargs=-1, metavar="A B [C]...")
@with_client
@click.option("--dataset", "-d", metavar="NAME", help="Count in this dataset, not on the web.")
@_counting_options
def distance(client: Client, tags: tuple[str, ...], **options: Any) -> None:
    """Say how far apart tags are on the web. More than two give a matrix."""
    if len(tags) < 2:
        raise click.UsageError("Name at least two tags.")
    if len(tags) == 2:
        show(client.distance(*tags, **options), _pair)
        return
    with _requests_bar() as on_progress:
        reply = client.distances(tags, on_progress=on_progress, **options)
    show(reply, _matrix)


@click.command()
@with_dataset
@click.option("--pairs", type=int, help="How many pairs to sample. Default: 200.")
@click.option("--seed", type=int, help="Decides the sample. Default: 0.")
@click.option("--in", "count_in", metavar="DATASET", help="Count in this dataset, not on the web.")
@_counting_options
@click.option("--csv", "folder", type=PATH, metavar="FOLDER", help="Also write the tables here.")
def correlate(client: Client, folder: Path | None, **options: Any) -> None:
    """Correlate the ten similarities and web distance."""
    if folder:  # before any request is spent
        folder.mkdir(parents=True, exist_ok=True)
    with _requests_bar() as on_progress:
        analysis = client.correlate(on_progress=on_progress, **options)
    if folder:
        _save(analysis, folder)
        note(f"Wrote correlations.csv, pairs.csv and tags.csv in {folder}.")
    show(analysis, _analysis)


@click.group()
def counts() -> None:
    """Export or import the stored page counts, to repeat a study."""


@counts.command("export")
@click.argument("file", type=OUT)
@with_client
def export_counts(client: Client, file: Path) -> None:
    """Write every stored count to a CSV file."""
    reply = client.export_counts(file)
    show(reply, lambda _: note(f"Wrote {counted(len(reply.counts), 'count')} to {file}."))


@counts.command("import")
@click.argument("file", type=PATH)
@with_client
def import_counts(client: Client, file: Path) -> None:
    """Store the counts of a CSV file, in place of any for the same terms."""
    show(client.import_counts(file), lambda r: line(f"Stored {counted(r.counts, 'count')}."))


@contextmanager
def _requests_bar() -> Iterator[OnRequests]:
    announced = False
    with progress_bar() as advance:

        def on_progress(progress: pb.RequestProgress) -> None:
            nonlocal announced
            if progress.requests:
                if not announced:
                    note(words.plan(progress))
                announced = True
                advance(Progress("Counting pages", progress.done, progress.requests))

        yield on_progress


def _pair(reply: pb.GetDistanceResponse) -> None:
    pair = reply.distance
    line(f"{pair.a} to {pair.b}: {words.distance_value(pair)}")
    if pair.note:
        line(pair.note)
    found = words.counts_of(pair)
    names = [pair.a, pair.b, "(both)", "(all)"]
    table(
        ["Terms", ">Pages", "Age"],
        ([name, words.pages(count), _age(count)] for name, count in zip(names, found, strict=True)),
    )
    line(words.provenance(reply.origin, words.oldest(found)))


def _age(count: pb.PageCount) -> str:
    return words.duration(count.age_seconds) if count.HasField("pages") else count.problem


def _matrix(reply: pb.GetMatrixResponse) -> None:
    singles: dict[str, pb.PageCount] = {}
    cells = {}
    for pair in reply.distances:
        singles |= {pair.a: pair.count_a, pair.b: pair.count_b}
        cells[pair.a, pair.b] = words.distance_value(pair)
        cells[pair.b, pair.a] = words.pages(pair.count_both)
    tags = list(singles)
    table(
        ["Tag", *(f">{tag}" for tag in tags)],
        ([a, *(cells.get((a, b)) or f"[{words.pages(singles[a])}]" for b in tags)] for a in tags),
    )
    everything = words.pages(reply.distances[0].count_all)
    line(f"Above the diagonal, distances; on it, [pages] of {everything}; below, pages with both.")
    for pair in reply.distances:
        if pair.note:
            line(f"{pair.a} to {pair.b}: {words.distance_value(pair)}  {pair.note}")
    age = words.oldest(count for pair in reply.distances for count in words.counts_of(pair))
    line(words.provenance(reply.origin, age))


def _analysis(analysis: pb.Analysis) -> None:
    from rich.console import Console

    console = Console(soft_wrap=True)
    line(f"Spearman's correlation over {words.sample(analysis)}")
    console.print(words.spearman_matrix(analysis))
    plots = {words.uses_title(analysis): words.uses_plot, words.RANK_TITLE: words.rank_plot}
    for title, draw in plots.items():
        print(f"\n{title}")
        console.print(draw(analysis, min(console.width, 100), 18, ["cyan", "yellow"]))
    line(words.analysis_provenance(analysis))


def _save(analysis: pb.Analysis, folder: Path) -> None:
    def given(message: Any, field: str) -> object:
        return getattr(message, field) if message.HasField(field) else None

    write_table(
        folder / "correlations.csv",
        ["a", "b", "spearman", "pairs"],
        ([c.a, c.b, given(c, "spearman"), c.pairs] for c in analysis.correlations),
    )
    write_table(
        folder / "pairs.csv",
        ["a", "b", *analysis.measures, "outcome"],
        (
            [p.a, p.b, *p.similarities, given(p, "distance"), name_of(pb.Outcome, p.outcome)]
            for p in analysis.pairs
        ),
    )
    write_table(
        folder / "tags.csv",
        ["rank", "tag", "uses", "pages"],
        ([rank, t.tag, t.uses, given(t, "pages")] for rank, t in enumerate(analysis.tags, 1)),
    )
