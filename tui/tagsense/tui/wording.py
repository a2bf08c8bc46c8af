"""Wording that the command line and the TUI share."""

import re
from collections.abc import Sequence
from pathlib import Path

from tagsense.v1.common_pb2 import Item, WeightedTag
from tagsense.v1.contextualisation_pb2 import (
    EVIDENCE_BOTH,
    EVIDENCE_FRIENDS,
    EVIDENCE_OWN,
    ResolveResponse,
)
from tagsense.v1.status_pb2 import GetStatusResponse

# Control characters, line separators, and the marks that reorder the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spells out what a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def name_for(path: Path) -> str:
    """A dataset name that suits a file."""
    return "-".join(re.findall(r"\w+", path.absolute().name.split(".")[0]))[:60] or "tags"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(fraction: float) -> str:
    return "<1%" if 0 < fraction < 0.005 else f"{fraction:.0%}"


def tag_list(tags: Sequence[WeightedTag], most: int = 8, weights: bool = False) -> str:
    names = [f"{t.tag} {t.weight:.2f}" if weights else t.tag for t in tags[:most]]
    return ", ".join(names) + (", …" if len(tags) > most else "")


def cache_summary(status: GetStatusResponse) -> str:
    asked = status.cache_hits + status.cache_misses
    rate = (
        f"{percent(status.cache_hits / asked)} of {counted(asked, 'look-up')}"
        if asked
        else "none yet"
    )
    return f"Redis is {status.redis}. Cache hits: {rate}."


def decided_by(reply: ResolveResponse) -> str:
    friends = counted(reply.friends, "friend")
    return {
        EVIDENCE_OWN: "Decided by the profile's own tags and likes.",
        EVIDENCE_FRIENDS: f"Decided by {friends}.",
        EVIDENCE_BOTH: f"Decided by the user's own tags and likes, and by {friends}.",
    }.get(
        reply.decided_by, "There is no evidence about this tag, so its most common sense is first."
    )


def is_address(item: Item) -> bool:
    return item.id.startswith(("https://", "http://"))


def item_name(item: Item) -> str:
    """The title, and the address too where there is one to follow."""
    return f"{item.title} <{item.id}>" if item.title and is_address(item) else item.title or item.id
