"""Every command through every interface, cold and warm. It prints three tables of its own."""

import sys
from collections import defaultdict
from statistics import median

from tagsense.client import connect
from tagsense.core.store import Store
from tagsense.core.tables import Tables
from tests.benchmarks._commands import jobs, queries, subject
from tests.benchmarks._screens import time_screens
from tests.benchmarks.harness import Result, call, figure, tagsense
from tests.servers import Server

SLOW_SECONDS = 0.2  # a call that takes longer is not repeated


def run(bench):
    client = connect(home=bench.home)
    client.prepare_demo()
    demo = Tables.read(Store(bench.home).open("demo"))
    demo.named(demo.assignments).select("user", "item", "tag").write_csv(bench.folder / "demo.csv")
    sources = {
        "demo": bench.folder / "demo.csv",
        "delicious": bench.data("hetrec-delicious"),
        "exchange": bench.data("collections/stackexchange.csv.gz"),
    }
    for name in ("delicious", "exchange"):
        tagsense("import", sources[name], "--name", name)
    datasets = [*sources] + ["large"] * ("large" in Store(bench.home).names())
    tables = {name: defaultdict(dict) for name in ("Query, ms", "Screen, ms", "Job, s")}
    with Server(bench.home) as server, server.wait().connect(timeout=600) as remote:
        for dataset in datasets:
            about = subject(client, dataset)
            timings = [
                _queries(bench, about, remote),
                _screens(bench, about),
                _jobs(bench, about, sources.get(dataset), remote),
            ]
            for table, rows in zip(tables.values(), timings, strict=True):
                for row, cell in rows:
                    print(f"{dataset}, {row}: {cell}", file=sys.stderr)
                    table[row].setdefault(dataset, []).extend(cell)
    for title, table in tables.items():
        _print(title, datasets, table)
    yield Result("Rows in the tables above", sum(map(len, tables.values())), "rows")


def _queries(bench, about, remote):
    for row, (commands, ask) in queries(about, bench.folder).items():
        process = sum(tagsense(*command.split()).seconds for command in commands) or None
        first, warm = _first_and_warm(ask, connect(home=bench.home))
        seconds = process, first, warm, _first_and_warm(ask, remote)[1]
        yield row, [each and each * 1000 for each in seconds]


def _first_and_warm(ask, client):
    first, second = (call(ask, client).seconds for _ in range(2))
    more = [call(ask, client).seconds for _ in range(4 if second < SLOW_SECONDS else 0)]
    return first, median([second, *more])


def _screens(bench, about):
    for row, seconds in time_screens(bench.home, about.dataset, about.tag, about.user).items():
        yield row, [each * 1000 for each in seconds]


def _jobs(bench, about, source, remote):
    """A dataset's whole life, once through each interface. The large one has just the CLI's."""
    for client in [None, connect(home=bench.home), remote] if source else [None]:
        for row, (command, do) in jobs(about, source, bench.folder).items():
            yield row, [(call(do, client) if client else tagsense(*command.split())).seconds]


def _print(title, datasets, table):
    print(f"| {title} | {' | '.join(datasets)} |\n|{'---|' * (len(datasets) + 1)}")
    for row, cells in table.items():
        texts = (
            " / ".join(figure(each) if each else "-" for each in cells.get(dataset, []))
            for dataset in datasets
        )
        print(f"| {row} | {' | '.join(texts)} |")
    print()
