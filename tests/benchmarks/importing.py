"""Importing: large CSVs against polars' bare read, and every other format in rows a second."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from tagsense.catalog.readers import read
from tests.benchmarks.harness import Bench, Result, call, medians, process, tagsense

CSV_ROWS = 8_000_000
OTHER_ROWS = 100_000

_PEER = """
import sys, polars as pl
rows = pl.read_csv(sys.argv[1], infer_schema=False)
if "tags" in rows.columns:
    rows = rows.with_columns(pl.col("tags").str.split(" ")).explode("tags", empty_as_null=True)
rows.cast(pl.Categorical)
"""


def run(bench: Bench) -> Iterator[Result]:
    yield from _other_formats(bench.folder)
    path = bench.folder / "large.csv"
    _assignments(CSV_ROWS).write_csv(path)
    yield _against_polars(f"a CSV of {CSV_ROWS:,} rows", path)
    path.unlink()
    yield _against_polars(
        "Stack Exchange tag lists", bench.data("collections/stackexchange.csv.gz")
    )


def _against_polars(name: str, path: Path) -> Result:
    ours, peer = medians(
        partial(tagsense, "import", path, "--name", "importing", "--replace", "--no-build"),
        partial(process, sys.executable, "-c", _PEER, path),
        runs=3,
        warm=False,
    )
    note = f"peak {ours.peak_mb:,.0f} MB; polars' read and encoding, {peer.peak_mb:,.0f} MB"
    return Result(f"Import {name}", ours.seconds, "s", peer.seconds, at_most=3, note=note)


def _assignments(count: int) -> pl.DataFrame:
    """A few popular names and a long tail, as in real collections."""
    rng = np.random.default_rng(0)
    ids = pl.DataFrame(
        {
            "user": (count // 200) ** rng.random(count),
            # Less skewed, to stay within the limit on an item's tags.
            "item": count // 10 * rng.random(count) ** 2,
            "tag": (count // 50) ** rng.random(count),
        }
    ).cast(pl.Int64)
    return ids.select(pl.format(f"{name}{{}}", name).alias(name) for name in ids.columns)


def _other_formats(folder: Path) -> Iterator[Result]:
    rows = _assignments(OTHER_ROWS)

    def lines(template: str, before: str = "", after: str = "") -> Callable[[Path], object]:
        text = "".join(template.format(n=n, **row) for n, row in enumerate(rows.to_dicts()))
        return lambda path: path.write_text(before + text + after)

    body = "&lt;p&gt;Some words of a question.&lt;/p&gt;&#xA;" * 10
    pin = '{{"href":"https://example.org/{n}","description":"{item}","extended":"","tags":"{tag}"}}'
    formats = {
        "Excel": ("tags.xlsx", rows.write_excel),
        "Parquet": ("tags.parquet", rows.write_parquet),
        "JSON": ("tags.json", rows.write_json),
        "JSON Lines": ("tags.jsonl", rows.write_ndjson),
        "MovieLens tags.csv": (
            "tags.csv",
            lines("{n},{n},{tag},1600000000\n", "userId,movieId,tag,timestamp\n"),
        ),
        "MovieLens tags.dat": ("tags.dat", lines("{n}::{n}::{tag}::1600000000\n")),
        "bookmark HTML": (
            "bookmarks.html",
            lines(
                '<DT><A HREF="https://example.org/{n}" TAGS="{tag},web">{item}</A>\n<DD>A note\n',
                "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n",
                "</DL><p>\n",
            ),
        ),
        "Pinboard JSON": (
            "pinboard.json",
            lines(pin + ",\n", "[", pin.format(n="last", item="Last", tag="web") + "]"),
        ),
        "Pinboard XML": (
            "pinboard.xml",
            lines(
                '<post href="https://example.org/{n}" description="{item}" tag="{tag} web" />\n',
                "<posts>\n",
                "</posts>",
            ),
        ),
        "Stack Exchange Posts.xml": (
            "Posts.xml",
            lines(
                f'<row Id="{{n}}" PostTypeId="1" Body="{body}" '
                'OwnerUserId="{user}" Title="{item}" Tags="|{tag}|web|" />\n',
                "<posts>\n",
                "</posts>",
            ),
        ),
    }
    for name, (file, write) in formats.items():
        path = folder / file
        write(path)
        # Also the warm-up. A misread file would be timed for nothing.
        assert read(path).assignments.height >= OTHER_ROWS, name
        (timing,) = medians(partial(call, read, path), runs=1, warm=False)
        note = f"{OTHER_ROWS:,} rows, {path.stat().st_size / 1e6:.1f} MB; the reader alone"
        yield Result(f"Read {name}", OTHER_ROWS / timing.seconds, "rows/s", note=note)
