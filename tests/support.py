"""Small inputs, and ways to run the product as a user does."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from tagsense.catalog.cleaning import clean
from tagsense.catalog.collection import Collection, table_of
from tagsense.catalog.indexing import index
from tagsense.core.folksonomy import Folksonomy

TAGSENSE = str(Path(sys.executable).with_name("tagsense"))

# The example of the cTag paper, as (user, item, tag).
WORKED_EXAMPLE = [
    (user, item, tag)
    for user, item, tags in [
        ("alice", "umap", "conference recommender"),
        ("alice", "delicious", "recommender"),
        ("alice", "ir", "recommender research"),
        ("bob", "umap", "conference recommender research"),
        ("bob", "delicious", "recommender"),
    ]
    for tag in tags.split()
]


def assignments(users=4, items=12, tags=14, most=90):
    def names(prefix, count):
        return st.integers(0, count - 1).map(lambda number: f"{prefix}{number:02}")

    triples = st.tuples(names("u", users), names("i", items), names("t", tags))
    return st.lists(triples, min_size=most // 4, max_size=most)


def folksonomy_of(rows):
    return Folksonomy(index(clean(Collection(table_of("assignments", rows))).tables))


def write_rows(path, rows, header=("user", "item", "tag")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def run(*arguments, home=None, status=0, **variables):
    environment = os.environ | variables | ({"TAGSENSE_HOME": str(home)} if home else {})
    done = subprocess.run(
        [TAGSENSE, *map(str, arguments)],
        env=environment,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
        timeout=180,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)
