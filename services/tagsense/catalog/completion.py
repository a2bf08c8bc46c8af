"""Finds tags, users and items by any part of their names."""

import numpy as np

from tagsense.core.folksonomy import Folksonomy
from tagsense.core.text import normalise_tag
from tagsense.v1 import catalog_pb2 as pb

# Enough matches to rank well, and few enough to find between two keystrokes.
_MOST_MATCHES = 5000


def complete(folksonomy: Folksonomy, kind: int, text: str, limit: int) -> list[pb.Completion]:
    """An exact match, then those that start with `text`, then the rest; most used first in each."""
    names, rows = {
        pb.KIND_USER: (folksonomy.users, folksonomy.user_tags),
        pb.KIND_ITEM: (folksonomy.items, folksonomy.item_tags),
    }.get(kind, (folksonomy.tags, folksonomy.tag_items))  # type: ignore[call-overload]
    text = normalise_tag(text) if names is folksonomy.tags else text.strip()
    leading = names.starting_with(text)
    sizes = np.diff(rows.starts[leading.start : leading.stop + 1])
    found = (leading.start + np.argsort(-sizes, kind="stable")[:limit]).tolist()
    if (exact := names.find(text)) is not None:
        found.insert(0, exact)
    if len(found) <= limit and text:
        others = names.containing(text, _MOST_MATCHES)
        if kind == pb.KIND_ITEM:
            others = np.union1d(others, folksonomy.titles.containing(text, _MOST_MATCHES))
        sizes = rows.starts[others + 1] - rows.starts[others]
        found += others[np.argsort(-sizes, kind="stable")[: 2 * limit]].tolist()
    return [
        pb.Completion(
            name=names[number],
            title=folksonomy.titles[number] if kind == pb.KIND_ITEM else "",
            size=rows.starts[number + 1] - rows.starts[number],
        )
        for number in list(dict.fromkeys(found))[:limit]
    ]
