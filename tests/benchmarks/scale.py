"""Thirty million assignments against three million: time, memory, accuracy and queries."""

from pathlib import Path
from statistics import mean, median

from tagsense.client import connect
from tagsense.core import kernels
from tests.benchmarks._generating import generate
from tests.benchmarks.harness import Result, call, tagsense
from tests.servers import Server


def run(bench):
    kernels.always_compile()
    client, timings, scores = connect(home=bench.home), {}, {}
    client.prepare_demo()
    # A tenth runs on both sides of the large one, as a machine's speed drifts over minutes.
    for name, fraction in [("tenth", 0.1), ("large", 1), ("again", 0.1)]:
        path, gold = bench.folder / f"{name}.csv", bench.folder / "gold.csv"
        generate(path, gold, fraction)
        timings[name] = tagsense("import", path, "--name", name)
        path.unlink()
        if name != "again":
            scores[name] = client.evaluate(dataset=name, gold=gold).results[0].accuracy
    large, size = timings["large"], client.stats(dataset="large").dataset
    note = f"{size.assignments:,} assignments, {size.tags:,} tags, {size.items:,} items"
    yield Result("Import and build, large", large.seconds, "s", at_most=600, note=note)
    yield Result("Its peak memory", large.peak_mb, "MB", at_most=8000)
    tenths = [timings[name].seconds for name in ("tenth", "again")]
    note = f"The mean of {tenths[0]:.1f} s before it and {tenths[1]:.1f} s after"
    yield Result("Against a tenth", large.seconds, "s", peer=mean(tenths), at_most=13, note=note)
    whole = [f"{scores[name].controls_whole:.0%}" for name in ("large", "tenth")]
    note = f"Controls left whole: {' and '.join(whole)}"
    yield Result(
        "ARI of planted tags, against a tenth",
        scores["large"].ari,
        "",
        peer=scores["tenth"].ari,
        at_least=0.99,
        note=note,
    )
    yield from _queries(client)
    yield _sharing(bench.home)


def _queries(client):
    def timed(dataset, query):
        tags = [tag.tag for tag in client.ambiguous(dataset=dataset, limit=10).tags]
        profiles = {
            tag: [n.tag for n in client.similar(tag, dataset=dataset).neighbours[:3]]
            for tag in tags
        }
        times = [call(query, tag, dataset, profiles[tag]).seconds for tag in tags * 50]
        return median(times[len(tags) :]) * 1e6

    queries = {
        "similar": lambda tag, dataset, _: client.similar(tag, dataset=dataset),
        "senses": lambda tag, dataset, _: client.senses(tag, dataset=dataset),
        "resolve": lambda tag, dataset, profile: client.resolve(
            tag, dataset=dataset, profile=profile
        ),
    }
    for name, query in queries.items():
        large, demo = (timed(dataset, query) for dataset in ("large", "demo"))
        yield Result(f"Warm `{name}`, large against the demo", large, "µs", peer=demo, at_most=2)


def _sharing(home):
    """A page of the store that a replica had copied would count as anonymous."""
    with Server(home) as server, server.wait().connect() as client:
        client.contextualise(dataset="large", item="i0")
        maps = Path(f"/proc/{server.process.pid}/smaps").read_text().splitlines()
    totals, in_store = {"Rss:": 0, "Anonymous:": 0}, False
    for line in maps:
        field, value, *_ = line.split()
        if not field.endswith(":"):
            in_store = str(home) in line
        elif in_store and field in totals:
            totals[field] += int(value) / 1000
    note = f"It shares {totals['Rss:']:,.0f} MB of them"
    return Result(
        "A replica's own copies of mapped data", totals["Anonymous:"], "MB", at_most=0, note=note
    )
