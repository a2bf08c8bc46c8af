"""What spelling alone says about two tags."""

import re
import unicodedata

# Other marks matter (c, c++, c#), and so do separators at the start (.net) or in a number (1.1).
_SEPARATORS = re.compile(r"(?<=[^\W\d])[\s_.\-/]+|(?<=\d)[\s_.\-/]+(?!\d)|[,;]+$")
# Only Latin letters lose their marks: in other scripts, a mark often makes another letter.
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_PLURALS = [
    (re.compile(r"(?<=\w\w)ies$"), "y"),
    (re.compile(r"(?<=\w\w)ie$"), "y"),  # so that movie meets movies
    (re.compile(r"(?<=\w\w)(ss|x|ch|sh)es?$"), r"\1"),
    (re.compile(r"(?<=\w\w[^\Ws\d])s$"), ""),
]


def squeezed(tag: str) -> str:
    """The tag without its accents and separators."""
    if tag.isascii() and tag.isalnum():
        return tag
    return _SEPARATORS.sub("", _ACCENTS.sub("", unicodedata.normalize("NFD", tag))) or tag


def stem(word: str) -> str:
    """What a squeezed tag shares with its English plural."""
    for ending, replacement in _PLURALS if word.endswith(("s", "e")) else ():
        if ending.search(word):
            return ending.sub(replacement, word)
    return word


def abbreviates(one: str, other: str) -> bool:
    """Whether one squeezed tag is a few of the other's letters, in order, from the first.

    A mere beginning does not count: that is how look-alikes look (java, javascript).
    """
    short, long = sorted((one, other), key=len)
    if not 2 <= len(short) <= min(4, len(long) / 2) or short[0] != long[0] or short in long:
        return False
    letters = iter(long)
    return all(letter in letters for letter in short)
