"""From the name of something liked, such as "San Francisco Giants", to tags."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby

from tagsense.core.text import normalise_tag

_MOST_WORDS, _LONGEST_PHRASE = 24, 4
# Scripts that put no spaces between words: Thai, Lao, Myanmar, Khmer, kana and Han.
_UNSPACED = re.compile("([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+)")
_LONGEST_UNSPACED = 10
_FILLERS = frozenset(
    ["a", "an", "and", "at", "by", "for", "in", "of", "on", "s", "the", "to", "with"]
)


def keywords(like: str) -> list[str]:
    """Every word and run of words, joined as Flickr joins them."""
    words = _words(like)
    return list(dict.fromkeys("".join(words[start:stop]) for start, stop in _phrases(words)))


def match_like(like: str, find_tag: Callable[[str], int | None]) -> list[int]:
    """The tags that the like's phrases spell. A word inside a longer match does not count alone."""
    words, found = _words(like), [find_tag(like[:256])]
    covered: set[int] = set()
    for start, stop in _phrases(words):
        if stop - start == 1 and start in covered:
            continue
        spellings = {joint.join(words[start:stop]) for joint in ("", " ", "-", "_", ".")}
        spellings |= {_unaccented(spelling) for spelling in spellings}
        if tags := [tag for tag in map(find_tag, spellings) if tag is not None]:
            found += tags
            covered.update(range(start, stop))
        elif stop - start == 1 and _UNSPACED.match(words[start]):
            found += map(find_tag, _pieces(words[start]))
    return sorted({tag for tag in found if tag is not None})


def _words(like: str) -> list[str]:
    def inside(character: str) -> bool:
        # Vowel signs are marks, which `\w` would take for the end of a word. `c++` is one too.
        return unicodedata.category(character)[0] in "LMN" or character in "+#"

    runs = ("".join(run) for wordy, run in groupby(normalise_tag(like[:256]), inside) if wordy)
    return [word for run in runs for word in _UNSPACED.split(run.lstrip("#")) if word][:_MOST_WORDS]


def _phrases(words: list[str]) -> Iterator[tuple[int, int]]:
    """Longest first."""
    for length in range(_LONGEST_PHRASE, 0, -1):
        for start in range(len(words) - length + 1):
            if not _FILLERS.issuperset(words[start : start + length]):
                yield start, start + length


def _pieces(run: str) -> Iterator[str]:
    for start in range(len(run)):
        yield from (
            run[start:stop]
            for stop in range(start + 2, min(start + _LONGEST_UNSPACED, len(run)) + 1)
        )


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
