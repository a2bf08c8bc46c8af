"""What a user can say about a file when the reader cannot tell."""

from dataclasses import dataclass

SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "space": " ",
    "newline": "\n",
}


@dataclass(frozen=True)
class ReadOptions:
    user_column: str | None = None
    item_column: str | None = None
    tag_column: str | None = None
    separator: str | None = None
    tag_separator: str | None = None
    encoding: str | None = None
    format: str | None = None


def parse_separator(option: str) -> str:
    """Accepts names as well as characters, since a tab is hard to type in a shell."""
    return "\t" if option == r"\t" else SEPARATORS.get(option.lower(), option)


def separator_name(separator: str) -> str:
    return next((name for name, mark in SEPARATORS.items() if mark == separator), repr(separator))
