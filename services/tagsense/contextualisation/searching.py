"""Ranks a tag's items by the sense that a profile means."""

from typing import NamedTuple

import numpy as np

from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.reviewing import describe_items, find_sense
from tagsense.core.arrays import Array
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1 import contextualisation_pb2 as pb


class Hits(NamedTuple):
    resolver: Resolver
    tag: int
    items: Array  # best first
    scores: Array


def describe_page(hits: list[Hits], rows: slice) -> tuple[list[pb.TaggedItem], int]:
    """A page of the items of a tag and its synonyms, each once; and how many there are in all."""
    items = np.concatenate([h.items for h in hits])
    scores = np.concatenate([h.scores for h in hits])
    sources = np.repeat(np.arange(len(hits)), [len(h.items) for h in hits])
    order = np.arange(len(items))
    if len(hits) > 1:
        order = np.argsort(-scores, kind="stable")
        order = order[np.sort(np.unique(items[order], return_index=True)[1])]
    shown, described = order[rows], dict[int, pb.TaggedItem]()
    for source, (resolver, tag, _, _) in enumerate(hits):
        own = shown[sources[shown] == source]
        described |= zip(own.tolist(), describe_items(resolver, tag, items[own]), strict=True)
    for place, entry in described.items():
        entry.score = scores[place]
    return [described[place] for place in shown.tolist()], len(order)


def split_query(folksonomy: Folksonomy, query: str) -> tuple[str, str]:
    """`sf|fiction` is a tag and a sense, unless the whole of it is a tag."""
    if folksonomy.find_tag(query) is None:
        for place in (place for place, character in enumerate(query) if character == "|"):
            if folksonomy.find_tag(query[:place]) is not None:
                return query[:place], query[place + 1 :]
        return query.partition("|")[::2]
    return query, ""


def rank_items(
    resolver: Resolver, tag: int, sense: str, resolved: pb.ResolveResponse
) -> tuple[Array, Array]:
    """The items, best first, each with the chance that it has the sense that is meant.

    With no evidence the order is the plain one: the items given the tag most often come first.
    """
    items, uses, confidences = resolver.tagged(tag)
    wanted = np.zeros(confidences.shape[1])
    if sense:
        position = find_sense(resolver, tag, sense)
        wanted[position] = 1
        kept = resolver.best_for_tagged(tag) == position
        items, uses, confidences = items[kept], uses[kept], confidences[kept]
    elif not resolved.no_evidence and len(wanted) > 1:
        positions = {sense_id: place for place, (sense_id, _) in enumerate(resolver.names(tag))}
        for match in resolved.matches:
            if match.score > 0 and not match.unclassified:
                wanted[positions[match.sense.id]] = match.score
        wanted /= wanted.sum() or 1
    scores = confidences @ wanted
    order = np.lexsort((-uses, -scores))
    return items[order], scores[order]
