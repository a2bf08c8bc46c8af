"""Builds on 90% of the posts and appends the rest: do senses keep their ids, and their accuracy?"""

import numpy as np
import polars as pl

from tagsense.catalog.readers import read
from tagsense.client import connect
from tests.benchmarks.harness import Result

SETS = ["hetrec-delicious", "gold/delicious", "gold/stackexchange"]


def run(bench):
    client = connect(home=bench.home)
    for name in SETS:
        folder = bench.data(name)
        gold = folder / "gold.csv.gz"
        rows = read(folder / "assignments.csv.gz" if gold.exists() else folder).assignments
        first, rest, whole = _parts(rows, bench.folder)
        dataset = "growing-" + name.replace("/", "-")
        client.import_file(first, name=dataset)
        before = _senses(client, dataset, bench.folder)
        client.import_file(rest, name=dataset, append=True)
        both = before.join(
            _senses(client, dataset, bench.folder), ["user", "item", "tag"], nulls_equal=True
        )
        both = both.drop_nulls("sense_id")
        kept = 100 * both["sense_id"].eq_missing(both["sense_id_right"]).mean()
        yield Result(f"{name}: assignments that keep their sense id", kept, "%", at_least=95)
        if gold.exists():
            client.import_file(whole, name="fresh", replace=True)
            appended, fresh = (
                client.evaluate(dataset=which, gold=gold).results[0].accuracy.ari
                for which in (dataset, "fresh")
            )
            client.remove("fresh")
            note = f"{appended:.3f} against {fresh:.3f}"
            yield Result(
                f"{name}: ARI below a fresh build's", fresh - appended, "", at_most=0.01, note=note
            )


def _parts(rows, folder):
    posts = rows.select("user", "item").unique().sort("user", "item")
    late = posts.filter(np.random.default_rng(0).random(len(posts)) < 0.1)
    parts = [
        rows.join(late, ["user", "item"], how=how, nulls_equal=True) for how in ("anti", "semi")
    ]
    paths = [folder / f"{name}.csv" for name in ("first", "rest", "whole")]
    for part, path in zip([*parts, rows], paths, strict=True):
        part.write_csv(path)
    return paths


def _senses(client, dataset, folder):
    client.export(folder / "senses.parquet", dataset=dataset)
    return pl.read_parquet(folder / "senses.parquet")
