"""A dataset's assignments as mapped sparse matrices."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

import numpy as np

from tagsense.core import limits
from tagsense.core.arrays import Array, Rows, unflatten
from tagsense.core.errors import FailedPreconditionError, not_found
from tagsense.core.names import ExtendedNames, Names
from tagsense.core.text import normalise_tag
from tagsense.v1.common_pb2 import SPACE_USERS, Item, WeightedTag

# A tag with fewer assignments gets no senses and is nobody's neighbour.
MIN_USES = 2


class Folksonomy:
    """Tags, items and users are numbered in name order. Matrix values count assignments."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.tags = Names(arrays, "tags")
        self.items = Names(arrays, "items")
        self.titles = Names(arrays, "titles")
        self.users = Names(arrays, "users")
        self.aliases = Names(arrays, "aliases"), Names(arrays, "alias_tags")
        self.uses = arrays["uses"]
        self.tag_items = unflatten(Rows, arrays, "tag_items")
        self.item_tags = unflatten(Rows, arrays, "item_tags")
        self.tag_users = unflatten(Rows, arrays, "tag_users")
        self.user_tags = unflatten(Rows, arrays, "user_tags")
        self.item_users = unflatten(Rows, arrays, "item_users")
        self.user_likes = unflatten(Rows, arrays, "user_likes")  # as the tags that they match
        self.friends = unflatten(Rows, arrays, "friends")
        # The id of a tag as it was typed, or of the tag that it is an alias of, or None.
        self.find_tag = lru_cache(1 << 16)(partial(_find_tag, self.tags, *self.aliases))

    def __reduce__(self) -> tuple[type["Folksonomy"], tuple[Mapping[str, Array]]]:
        """It travels to a cluster's workers as its arrays."""
        return Folksonomy, (self._arrays,)

    def extended(self, tags: Iterable[str]) -> "Folksonomy":
        """A view that also knows these tags, for senses that come from outside the dataset."""
        view = object.__new__(Folksonomy)
        vars(view).update(vars(self))
        new = sorted({normalise_tag(tag) for tag in tags if self.find_tag(tag) is None} - {""})
        view.tags = ExtendedNames(self.tags, new)
        view.find_tag = lru_cache(None)(partial(_find_tag, view.tags, *self.aliases))
        starts = self.tag_items.starts
        view.tag_items = self.tag_items._replace(starts=np.pad(starts, (0, len(new)), "edge"))
        return view

    def matrices(self, space: int) -> tuple[Rows, Rows]:
        """Tags by items or by users, and the transpose."""
        if space != SPACE_USERS:
            return self.tag_items, self.item_tags
        if not len(self.tag_users.ids):
            raise FailedPreconditionError("This dataset's assignments have no users; use items.")
        return self.tag_users, self.user_tags

    def tag_id(self, tag: str) -> int:
        if (found := self.find_tag(tag)) is None:
            tag = normalise_tag(tag)
            popular = self.tags.take(np.argsort(-self.uses, kind="stable")[:20_000])
            raise not_found("tag", tag, {*popular, *self.tags.around(tag)})
        return found

    def item_id(self, item: str) -> int:
        return _id_of("item", item, self.items)

    def user_id(self, user: str) -> int:
        return _id_of("user", user, self.users)

    def item(self, item: int) -> Item:
        return Item(id=self.items[item], title=self.titles[item])

    def weighted_tags(self, ids: Array, weights: Array) -> list[WeightedTag]:
        return [
            WeightedTag(tag=tag, weight=weight)
            for tag, weight in zip(self.tags.take(ids), weights.tolist(), strict=True)
        ]


def _find_tag(tags: Names, aliases: Names, targets: Names, tag: str) -> int | None:
    # Refusing is what keeps such text out of the memo.
    limits.check("The length of a tag", len(tag), limits.NAME_LENGTH)
    alias = aliases.find(tag := normalise_tag(tag))
    return tags.find(tag if alias is None else targets[alias])


def _id_of(kind: str, name: str, names: Names) -> int:
    if (found := names.find(name.strip())) is None:
        raise not_found(kind, name, names.around(name))
    return found
