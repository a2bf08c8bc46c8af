"""How often the senses are right: on the gold sets, on planted tags, and in `ambiguous`."""

from collections.abc import Iterator
from statistics import mean

import polars as pl

from tagsense.client import Client, connect
from tagsense.evaluation.accuracy import CONFIDENT
from tagsense.v1.evaluation_pb2 import Accuracy
from tests.benchmarks.harness import Bench, Result

# The ARI of each set's best peer: cTag, or Chinese Whispers on Jaccard or vector neighbours.
BEST_PEERS = {
    "ambient": 0.35,
    "bibsonomy": 0.38,
    "citeulike": 0.30,
    "coarsewsd": 0.29,
    "delicious": 0.22,
    "stackexchange": 0.58,
}
# Each score's name and the target for its mean.
MEANS = {
    "ari": ("ARI", 0.57),
    "b_cubed": ("B-cubed F", 0.78),
    "controls_whole": ("controls left whole", 0.65),
    "top_one": ("right first", None),
    "top_two": ("right within two", None),
    "top_three": ("right within three", None),
}
NEVER_TUNED_ON = ["hetrec-lastfm", "hetrec-movielens"]
METHODS = ["usage", "ctag"]


def run(bench: Bench) -> Iterator[Result]:
    with connect() as client:
        yield from _gold(bench, client)
        yield _ranking(bench, client)
        yield from _planted(bench, client)


def _gold(bench: Bench, client: Client) -> Iterator[Result]:
    usages, ctags, baselines = [], [], []
    for name, best_peer in BEST_PEERS.items():
        folder, dataset = bench.data(f"gold/{name}"), f"gold-{name}"
        client.import_file(folder / "assignments.csv.gz", name=dataset, build=False)
        reply = client.evaluate(dataset=dataset, gold=folder / "gold.csv.gz", methods=METHODS)
        usage, ctag = (result.accuracy for result in reply.results)
        usages.append(usage)
        ctags.append(ctag)
        baselines.append(reply.baseline)
        yield Result(
            f"ARI, gold/{name}", usage.ari, "", at_least=best_peer, note=_note(usage, ctag)
        )

    for field, (name, target) in MEANS.items():
        note = f"ctag {_mean(ctags, field):.3f}; one sense {_mean(baselines, field):.3f}"
        yield Result(f"Mean {name}", _mean(usages, field), "", at_least=target, note=note)
    (right, share), (ctag_right, ctag_share) = _calibration(usages), _calibration(ctags)
    for name, measured, peer, target in [
        ("Right at 0.9 or more", right, ctag_right, 0.9),
        ("Answers at 0.9 or more", share, ctag_share, 0.334),
    ]:
        yield Result(f"{name}, all sets", measured, "", at_least=target, note=f"ctag {peer:.3f}")


def _ranking(bench: Bench, client: Client) -> Result:
    questions = pl.read_csv(bench.data("collections/stackexchange.csv.gz"), infer_schema=False)
    uses = questions.select(
        site=pl.col("item").str.split("/").list.first(), tag=pl.col("tags").str.split(" ")
    ).explode("tag")
    shared = set(uses.unique().filter(pl.len().over("tag") > 1)["tag"])
    top = [found.tag for found in client.ambiguous(dataset="gold-stackexchange", limit=50).tags]
    others = [tag for tag in top if tag not in shared]
    return Result(
        "`ambiguous`, gold/stackexchange: top 50 used on several sites",
        len(top) - len(others),
        "tags",
        at_least=45,
        note=f"On one site: {', '.join(others) or 'none'}",
    )


def _planted(bench: Bench, client: Client) -> Iterator[Result]:
    for name in NEVER_TUNED_ON:
        client.import_file(bench.data(name), name=name, build=False)
        reply = client.evaluate(dataset=name, methods=METHODS)
        usage, ctag = (result.accuracy for result in reply.results)
        label = f"ARI, {reply.ambiguous_tags} tags planted in {name}"
        yield Result(label, usage.ari, "", note=_note(usage, ctag))


def _mean(sets: list[Accuracy], field: str) -> float:
    return mean(getattr(scores, field) for scores in sets if scores.HasField(field))


def _calibration(sets: list[Accuracy]) -> tuple[float, float]:
    """The confident answers' accuracy, and their share of all answers, with the sets pooled."""
    bands = [band for scores in sets for band in scores.reliability]
    confident = sum(band.answers for band in bands if band.low >= CONFIDENT)
    right = sum(band.answers * band.accuracy for band in bands if band.low >= CONFIDENT)
    return right / max(confident, 1), confident / sum(band.answers for band in bands)


def _note(usage: Accuracy, ctag: Accuracy) -> str:
    whole = f"{usage.controls_whole:.0%} whole; " * usage.HasField("controls_whole")
    return (
        f"B-cubed {usage.b_cubed:.3f}; {whole}{usage.confident_share:.0%} at 0.9 or more, "
        f"{usage.confident_accuracy:.1%} of them right; ctag's ARI {ctag.ari:.3f}"
    )
