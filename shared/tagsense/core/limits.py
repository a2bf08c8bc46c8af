"""The stated limits. docs/limits.md lists them for users."""

from tagsense.core.errors import InvalidArgumentError

ROWS = 2_000_000_000
TAG_LENGTH = 256
NAME_LENGTH = 4096
TAGS_PER_ITEM = 20_000
NEIGHBOURS = 1000
NEIGHBOURS_PER_BATCH = 10_000
SENSES_BATCH = 50
T1 = 100
T2 = 20
PROFILE_TAGS = 10_000
QUESTIONS = 2000
TYPED_TAGS_PER_BATCH = 50_000
DECISIONS = 100_000
# Each page of a contextualised profile costs a pass over all of it, so these may be long.
PROFILE_PAGE_SIZE = 20_000
WEIGHT = 1e15
PAGE_SIZE = 1000
MATRIX_TAGS = 100
IMPORTED_COUNTS = 1_000_000
PAGES = 10**15


def check(name: str, value: int, most: int) -> None:
    if value > most:
        raise InvalidArgumentError(f"{name} is {value:,}, and the limit is {most:,}.")
