"""The built-in synthetic dataset, generated from `demo_topics.toml`.

It must be the same everywhere. So chance comes only from `Random.random`, the one stream that
Python guarantees, nothing iterates over a set, and weights need no more than division.
"""

import re
import tomllib
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple, TypeVar

import polars as pl

from tagsense.catalog.collection import Collection, table_of

SEED = 2011
NOTE = "The demo dataset is synthetic: its users, items, tags, friends and likes are generated."

# The chance that a tagger uses the first tag of a list. Later tags get less.
SUBJECT_TAG_CHANCE = 0.75
TOPIC_TAG_CHANCE = 0.6
CONTEXT_TAG_CHANCE = 0.42
GENERIC_TAG_CHANCE = 0.05
# Noise, per user and item.
STRAY_CHANCE = 0.02
TYPO_CHANCE = 0.03
SYNONYM_USER_CHANCE = 0.4
UNRELATED_FRIEND_CHANCE = 0.15
LIKE_CHANCE = 0.6
MOST_TAGGERS = 12
FRIENDS_SOUGHT = 3

# The documentation's examples rely on these users.
SCIENCE_FICTION, SAN_FRANCISCO = "science-fiction", "san-francisco"
EXAMPLE_INTERESTS = {"ana": [SCIENCE_FICTION, "astronomy"], "ben": [SAN_FRANCISCO, "food"]}
NEWCOMER = "newcomer"

T = TypeVar("T")
Table = dict[str, Any]


class Dice(Random):
    """Draws that use `random()` alone, as `choice` and `sample` may change between versions."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def pick_distinct(self, options: Sequence[T], weights: Iterable[float], count: int) -> list[T]:
        bounds = list(accumulate(weights))
        picked: dict[int, T] = {}
        while len(picked) < min(count, len(options)):
            index = bisect(bounds, self.random() * bounds[-1], hi=len(bounds) - 1)
            picked[index] = options[index]
        return list(picked.values())


@dataclass
class User:
    name: str
    interests: list[str]  # Topics, the main one first.
    activity: float
    writes_synonyms: bool


@dataclass
class Item:
    id: str
    title: str
    topic: str
    tag_chances: list[tuple[str, float]]


class Assignment(NamedTuple):
    user: str
    item: str
    tag: str


def generate() -> Collection:
    """The demo dataset."""
    return _generate(_read_table())[0]


def true_senses() -> pl.DataFrame:
    """Columns `item`, `tag` and `sense` (the item's topic), for each use of an ambiguous tag."""
    table = _read_table()
    collection, items = _generate(table)
    return (
        collection.assignments.filter(pl.col("tag").is_in(table["ambiguous"].split()))
        .select("item", "tag")
        .unique(maintain_order=True)
        .with_columns(sense=pl.col("item").replace_strict({item.id: item.topic for item in items}))
    )


def _read_table() -> Table:
    return tomllib.loads(files("tagsense.catalog").joinpath("demo_topics.toml").read_text("utf-8"))


def _generate(table: Table) -> tuple[Collection, list[Item]]:
    dice = Dice(SEED)
    users = list(_users(table, dice))
    items = [item for topic in table["topics"] for item in _items(table, topic, dice)]
    assignments = [*_assignments(table, users, items, dice), *_newcomer_assignments(items)]
    collection = Collection(
        assignments=table_of("assignments", assignments),
        friendships=table_of("friendships", _friendships(users, dice)),
        likes=table_of("likes", _likes(table, users, dice)),
        titles=table_of("titles", ((item.id, item.title) for item in items)),
        rows_read=len(assignments),
        notes=[NOTE],
    )
    return collection, items


def _users(table: Table, dice: Dice) -> Iterator[User]:
    topics = list(table["topics"])
    sizes = [topic["items"] for topic in table["topics"].values()]
    for name in table["users"].split():
        if name in EXAMPLE_INTERESTS:
            yield User(name, EXAMPLE_INTERESTS[name], activity=3, writes_synonyms=False)
        else:
            yield User(
                name,
                interests=dice.pick_distinct(topics, sizes, dice.pick([1, 2, 2, 3])),
                activity=1 / (0.2 + dice.random()),
                writes_synonyms=dice.chance(SYNONYM_USER_CHANCE),
            )


def _items(table: Table, topic_name: str, dice: Dice) -> list[Item]:
    topic = table["topics"][topic_name]
    candidates = []
    for context in topic["contexts"].values():
        for line in context["subjects"]:
            subject, subject_tags = line.split(" | ")
            tag_chances = [
                *_falling_chances(subject_tags, SUBJECT_TAG_CHANCE),
                *_falling_chances(topic["tags"], TOPIC_TAG_CHANCE),
                *_falling_chances(context["tags"], CONTEXT_TAG_CHANCE),
                *_falling_chances(table["generic"], GENERIC_TAG_CHANCE),
            ]
            for pattern in topic["titles"] + table["titles"]:
                title = _title(pattern, subject)
                candidates.append(Item(_slug(title), title, topic_name, tag_chances))
    return sorted(candidates, key=lambda _: dice.random())[: topic["items"]]


def _falling_chances(tags: str, first: float) -> list[tuple[str, float]]:
    """Zipf's law, softened so that a list's second and third tags are still common."""
    return [(tag, first * 2 / (2 + rank)) for rank, tag in enumerate(tags.split())]


def _title(pattern: str, subject: str) -> str:
    title = pattern.format(subject)
    # Names such as iTunes keep their case.
    return title[0].upper() + title[1:] if title.split()[0].islower() else title


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower().replace("'", "")))


