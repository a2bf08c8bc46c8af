"""The command that measures how often the senses are right."""

from typing import Any

import click

from tagsense.cli.options import PATH, choice, published_options, similarity_options, with_dataset
from tagsense.cli.output import line, note, progress_bar, show, table
from tagsense.client import Client
from tagsense.core.choices import name_of, names
from tagsense.tui.wording import counted
from tagsense.v1.common_pb2 import Method
from tagsense.v1.contextualisation_pb2 import Scorer, Weighting
from tagsense.v1.evaluation_pb2 import Evaluation, RecommendationEvaluation, SearchEvaluation

# Each score's field, heading and format.
_SCORES = [
    ("ari", "ARI", "z.3f"),
    ("b_cubed", "B-cubed F", ".3f"),
    ("controls_whole", "Controls left whole", ".1%"),
    ("top_one", "Right first", ".1%"),
    ("top_two", "Right within two", ".1%"),
    ("top_three", "Right within three", ".1%"),
    ("confident_share", "Answers at 0.9 or more", ".1%"),
    ("confident_accuracy", "Right at 0.9 or more", ".1%"),
]
_LISTS = {"plain": "Plain", "own": "By own", "friends": "By friends'"}
_PLOT_WIDTH, _PLOT_HEIGHT = 72, 14
# The options that only some tasks take.
_TASKS = {
    "senses": {"gold"},
    "search": {"gold", "stated", "weighting", "scorer", "alpha", "k", "beta"},
    "recommendation": {"weighting", "scorer"},
}


@click.command()
@with_dataset
@click.option("--task", type=click.Choice(list(_TASKS)), default="senses", help="Default: senses.")
@click.option("--gold", type=PATH, help="Known senses: item, tag, sense and, for search, user.")
@click.option("--stated", type=PATH, help="For search: user, tag, first, second, rating (1 to 5).")
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="|".join(names(Method)),
    help="What to score. For senses, repeat it to compare.",
)
@click.option("--seed", type=int, help="Decides what is planted or hidden. Default: 0.")
@similarity_options
@click.option("--t1", type=int, help="For ctag: neighbours of the tag. Default: 20.")
@click.option("--t2", type=int, help="For ctag: neighbours of each of those. Default: 5.")
@choice("--weighting", Weighting, "The profile's weights. Default: tf.")
@choice("--scorer", Scorer, "Default: the method's own.")
@published_options
def evaluate(client: Client, task: str, methods: tuple[str, ...], **options: Any) -> None:
    """Measure how well senses, search or recommendation do."""
    for name in sorted(set().union(*_TASKS.values()) - _TASKS[task]):
        if options.pop(name) is not None:
            raise click.UsageError(f"--{name} is not for --task {task}.")
    if task == "senses":
        _evaluate_senses(client, methods=methods, **options)
        return
    if len(methods) > 1:
        raise click.UsageError(f"--task {task} takes one --method.")
    options["method"] = methods[0] if methods else None
    (_evaluate_search if task == "search" else _evaluate_recommendation)(client, **options)


def _evaluate_senses(client: Client, **options: Any) -> None:
    with progress_bar() as on_progress:
        reply = client.evaluate(on_progress=on_progress, **options)
    for count, noun, reason in [
        (reply.missing_rows, "gold row", "the dataset has no such assignment"),
        (reply.incomplete_rows, "gold row", "the item, tag or sense is empty"),
        (reply.unscored_tags, "gold tag", "one sense, and it is not 'only'"),
    ]:
        if count:
            note(f"Left out {counted(count, noun)}: {reason}.")
    show(reply, _evaluation)


def _evaluation(reply: Evaluation) -> None:
    kind = "planted pseudo-tag" if reply.planted else "ambiguous tag"
    tags = f"{counted(reply.ambiguous_tags, kind)} and {counted(reply.control_tags, 'control')}"
    line(f"Scored {tags}, on {counted(reply.rows, 'row')}.")
    if reply.planted:
        line("Each merges two or three real tags, in a copy of the dataset.")
    methods = [(name_of(Method, r.configuration.method), r.accuracy) for r in reply.results]
    columns = [*methods, ("One sense", reply.baseline)]
    print()
    table(
        ["Score", *(f">{name}" for name, _ in columns)],
        (
            [heading]
            + [format(getattr(a, field), style) if a.HasField(field) else "-" for _, a in columns]
            for field, heading, style in _SCORES
        ),
    )
    bands = [
        [
            name,
            f"{b.low:.2f} to {b.high:.2f}",
            f"{b.answers:,}",
            f"{b.confidence:.1%}",
            f"{b.accuracy:.1%}",
        ]
        for name, accuracy in methods
        for b in accuracy.reliability
    ]
    if bands:
        print()
        table(["Method", "Confidence", ">Answers", ">Claimed", ">Right"], bands)


def _evaluate_search(client: Client, **options: Any) -> None:
    with progress_bar() as on_progress:
        reply = client.evaluate_search(on_progress=on_progress, **options)
    for count, reason in [
        (reply.unmatched_rows, "a cell is empty, or matches nothing in the dataset"),
        (reply.undecided_rows, "the rating is 3"),
    ]:
        if count:
            note(f"Left out {counted(count, 'row')}: {reason}.")
    show(reply, _search)


def _search(reply: SearchEvaluation) -> None:
    line(f"Scored {counted(reply.searches, 'meant sense')} of {counted(reply.users, 'user')}.")
    print()
    table(
        ["Sense predicted", ">Popularity", ">Own", ">Friends", ">Both"],
        (
            [name, *(f"{share:.1%}" for share in (p.popularity, p.own, p.friends, p.both))]
            for name, p in [("Whole profiles", reply.prediction), ("Three tags", reply.three_tags)]
        ),
    )
    print()
    qualities = {name: getattr(reply.lists, field) for field, name in _LISTS.items()}
    table(
        ["List", ">Precision at 10", ">Recall", ">Classified"],
        (
            [name, *(f"{score:.3f}" for score in (q.precision, q.recall, q.classified))]
            for name, q in qualities.items()
        ),
    )
    _plot(reply, "precision", "Precision at 10")
    _plot(reply, "classified", "Classified (published recall)")


def _plot(reply: SearchEvaluation, score: str, label: str) -> None:
    from rich.console import Console

    from tagsense.tui.plots import Axis, scatter  # plotext is too slow to load for a query

    series = {
        name: [(lists.beta, getattr(getattr(lists, field), score)) for lists in reply.by_beta]
        for field, name in _LISTS.items()
    }
    console = Console()
    width = min(console.width, _PLOT_WIDTH)
    print()
    console.print(scatter(series, width, _PLOT_HEIGHT, x=Axis("beta"), y=Axis(label)))


def _evaluate_recommendation(client: Client, **options: Any) -> None:
    with progress_bar() as on_progress:
        reply = client.evaluate_recommendation(on_progress=on_progress, **options)
    show(reply, _recommendation)


def _recommendation(reply: RecommendationEvaluation) -> None:
    line(f"Scored the first {reply.k} recommendations for {counted(reply.users, 'user')}.")
    print()
    rows = []
    for field, name in [("precision", "Precision"), ("recall", "Recall"), ("ndcg", "nDCG")]:
        plain, senses = getattr(reply.plain, field), getattr(reply.senses, field)
        change = f"{senses / plain - 1:+.1%}" if plain else "-"
        rows.append([name, f"{plain:.4f}", f"{senses:.4f}", change])
    table(["Score", ">Plain tags", ">With senses", ">Change"], rows)
