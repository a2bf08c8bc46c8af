"""Other names for a tag. Their assignments become the tag's, and the rows as written are kept."""

import polars as pl

from tagsense.catalog.collection import table_of
from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.text import normalise_tag


def combine(new: pl.DataFrame, old: pl.DataFrame | None) -> pl.DataFrame:
    """Each alias with its final tag. New rows override old ones."""
    targets = dict(old.select("alias", "tag").rows()) if old is not None else {}
    given: dict[str, str] = {}
    for tag, alias in new.rows():
        tag, alias = normalise_tag(tag), normalise_tag(alias)
        limits.check(f"The length of tag {tag[:40]!r}", len(tag), limits.TAG_LENGTH)
        if tag and alias and given.setdefault(alias, tag) != tag:
            one, other = sorted((given[alias], tag))
            raise InvalidArgumentError(f"{alias!r} is an alias of both {one!r} and {other!r}.")
    # Naming a tag as the head of a group takes it out of an earlier one.
    heads = set(given.values())
    targets = {alias: tag for alias, tag in targets.items() if alias not in heads} | given
    # A tag given as its own alias ends an earlier one.
    targets = {alias: tag for alias, tag in targets.items() if alias != tag}
    return table_of("aliases", ((_final(alias, targets), alias) for alias in sorted(targets)))


def _final(alias: str, targets: dict[str, str]) -> str:
    tag, seen = alias, set()
    while tag in targets:
        if tag in seen:
            raise InvalidArgumentError(f"The aliases of {tag!r} go round in a circle.")
        seen.add(tag)
        tag = targets[tag]
    targets.update(dict.fromkeys(seen, tag))  # so that a long chain is walked only once
    return tag
