"""A tag's items with their senses, for a person to check."""

import numpy as np

from tagsense.contextualisation.resolving import Resolver
from tagsense.core.arrays import Array
from tagsense.core.errors import NotFoundError, not_found
from tagsense.core.text import normalise_tag
from tagsense.v1 import contextualisation_pb2 as pb

_TAGS_SHOWN = 12


def find_sense(resolver: Resolver, tag: int, name: str) -> int:
    """The position among the tag's senses of the one with this label or id, or else this tag."""
    folksonomy, table = resolver.folksonomy, resolver.build.of(tag).senses
    for position, names in enumerate(resolver.names(tag)):
        if normalise_tag(name) in map(normalise_tag, names):
            return position
    other = folksonomy.find_tag(name)
    members = table.members.take(np.array(table.senses_of(tag), int))
    if (weights := members._replace(values=members.values * (members.ids == other)).sums()).any():
        return int(weights.argmax())
    labels = ", ".join(label for _, label in resolver.names(tag)) or "none"
    error = not_found(f"sense of {folksonomy.tags[tag]!r} called", name, [])
    raise NotFoundError(f"{error} Its senses are: {labels}.")


def doubtful_first(resolver: Resolver, tag: int, sense: str) -> Array:
    """The tag's items, or those of one sense."""
    items, _, confidences = resolver.tagged(tag)
    best = resolver.best_for_tagged(tag)
    sureness = confidences[np.arange(len(items)), best] if confidences.size else best
    order = np.argsort(sureness, kind="stable")
    if sense:
        order = order[best[order] == find_sense(resolver, tag, sense)]
    return np.asarray(items[order])


def describe_items(resolver: Resolver, tag: int, items: Array) -> list[pb.TaggedItem]:
    folksonomy, answers = resolver.folksonomy, pb.BatchResolveResponse().tags
    profiles = resolver.item_profiles(items)
    owners = np.arange(len(items), dtype=np.int32)
    resolver.resolve_each(np.full(len(items), tag, np.int32), profiles, owners, True, answers)
    others = profiles.tags.where(profiles.tags.ids != tag).heaviest(_TAGS_SHOWN)
    return [
        pb.TaggedItem(
            item=folksonomy.item(item),
            resolved=answer,
            tags=folksonomy.tags.take(others.row(row)[0]),
        )
        for row, (item, answer) in enumerate(zip(items.tolist(), answers, strict=True))
    ]
