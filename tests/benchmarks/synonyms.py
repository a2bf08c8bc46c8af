"""Splits well-used tags in two, by user, and counts the halves that find each other first."""

import hashlib
from collections.abc import Iterator

import numpy as np
import polars as pl

from tagsense.core.store import Store
from tagsense.core.tables import Tables
from tagsense.similarity.likeness import Usage
from tagsense.similarity.synonyms import suggest
from tests.benchmarks.harness import Bench, Result, tagsense

LEAST_USES = 100


def half_name(tag: str, half: int) -> str:
    return hashlib.sha256(f"{half}{tag}".encode()).hexdigest()[:16]


def run(bench: Bench) -> Iterator[Result]:
    tagsense("import", bench.data("hetrec-delicious"), "--name", "whole", "--no-build")
    store = Store(bench.home)
    tables = Tables.read(store.open("whole"))
    rows = tables.named(tables.assignments)
    chosen = rows.filter(pl.len().over("tag") >= LEAST_USES).select("tag", "user")
    chosen = chosen.unique().sort("tag", "user")
    halves = np.random.default_rng(0).integers(2, size=len(chosen)).tolist()
    chosen = chosen.with_columns(half=pl.Series(list(map(half_name, chosen["tag"], halves))))
    rows = rows.join(chosen, on=["tag", "user"], how="left")
    path = bench.folder / "halves.csv"
    rows.select("user", "item", tag=pl.coalesce("half", "tag")).write_csv(path)
    tagsense("import", path, "--name", "halves")

    version = store.open("halves")
    usage = Usage(version)
    names = version.folksonomy.tags.take(usage.tags)
    best = np.concatenate([scores.argmax(axis=1) for *_, scores in usage.scores()])
    first = {name: names[other] for name, other in zip(names, best, strict=True)}
    # A half that is empty, or too rare to be compared, counts as a miss.
    pairs = [(half_name(tag, 0), half_name(tag, 1)) for tag in chosen["tag"].unique()]
    found = np.array([[first.get(a) == b, first.get(b) == a] for a, b in pairs])
    note = f"{len(pairs)} tags; both halves do for {found.all(axis=1).mean():.1%}"
    yield Result(
        "Halves that find the other first", 100 * found.mean(), "%", at_least=75, note=note
    )
    groups = [{group.tag, *(m.tag for m in group.members)} for group in suggest(version)]
    grouped = np.mean([any({a, b} <= group for group in groups) for a, b in pairs])
    yield Result("Split tags that are suggested as a group", 100 * grouped, "%")
    timing = tagsense("synonyms", "--dataset", "halves")
    yield Result("Synonyms of Delicious", timing.seconds, "s", note=f"{timing.peak_mb:.0f} MB")
