"""Suggests groups of tags that mean the same. docs/synonyms.md explains the method."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import TagSpace
from tagsense.core.version import Version
from tagsense.similarity.likeness import MANY_TAGS, Usage, directions
from tagsense.similarity.spelling import abbreviates, squeezed, stem
from tagsense.v1 import similarity_pb2 as pb

_NEAREST = 3  # a tag's synonyms are looked for among this many
_LEAST_SHARED = 3  # companions: with fewer, any two tags on one topic look the same
_NEARLY = 0.9  # of the best score, so that three names for a thing can all meet
_TELLING = 5  # with fewer uses, unlike usage is no evidence against a plural
_UNSPELT = 0.75
_LEAST_PLURAL, _LEAST_ABBREVIATION, _LEAST_USAGE = 0.2, 0.55, 0.6

Nearest = list[dict[int, float]]  # by position in `Usage.tags`: the scores of its nearest


class Link(NamedTuple):
    score: float
    reason: pb.SynonymReason
    one: int
    other: int


def suggest(version: Version) -> list[pb.SynonymGroup]:
    folksonomy, usage = version.folksonomy, Usage(version)
    words = [squeezed(tag) for tag in folksonomy.tags.all()]
    links = [*_variants(words, folksonomy, usage.space), *_stand_ins(words, usage)]
    return sorted(_groups(folksonomy, links), key=lambda g: (-g.score, -g.uses, g.tag))


def _variants(words: list[str], folksonomy: Folksonomy, space: TagSpace) -> Iterator[Link]:
    families, uses = defaultdict(list), folksonomy.uses
    for tag in np.argsort(-uses, kind="stable").tolist():
        families[stem(words[tag])].append(tag)
    for family in (family for family in families.values() if len(family) > 1):
        heads: dict[str, int] = {}
        for tag in family:
            # A respelling joins its most used form, and that joins the family's.
            head = heads.setdefault(words[tag], tag)
            if plural := head == tag:
                head = family[0]
            if head == tag:
                continue
            one, other = directions(space, np.array([head, tag]))
            alike = max(float(one @ other), 0.0)
            if len(words) < MANY_TAGS:
                alike = max(alike, _shared_companions(folksonomy, head, tag))
            known = uses[tag] >= _TELLING and one.any() and other.any()
            if not (plural and known and alike < _LEAST_PLURAL):
                # Two tags used once on the same item look alike, on next to no evidence.
                support = uses[tag] / (uses[tag] + _TELLING)
                yield Link((1 + alike * support) / 2, pb.SYNONYM_REASON_VARIANT, head, tag)


def _shared_companions(folksonomy: Folksonomy, *pair: int) -> float:
    items = (folksonomy.tag_items.row(tag)[0] for tag in pair)
    one, other = (set(folksonomy.item_tags.take(own).ids.tolist()) - set(pair) for own in items)
    return len(one & other) / max(len(one | other), 1)


def _stand_ins(words: list[str], usage: Usage) -> list[Link]:
    families = np.unique([stem(words[tag]) for tag in usage.tags], return_inverse=True)[1]
    alike: Nearest = []
    rivals: Nearest = []
    for rows, likeness, scores in usage.scores():
        apart = families[rows, None] != families  # or a tag's plural would hide its synonym
        alike += _nearest(likeness * apart)
        rivals += _nearest(scores * apart)
    # People do write a name beside its abbreviation, so there that is not held against them.
    return [*_abbreviations(words, usage, alike), *_same_usage(usage, rivals)]


def _abbreviations(words: list[str], usage: Usage, alike: Nearest) -> Iterator[Link]:
    tags, readings = usage.tags.tolist(), defaultdict(list)
    for one, nearest in enumerate(alike):
        for other, score in nearest.items():
            short, long = sorted((tags[one], tags[other]), key=lambda tag: len(words[tag]))
            spelt = abbreviates(words[short], words[long])
            if spelt and score >= _LEAST_ABBREVIATION and usage.shared(one, other) > 1:
                link = Link((1 + score) / 2, pb.SYNONYM_REASON_ABBREVIATION, short, long)
                readings[short].append(link)
    # Only the best, as a second reading would join two unlike things.
    yield from map(max, readings.values())


def _same_usage(usage: Usage, rivals: Nearest) -> Iterator[Link]:
    tags = usage.tags.tolist()
    for one, nearest in enumerate(rivals):
        for other, score in nearest.items():
            if (
                score >= _LEAST_USAGE
                and _stands_out(score, nearest)
                and _stands_out(score, rivals[other])
                and usage.shared(one, other) >= _LEAST_SHARED
                and usage.widespread(one, other)
            ):
                # Scaled to rank below a pair whose spelling agrees as well.
                yield Link(_UNSPELT * score, pb.SYNONYM_REASON_USAGE, tags[one], tags[other])


def _stands_out(score: float, rivals: dict[int, float]) -> bool:
    """Nearly a tag's best, and clear of the rest: a crowd of equals is a topic, not one thing."""
    return score >= _NEARLY * max(rivals.values()) and min(rivals.values()) <= _NEARLY * score


def _nearest(rows: Array) -> Nearest:
    """Each row's few highest values, by column. It overwrites them."""
    nearest: Nearest = [{} for _ in rows]
    for _ in range(min(_NEAREST, rows.shape[1])):
        for row, found, other in zip(rows, nearest, rows.argmax(axis=1).tolist(), strict=True):
            found[other], row[other] = float(row[other]), -1
    return nearest


def _groups(folksonomy: Folksonomy, links: list[Link]) -> Iterator[pb.SynonymGroup]:
    """Grows each group from its most used tag, by the strongest link first."""
    uses, touching = folksonomy.uses, defaultdict(list)
    for link in links:
        touching[link.one].append(link)
        touching[link.other].append(link._replace(one=link.other, other=link.one))
    placed = set()
    for head in sorted(touching, key=lambda tag: (-uses[tag], tag)):
        if head in placed:
            continue
        placed.add(head)
        members, frontier = [], sorted(touching[head])
        while frontier:
            score, reason, _, tag = frontier.pop()
            if tag not in placed:
                placed.add(tag)
                name = folksonomy.tags[tag]
                members.append(
                    pb.Synonym(tag=name, uses=int(uses[tag]), reason=reason, score=round(score, 3))
                )
                # A member is only as sure as the weakest link on the way to it.
                weakest = Link(score, reason, head, tag)
                frontier += [min(weakest, on)._replace(other=on.other) for on in touching[tag]]
                frontier.sort()
        mean = np.average([m.score for m in members], weights=[m.uses for m in members])
        yield pb.SynonymGroup(
            tag=folksonomy.tags[head], uses=int(uses[head]), members=members, score=round(mean, 3)
        )
