"""What `breadth` times: each command line, beside the client's call that does the same."""

from typing import NamedTuple


class Subject(NamedTuple):
    dataset: str
    tag: str
    senses: list
    user: str


def subject(client, dataset):
    """The most used of the clearest ambiguous tags, and the hundredth largest user, if any."""
    clearest = client.ambiguous(dataset=dataset, limit=20).tags
    tag = max(clearest, key=lambda found: found.items).tag
    users = client.complete("", dataset=dataset, kind="user", limit=100).completions
    senses = client.senses(tag, dataset=dataset).senses
    return Subject(dataset, tag, senses, users[-1].name if users else "")


def queries(about, folder):
    dataset, tag, (sense, second, *_), user = about
    other, item = sense.tags[0].tag, sense.examples[0].id
    many = [each.tag for each in sense.tags[:10]]
    where, counts = {"dataset": dataset}, folder / "counts.csv"
    counting = {"provider": "dataset", **where}
    lines = (f"wikipedia,wiki,tag{n},,{n},2027-01-01T00:00:00Z\n" for n in range(1000))
    counts.write_text("provider,source,a,b,pages,counted_at\n" + "".join(lines))

    def asking(command, ask):
        return [f"{command} -d {dataset}"] if command else [], ask

    def deciding(command, decide):
        lines = [f"{command} -d {dataset}", f"undo -d {dataset}"]
        return lines, lambda c: c.undo(decide(c).id, **where)

    rows = {
        "datasets": (["datasets"], lambda c: c.datasets()),
        "status": (["status"], lambda c: c.status()),
        "stats": asking("stats", lambda c: c.stats(**where)),
        "complete": asking("", lambda c: c.complete(tag[1:3], **where)),
        "similar": asking(f"similar {tag}", lambda c: c.similar(tag, **where)),
        "senses": asking(f"senses {tag}", lambda c: c.senses(tag, **where)),
        "senses, ctag": asking(
            f"senses {tag} --method ctag", lambda c: c.senses(tag, **where, method="ctag")
        ),
        "graph": asking(f"graph {tag}", lambda c: c.graph(tag, **where)),
        "ambiguous": asking("ambiguous", lambda c: c.ambiguous(**where, limit=50)),
        "synonyms": asking("synonyms", lambda c: c.synonyms(**where, limit=50)),
        "resolve, typed": asking(
            f"resolve {tag} --profile {other}", lambda c: c.resolve(tag, **where, profile=[other])
        ),
        "resolve 100": asking(
            "", lambda c: c.resolve_many([(tag, {"profile": [x]}) for x in many * 10], **where)
        ),
        "contextualise, item": asking(
            f"contextualise --item {item}", lambda c: c.contextualise(**where, item=item)
        ),
        "search": asking(
            f"search {tag} --profile {other}", lambda c: c.search(tag, **where, profile=[other])
        ),
        "tagged items": asking("", lambda c: c.tagged_items(tag, **where, page_size=200)),
        "distance": asking(
            f"distance {tag} {other} --provider dataset",
            lambda c: c.distance(tag, other, **counting),
        ),
        "distance, 10 tags": asking(
            f"distance {' '.join(many)} --provider dataset", lambda c: c.distances(many, **counting)
        ),
        "correlate": asking("correlate --provider dataset", lambda c: c.correlate(**counting)),
        "import 1,000 counts": ([f"counts import {counts}"], lambda c: c.import_counts(counts)),
        "export them": ([f"counts export {counts}"], lambda c: c.export_counts(counts)),
        "decisions": asking("decisions", lambda c: c.decisions(**where)),
        "rename and undo": deciding(
            f"rename {tag} {sense.id} x", lambda c: c.rename(tag, sense.id, "x", **where)
        ),
        "merge and undo": deciding(
            f"merge {tag} {second.id} {sense.id}",
            lambda c: c.merge(tag, second.id, sense.id, **where),
        ),
        "pin and undo": deciding(
            f"pin {tag} {item} {second.id}", lambda c: c.pin(tag, item, second.id, **where)
        ),
        "accept and undo": deciding(
            f"accept {tag} {other}", lambda c: c.accept(tag, [other], **where)
        ),
    }
    if contexts := [context.id for each in about.senses for context in each.contexts]:
        rows["promote and undo"] = deciding(
            f"promote {tag} {contexts[0]}", lambda c: c.promote(tag, contexts[0], **where)
        )
    if user:
        rows["resolve, user"] = asking(
            f"resolve {tag} --user {user}", lambda c: c.resolve(tag, **where, user=user)
        )
        rows["recommend"] = asking(
            f"recommend --user {user}", lambda c: c.recommend(**where, user=user)
        )
    return rows


def jobs(about, source, folder):
    """They run in order, on a copy imported from `source`; with none, on the dataset itself."""
    name = "copy" if source else about.dataset
    where, out, more = {"dataset": name}, folder / "out.parquet", folder / "more.csv"
    more.write_text("user,item,tag\nlate,late,late\n")
    rows = {
        "import": (f"import {source} --name {name}", lambda c: c.import_file(source, name=name)),
        "export": (f"export {out} -d {name}", lambda c: c.export(out, **where)),
        "evaluate": (f"evaluate -d {name}", lambda c: c.evaluate(**where)),
        "evaluate recommendation": (
            f"evaluate --task recommendation -d {name}",
            lambda c: c.evaluate_recommendation(**where),
        ),
        "append a row": (
            f"import {more} --name {name} --append",
            lambda c: c.import_file(more, name=name, append=True),
        ),
        "diff": (f"diff -d {name}", lambda c: c.diff(**where)),
        "forget": (f"forget --user late --yes -d {name}", lambda c: c.forget(**where, user="late")),
        "build ctag": (f"build --method ctag -d {name}", lambda c: c.build(**where, method="ctag")),
        "remove": (f"remove {name} --yes", lambda c: c.remove(name)),
    }
    if not source:
        del rows["import"]
    if not (source and about.user):  # it needs items that several users have tagged
        del rows["evaluate recommendation"]
    return rows