def _assignments(
    table: Table, users: list[User], items: list[Item], dice: Dice
) -> Iterator[Assignment]:
    vocabulary = {tag for item in items for tag, _ in item.tag_chances}
    # An ambiguous tag never strays, so that its item's topic is always its sense.
    strays = sorted(vocabulary - set(table["ambiguous"].split()))
    spellings = vocabulary | set(table["synonyms"].values())
    for user, item in _posts(users, items, dice):
        tags = [tag for tag, chance in item.tag_chances if dice.chance(chance)]
        tags = tags or [item.tag_chances[0][0]]
        if dice.chance(STRAY_CHANCE):
            tags.append(dice.pick(strays))
        if user.writes_synonyms:
            tags = [table["synonyms"].get(tag, tag) for tag in tags]
        if dice.chance(TYPO_CHANCE) and (typo := _typo(tags[-1], dice)) not in spellings:
            spellings.add(typo)
            tags[-1] = typo
        for tag in dict.fromkeys(tags):
            yield Assignment(user.name, item.id, tag)


def _posts(users: list[User], items: list[Item], dice: Dice) -> Iterator[tuple[User, Item]]:
    """Who tags what: most items get one tagger, and a few get many."""
    fans: dict[str, list[User]] = {}
    keenness: dict[str, list[float]] = {}
    for user in users:
        for rank, topic in enumerate(user.interests, start=1):
            fans.setdefault(topic, []).append(user)
            keenness.setdefault(topic, []).append(user.activity / rank)
    for item in items:
        taggers = int(1 / (1 / MOST_TAGGERS + dice.random() * (1 - 1 / MOST_TAGGERS)))
        for user in dice.pick_distinct(fans[item.topic], keenness[item.topic], taggers):
            yield user, item


def _typo(tag: str, dice: Dice) -> str:
    """The tag with two adjacent letters swapped."""
    at = dice.pick(range(len(tag) - 1))
    return tag[:at] + tag[at + 1] + tag[at] + tag[at + 2 :]


def _newcomer_assignments(items: list[Item]) -> list[Assignment]:
    """Tags that say nothing of which `sf` is meant, so that only friends can tell."""
    first = {item.topic: item.id for item in reversed(items)}
    return [
        Assignment(NEWCOMER, first[SAN_FRANCISCO], "sf"),
        Assignment(NEWCOMER, first["food"], "toread"),
        Assignment(NEWCOMER, first["buildings"], "cool"),
    ]


def _friendships(users: list[User], dice: Dice) -> list[tuple[str, str]]:
    """Each friendship in both directions."""
    pairs = []
    for user in users:
        others = [other for other in users if other is not user]
        like_minded = [other for other in others if user.interests[0] in other.interests]
        for _ in range(FRIENDS_SOUGHT):
            circle = others if dice.chance(UNRELATED_FRIEND_CHANCE) else like_minded
            pairs.append((user.name, dice.pick(circle).name))
    # The examples' friends are not left to chance.
    pairs = [pair for pair in pairs if EXAMPLE_INTERESTS.keys().isdisjoint(pair)]
    readers = _devotees(users, SCIENCE_FICTION, but_not=SAN_FRANCISCO)
    residents = _devotees(users, SAN_FRANCISCO, but_not=SCIENCE_FICTION)
    for name, friends in [("ana", readers), ("ben", residents), (NEWCOMER, residents)]:
        pairs += [(name, friend) for friend in friends[:6] if friend != name]
    return sorted({*pairs, *((friend, name) for name, friend in pairs)})


def _devotees(users: list[User], topic: str, but_not: str) -> list[str]:
    return [u.name for u in users if u.interests[0] == topic and but_not not in u.interests]


def _likes(table: Table, users: list[User], dice: Dice) -> Iterator[tuple[str, str]]:
    for user in users:
        for rank, topic in enumerate(user.interests, start=1):
            best_known, *pages = table["topics"][topic]["likes"]
            yield user.name, best_known
            yield from ((user.name, page) for page in pages if dice.chance(LIKE_CHANCE / rank))
