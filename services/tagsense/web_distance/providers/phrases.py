"""Tags as quoted phrases for a search engine, never as query syntax."""

import re
from unicodedata import category

from tagsense.web_distance.providers.base import Terms

# These end a phrase, or keep their meaning inside one.
_SYNTAX = re.compile(r'["\\*?\u201c-\u201f\u00ab\u00bb\u05f4\u301d-\u301f\x00-\x1f]')


def query(terms: Terms) -> str:
    return " ".join(f'"{" ".join(_SYNTAX.sub(" ", term).split())}"' for term in terms)


def words(tag: str) -> list[str]:
    """What an engine indexes of a tag."""
    return "".join(sign if category(sign)[0] in "LMN" else " " for sign in tag).split()


def problem(terms: Terms) -> str:
    for term in terms:
        if not words(term):
            return f"{term!r} cannot be quoted, as it has no letter or digit."
    return ""


def caveat(provider: str, tag: str) -> str:
    if (plain := " ".join(words(tag))) in (tag, ""):
        return ""
    return f"{provider} ignores most punctuation, so it may not tell {tag!r} from {plain!r}."
