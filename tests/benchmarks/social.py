"""What a user's own tags and their friends' add to search and recommendation, and at what cost."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from tagsense.client import Client, connect
from tests.benchmarks.harness import Bench, Result, call, medians

FRIENDS = 500


def run(bench: Bench) -> Iterator[Result]:
    folder, contacts = (
        bench.data("gold/delicious"),
        bench.data("hetrec-delicious/user_contacts.dat"),
    )
    with connect() as client:
        client.import_file(
            folder / "assignments.csv.gz", name="social", friends=contacts, build=False
        )
        yield from _search(client, folder / "gold.csv.gz")
        yield from _speed(bench, client, folder)
        yield from _recommendation(client)


def _search(client: Client, gold: Path) -> Iterator[Result]:
    reply = client.evaluate_search(dataset="social", gold=gold)
    whole, few, lists = reply.prediction, reply.three_tags, reply.lists
    for name, measured, base, target in [
        ("own profile over popularity", whole.own, whole.popularity, 12),
        ("friends alone over popularity", whole.friends, whole.popularity, 3),
        ("both over own", whole.both, whole.own, 0),
        ("both over own, with three tags", few.both, few.own, 2),
    ]:
        note = f"{measured:.1%} against {base:.1%}, in {reply.searches:,} searches"
        gain = 100 * (measured - base)
        yield Result(f"Sense predicted: {name}", gain, "points", at_least=target, note=note)
    for name, quality, least in [
        ("plain", lists.plain, None),
        ("by own profile", lists.own, 0.7),
        ("by friends'", lists.friends, None),
    ]:
        note = f"recall {quality.recall:.3f}"
        yield Result(f"Precision at 10, {name}", quality.precision, "", at_least=least, note=note)


def _speed(bench: Bench, client: Client, folder: Path) -> Iterator[Result]:
    """Nobody in the data has so many friends, so the busiest user is given the next busiest."""
    rows = pl.read_csv(folder / "assignments.csv.gz", infer_schema=False)
    user, *friends = _commonest(rows["user"])[: FRIENDS + 1]
    tag = _commonest(pl.read_csv(folder / "gold.csv.gz", infer_schema=False)["tag"])[0]
    circle = bench.folder / "circle.csv"
    pl.DataFrame({"user": user, "friend": friends}).write_csv(circle)
    client.import_file(folder / "assignments.csv.gz", name="circle", friends=circle)
    assert client.resolve(tag, dataset="circle", user=user).friends == FRIENDS
    note = f"The busiest users, and a tag on {client.search(tag, dataset='circle').total:,} items"
    for name, function in [("resolve", client.resolve), ("search", client.search)]:
        ask = partial(function, tag, dataset="circle", user=user)
        for _ in range(50):  # kernels are interpreted until they have done enough work
            ask()
        (timing,) = medians(partial(call, ask), runs=21)
        label = f"Warm embedded `{name}`, {FRIENDS} friends"
        yield Result(label, timing.seconds * 1000, "ms", at_most=10, note=note)


def _recommendation(client: Client) -> Iterator[Result]:
    reply = client.evaluate_recommendation(dataset="social")
    for field, name in [("precision", "precision"), ("recall", "recall"), ("ndcg", "nDCG")]:
        plain, senses = getattr(reply.plain, field), getattr(reply.senses, field)
        note = f"{senses:.4f} against {plain:.4f}, for {reply.users:,} users"
        label = f"Recommendation, {name} at {reply.k}: senses over plain tags"
        yield Result(label, 100 * (senses / plain - 1), "%", note=note)


def _commonest(column: pl.Series) -> list[str]:
    counts = column.value_counts().sort("count", column.name, descending=True)
    return counts[column.name].to_list()
