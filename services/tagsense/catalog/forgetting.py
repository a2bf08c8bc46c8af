"""Works out what is left of a dataset without one user or item."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from tagsense.catalog.drafts import Assignments, Draft, from_tables, to_tables
from tagsense.catalog.purging import Purge, digest
from tagsense.core import limits
from tagsense.core.errors import (
    DataLossError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    not_found,
)
from tagsense.core.names import Names
from tagsense.core.store import Store
from tagsense.core.tables import Tables
from tagsense.core.version import Version
from tagsense.v1 import catalog_pb2 as pb


class Plan(NamedTuple):
    tables: Tables
    forgotten: pb.Forgotten
    purge: Purge


def plan(store: Store, current: Version, request: pb.Forget) -> Plan:
    kind, name = _subject(request)
    old = Tables.read(current)
    rest, gone = _without(old, kind, name)
    if not rest.assignments.height:
        raise FailedPreconditionError(
            f"Nothing would be left of dataset {current.dataset!r} without {kind} {name!r}. "
            f"Run: tagsense remove {current.dataset}"
        )
    subject = digest(kind, name)
    known = _names(current, kind).find(name) is not None or (
        kind == "item" and any(name in (d.item, *d.anchors) for d in current.log.decisions)
    )
    for version in _versions(store, current.dataset):
        if (unfinished := Purge.owed_by(version)) and unfinished.subject == subject:
            known, gone = True, gone | unfinished.gone
        with suppress(DataLossError):
            if version.id != current.id and _names(version, kind).find(name) is not None:
                known, gone = True, gone | _without(Tables.read(version), kind, name)[1]
    if not known:
        raise not_found(kind, name, _names(current, kind).around(name))
    new = to_tables(rest)
    counts = {
        table: len(getattr(old, table)) - len(getattr(new, table))
        for table in ("assignments", "items", "tags", "friendships", "likes")
    }
    return Plan(new, pb.Forgotten(**counts), Purge(subject, gone | {subject}))


def _subject(request: pb.Forget) -> tuple[str, str]:
    user, item = request.user.strip(), request.item.strip()
    if bool(user) == bool(item):
        raise InvalidArgumentError("Name either a user or an item to forget.")
    limits.check("The length of the name", len(user or item), limits.NAME_LENGTH)
    return ("user", user) if user else ("item", item)


def _names(version: Version, kind: str) -> Names:
    return version.folksonomy.users if kind == "user" else version.folksonomy.items


def _versions(store: Store, dataset: str) -> Iterator[Version]:
    for version in store.versions(dataset):
        with suppress(DataLossError, NotFoundError):  # the purge deletes it all the same
            yield store.open(dataset, version)


def _without(tables: Tables, kind: str, name: str) -> tuple[Draft, set[str]]:
    """The rows that stay, and the digests of the items and tags that only the others had."""
    before = from_tables(tables)
    column = getattr(before.assignments, kind)
    theirs = column.rows_where(column.texts == name)
    going, staying = before.assignments.where(theirs), before.assignments.where(~theirs)
    their_items, other_items = going.item.in_use().drop_nulls(), staying.item.in_use()
    items = {*their_items} - {*other_items.filter(other_items.is_in(their_items.implode()))}
    tags = _tags(going, before.aliases) - _tags(staying, before.aliases)
    aliases = before.aliases.filter(~pl.any_horizontal(pl.all().is_in(list(tags))))
    rest = before._replace(assignments=staying, aliases=aliases)
    if kind == "user":
        rest = rest._replace(
            friendships=rest.friendships.filter(pl.all_horizontal(pl.all() != name)),
            likes=rest.likes.filter(pl.col("user") != name),
        )
    return rest, {digest("item", item) for item in items} | {digest("tag", tag) for tag in tags}


def _tags(rows: Assignments, aliases: pl.DataFrame) -> set[str]:
    """Both as they were written and as aliases merge them."""
    written = rows.tag.in_use().drop_nulls()
    return {*written, *written.replace(aliases["alias"], aliases["tag"])}
