"""Every command through every interface, cold and warm. It prints a table of its own."""

from statistics import median

from tagsense.client import connect
from tagsense.core.store import Store
from tests.benchmarks.harness import Result, call, figure, tagsense
from tests.servers import Server

SLOW_SECONDS = 0.2  # a call that takes longer is not repeated


def run(bench):
    connect(home=bench.home).prepare_demo()
    sources = {"delicious": "hetrec-delicious", "exchange": "collections/stackexchange.csv.gz"}
    cells = {"import": {}}
    for name, source in sources.items():
        cells["import"][name] = [tagsense("import", bench.data(source), "--name", name).seconds]
    datasets = ["demo", *sources] + ["large"] * ("large" in Store(bench.home).names())
    with Server(bench.home) as server, server.wait().connect(timeout=600) as remote:
        for dataset in datasets:
            for row, (command, ask) in _queries(connect(home=bench.home), dataset).items():
                process = tagsense(*command.split(), "-d", dataset).seconds if command else None
                first, warm = _first_and_warm(ask, connect(home=bench.home))
                over_grpc = _first_and_warm(ask, remote)[1]
                cells.setdefault(row, {})[dataset] = [process, first, warm, over_grpc]
            for row, seconds in _bulk(bench, dataset):
                cells.setdefault(row, {})[dataset] = [seconds]

    print(f"| Command | {' | '.join(datasets)} |\n|{'---|' * (len(datasets) + 1)}")
    for row, by_dataset in cells.items():
        texts = (
            " / ".join("-" if s is None else figure(s * 1000) for s in by_dataset.get(dataset, []))
            for dataset in datasets
        )
        print(f"| {row} | {' | '.join(texts)} |")
    yield Result("Timings in the table above, in ms", sum(map(len, cells.values())), "cells")


def _first_and_warm(ask, client):
    first, second = (call(ask, client).seconds for _ in range(2))
    more = [call(ask, client).seconds for _ in range(4 if second < SLOW_SECONDS else 0)]
    return first, median([second, *more])


def _queries(client, dataset):
    """About the most used of the clearest ambiguous tags, and the hundredth largest user."""
    where = {"dataset": dataset}
    tag = max(client.ambiguous(**where, limit=20).tags, key=lambda found: found.items).tag
    sense = client.senses(tag, **where).senses[0]
    other, item = sense.tags[0].tag, sense.examples[0].id
    counting = {"provider": "dataset", **where}
    queries = {
        "datasets": ("", lambda c: c.datasets()),
        "status": ("", lambda c: c.status()),
        "stats": ("stats", lambda c: c.stats(**where)),
        "complete": ("", lambda c: c.complete(tag[1:3], **where)),
        "similar": (f"similar {tag}", lambda c: c.similar(tag, **where)),
        "senses": (f"senses {tag}", lambda c: c.senses(tag, **where)),
        "senses, ctag": (
            f"senses {tag} --method ctag",
            lambda c: c.senses(tag, **where, method="ctag"),
        ),
        "graph": (f"graph {tag}", lambda c: c.graph(tag, **where)),
        "ambiguous": ("ambiguous", lambda c: c.ambiguous(**where, limit=50)),
        "synonyms": ("synonyms", lambda c: c.synonyms(**where, limit=50)),
        "resolve, typed": (
            f"resolve {tag} --profile {other}",
            lambda c: c.resolve(tag, **where, profile=[other]),
        ),
        "contextualise, item": (
            f"contextualise --item {item}",
            lambda c: c.contextualise(**where, item=item),
        ),
        "search": (
            f"search {tag} --profile {other}",
            lambda c: c.search(tag, **where, profile=[other]),
        ),
        "tagged items": ("", lambda c: c.tagged_items(tag, **where, page_size=200)),
        "distance": (f"distance {tag} {other}", lambda c: c.distance(tag, other, **counting)),
        "correlate": ("correlate --provider dataset", lambda c: c.correlate(**counting)),
        "decisions": ("decisions", lambda c: c.decisions(**where)),
        "rename and undo": (
            "",
            lambda c: c.undo(c.rename(tag, sense.id, "x", **where).id, **where),
        ),
    }
    if users := client.complete("", **where, kind="user", limit=100).completions:
        user = users[-1].name
        queries |= {
            "resolve, user": (
                f"resolve {tag} --user {user}",
                lambda c: c.resolve(tag, **where, user=user),
            ),
            "recommend": (f"recommend --user {user}", lambda c: c.recommend(**where, user=user)),
        }
    return queries


def _bulk(bench, dataset):
    yield "export", tagsense("export", bench.folder / "out.parquet", "-d", dataset).seconds
    if dataset == "large":  # the rest each cost about one more build
        return
    yield "evaluate", tagsense("evaluate", "-d", dataset).seconds
    more = bench.folder / "more.csv"
    more.write_text("user,item,tag\nlate,late,late\n")
    yield "append a row", tagsense("import", more, "--name", dataset, "--append").seconds
    yield "diff", tagsense("diff", "-d", dataset).seconds
    yield "forget", tagsense("forget", "--user", "late", "--yes", "-d", dataset).seconds
