"""The one spelling of a tag, shared by imports and queries."""

from unicodedata import normalize


def normalise_tag(tag: str) -> str:
    # Folding case can leave text unnormalised, hence the second pass.
    return " ".join(normalize("NFKC", normalize("NFKC", tag).casefold()).split())
