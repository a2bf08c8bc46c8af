"""Web distances and their correlations as text, for the command line and the TUI alike."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from tagsense.core.choices import name_of
from tagsense.tui.wording import counted, printable
from tagsense.v1 import web_distance_pb2 as pb

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60}


def duration(seconds: float) -> str:
    for unit, length in _UNITS.items():
        if seconds >= 2 * length:
            return counted(int(seconds / length), unit)
    return counted(int(max(seconds, 0)), "second")


def plan(progress: pb.RequestProgress) -> str:
    return (
        f"This needs {counted(progress.requests, 'request')} for its "
        f"{counted(progress.counts, 'count')}, and at least {duration(progress.seconds)}."
    )


def value(outcome: int, number: float | None) -> str:
    if number is None:
        return "∞" if outcome == pb.OUTCOME_NEVER_TOGETHER else "?"
    return f"{'~' * (outcome == pb.OUTCOME_INCONSISTENT)}{number:.3f}"


def distance_value(distance: pb.Distance) -> str:
    return value(distance.outcome, distance.value if distance.HasField("value") else None)


def pages(count: pb.PageCount) -> str:
    return f"{count.pages:,}" if count.HasField("pages") else "unknown"


def counts_of(distance: pb.Distance) -> list[pb.PageCount]:
    return [distance.count_a, distance.count_b, distance.count_both, distance.count_all]


def oldest(counts: Iterable[pb.PageCount]) -> float | None:
    return max((count.age_seconds for count in counts if count.HasField("pages")), default=None)


def provenance(origin: pb.Origin, age: float | None) -> str:
    who = f"{name_of(pb.Formula, origin.formula)} from {name_of(pb.Provider, origin.provider)}"
    when = "no counts" if age is None else f"counts up to {duration(age)} old"
    return f"{who}, {when} ({origin.source})"


def sample(analysis: pb.Analysis) -> str:
    measured = sum(pair.HasField("distance") for pair in analysis.pairs)
    return f"{counted(len(analysis.pairs), 'pair')}, {measured:,} with a finite web distance"


def analysis_provenance(analysis: pb.Analysis) -> str:
    known = any(tag.HasField("pages") for tag in analysis.tags)
    return provenance(analysis.origin, analysis.oldest_count_seconds if known else None)


def spearman_matrix(analysis: pb.Analysis, cell: int = 5) -> Text:
    """The lower triangle, with numbered columns, so that it fits a narrow terminal."""
    known = {
        frozenset((entry.a, entry.b)): entry.spearman
        for entry in analysis.correlations
        if entry.HasField("spearman")
    }
    measures = analysis.measures
    width = max(map(len, measures))
    numbers = "".join(f"{number:>{cell}}" for number in range(1, len(measures)))
    lines = [Text(" " * (width + 3) + numbers, "dim")]
    for row, name in enumerate(measures):
        line = Text.assemble((f"{row + 1:>2} ", "dim"), printable(name).ljust(width))
        for other in measures[:row]:
            rho = known.get(frozenset((name, other)))
            line.append(_coefficient(rho).rjust(cell), "bold" * (abs(rho or 0) >= 0.7))
        line.rstrip()
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def _coefficient(rho: float | None) -> str:
    return "?" if rho is None else f"{rho:z.2f}".replace("0.", ".").replace("-1.00", "-1.0")


def uses_title(analysis: pb.Analysis) -> str:
    rho = analysis.uses_against_pages if analysis.HasField("uses_against_pages") else None
    return f"Tag frequency against page count, log-log (Spearman {_coefficient(rho)})"


def uses_plot(analysis: pb.Analysis, width: int, height: int, colours: Sequence[str]) -> Text:
    from tagsense.tui.plots import Axis, scatter  # a single distance need not load plotext

    points = [(tag.uses, tag.pages) for tag in analysis.tags]
    x, y = Axis("uses of tag", log=True), Axis("pages", log=True)
    return scatter({"tags": points}, width, height, x=x, y=y, colours=colours)


def rank_plot(analysis: pb.Analysis, width: int, height: int, colours: Sequence[str]) -> Text:
    from tagsense.tui.plots import Axis, scatter

    series = {
        name: [(rank, getattr(tag, name)) for rank, tag in enumerate(analysis.tags, 1)]
        for name in ("uses", "pages")
    }
    x, y = Axis("rank of tag by uses, in the sample", log=True), Axis("count", log=True)
    return scatter(series, width, height, x=x, y=y, colours=colours)


RANK_TITLE = "Tag frequency and page count against rank, log-log"
