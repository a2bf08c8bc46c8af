"""From the name of something liked, such as "San Francisco Giants", to tags."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby

from tagsense.core.limits import TAG_LENGTH
from tagsense.core.text import normalise_tag

FindTag = Callable[[str], int | None]

_MOST_WORDS, _LONGEST_PHRASE, _LONGEST_UNSPACED = 24, 4, 12
_JOINTS = ("", " ", "-", "_", ".")
_KATAKANA = re.compile("[\u30a1-\u30ff]+")
# Scripts that put no spaces between words: katakana; Thai, Lao, Myanmar, Khmer, hiragana and Han.
_UNSPACED = re.compile(
    f"({_KATAKANA.pattern}"
    "|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u309f\u3400-\u9fff]+)"
)
# Says nothing alone: a number, a letter, a Japanese particle, or a common little word.
_FILLER = re.compile(
    r"\d+|[^\u3400-\u9fff\uac00-\ud7a3]|[\u3040-\u309f]{2}"
    "|an|and|at|by|for|from|in|is|it|my|of|official|on|the|to|we|with|you"
    "|das|de|del|der|des|du|el|et|le|les|und|von|для|на|по|और|का|की|के|में"
)
# Only on Latin and Greek letters: elsewhere a mark makes another letter, as in Cyrillic short i.
_ACCENTS = re.compile("(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def keywords(like: str) -> list[str]:
    """Every word and run of words, joined as Flickr joins them."""
    words = _words(like)
    return list(dict.fromkeys("".join(words[start:stop]) for start, stop in _phrases(words)))


def match_like(like: str, find_tag: FindTag) -> list[int]:
    """The tags that the like's words and phrases spell."""
    words = _words(like)
    matches = {
        (start, stop): tags
        for start, stop in _phrases(words)
        if (tags := _spelt(words[start:stop], find_tag))
    }
    found = [find_tag(like[:TAG_LENGTH])]
    found += (tag for (start, stop), tags in matches.items() if stop - start > 1 for tag in tags)
    # "San" is noise beside `sanfrancisco`. Only the shortest names hide their words, so that
    # `sanfranciscogiants` leaves "Giants".
    names = [
        set(range(start, stop))
        for start, stop in matches
        if sum(not _FILLER.fullmatch(word) for word in words[start:stop]) > 1
    ]
    hidden = {at for name in names if not any(other < name for other in names) for at in name}
    for at, word in enumerate(words):
        if at not in hidden:
            found += matches.get((at, at + 1)) or _inside(word, find_tag)
    return sorted({tag for tag in found if tag is not None})


def _words(like: str) -> list[str]:
    def wordy(character: str) -> bool:
        # `\w` would end a word at a vowel sign or a zero-width joiner, and cut `c++` short.
        return unicodedata.category(character)[0] in "LMN" or character in "+#\u200c\u200d"

    text = normalise_tag(like[:TAG_LENGTH]).replace("\ufe0f", "")  # a mark that follows emoji
    runs = ("".join(run) for is_word, run in groupby(text, wordy) if is_word)
    return [word for run in runs for word in _UNSPACED.split(run.lstrip("#")) if word][:_MOST_WORDS]


def _phrases(words: list[str]) -> Iterator[tuple[int, int]]:
    """Longest first. The whole name counts even if it is all fillers, as "R.E.M." is."""
    if words:
        yield 0, len(words)
    telling = [not _FILLER.fullmatch(word) for word in words]
    for length in range(min(_LONGEST_PHRASE, len(words) - 1), 0, -1):
        for start in range(len(words) - length + 1):
            if any(telling[start : start + length]):
                yield start, start + length


def _spelt(words: list[str], find_tag: FindTag) -> list[int]:
    spellings = {joint.join(words) for joint in _JOINTS}
    spellings |= {_unaccented(spelling) for spelling in spellings if not spelling.isascii()}
    return [tag for tag in map(find_tag, spellings) if tag is not None]


def _inside(run: str, find_tag: FindTag) -> list[int]:
    """The tags in text without spaces: from the left, longest first, and never overlapping."""
    found, start = [], 0
    while start < len(run) and _UNSPACED.match(run):
        for stop in range(min(start + _LONGEST_UNSPACED, len(run)), start + 1, -1):
            piece = run[start:stop]
            if not _FILLER.fullmatch(piece) and (tag := find_tag(piece)) is not None:
                found.append(tag)
                start = stop
                break
        else:
            # Katakana spells sounds, so a tag that leaves some over is there by chance.
            if _KATAKANA.match(run):
                return []
            start += 1
    return found


def _unaccented(text: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", plain)
