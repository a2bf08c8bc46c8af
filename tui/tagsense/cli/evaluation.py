"""The command that measures how often the senses are right."""

from typing import Any

import click

from tagsense.cli.options import PATH, similarity_options, with_dataset
from tagsense.cli.output import line, note, progress_bar, show, table
from tagsense.client import Client
from tagsense.core.choices import name_of, names
from tagsense.tui.wording import counted
from tagsense.v1.common_pb2 import Method
from tagsense.v1.evaluation_pb2 import Evaluation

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


@click.command()
@with_dataset
@click.option("--gold", type=PATH, help="Known senses: item, tag, sense. Default: plant some.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="|".join(names(Method)),
    help="What to score. Repeat it to compare.",
)
@click.option("--seed", type=int, help="Decides which tags are planted. Default: 0.")
@similarity_options
@click.option("--t1", type=int, help="For ctag: neighbours of the tag. Default: 20.")
@click.option("--t2", type=int, help="For ctag: neighbours of each of those. Default: 5.")
def evaluate(client: Client, **options: Any) -> None:
    """Measure how often the senses are right."""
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
