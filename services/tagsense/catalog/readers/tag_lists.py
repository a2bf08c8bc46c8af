"""Splits a column of tag lists into one tag a row."""

import ast
import json
import re
from typing import Any

import polars as pl

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.options import parse_separator, separator_name

NOT_SPLIT = "Read each cell as one tag; to split lists, use --tag-separator."

_ANGLE = "angle"
_BRACKETS = "brackets"
_JSON = "json"
_NONE = "none"
_ENCLOSED = {
    _JSON: r"""^\s*\[\s*["'\d\]]""",
    _BRACKETS: r"^\s*(?:\{[^{}]*\}|\[[^\[\]]*\])\s*$",
    _ANGLE: r"^\s*(?:<[^<>]+>\s*)+$",
}
_USUAL_MARKS = ",;|"
_RARE_MARKS = "\n\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
_CELL = pl.col("tag")
_FILLED = _CELL.str.strip_chars() != ""
_SPACED = _CELL.str.strip_chars().str.contains(" ", literal=True)
_CELLS_SAMPLED = 50_000
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
# NumPy leaves out the commas.
_PYTHON_LIST = re.compile(rf"\s*\[\s*(?:(?:{_STRING.pattern})[,\s]*)*\]\s*")


def split_tag_lists(rows: pl.DataFrame, option: str | None) -> tuple[pl.DataFrame, str]:
    """The rows with one tag each, and a note on how they were split."""
    separator = parse_separator(option) if option else _choose_separator(rows)
    if separator == " " and not option:
        if not _words_recombine(rows):
            return rows, (
                f"Read each cell as one tag, such as {_example(rows, ' ')}, since few words "
                "recur in other combinations; to split them, use --tag-separator space."
            )
        _refuse_repeated_items(rows)
    if separator.lower() == _NONE:
        return rows, NOT_SPLIT
    if separator.lower() == _JSON:
        lists, how = rows.with_columns(tag=_decode_arrays(rows)).lazy(), "as JSON or Python lists"
    elif separator.lower() == _ANGLE:
        inside = _CELL.str.replace(r"^\s*<(.*)>\s*$", "$1").str.replace_all(r">\s+<", "><")
        lists, how = rows.lazy().with_columns(inside.str.split("><")), "at angle brackets"
    elif separator.lower() == _BRACKETS:
        lists, how = rows.lazy().with_columns(_bracketed_tags()), "at commas inside brackets"
    else:
        lists = rows.lazy().with_columns(_CELL.str.split(separator))
        how = f"at each {separator_name(separator)}"

    tags = _one_tag_a_row(lists)
    if _count(tags, _FILLED) + tags["tag"].null_count() < tags.height:
        # Filtering inside the lists is slower, but keeps a row whose list ends up empty.
        filled = _CELL.list.filter(pl.element().str.strip_chars() != "")
        tags = _one_tag_a_row(lists.with_columns(filled))
    return tags, f"Split the tag lists {how}; to change that, use --tag-separator."


def starts_with_lists(cells: pl.Series) -> bool:
    first = cells.head(_CELLS_SAMPLED).drop_nulls()
    return 2 * first.str.contains(f"[{_USUAL_MARKS}]").sum() > len(first)


def _one_tag_a_row(lists: pl.LazyFrame) -> pl.DataFrame:
    return lists.explode("tag", empty_as_null=True).collect(engine="streaming")


def _count(rows: pl.DataFrame, condition: pl.Expr) -> int:
    # The streaming engine spreads string work over the cores; the eager one does not.
    return int(rows.lazy().select(condition.sum()).collect(engine="streaming").item())


def _having(rows: pl.DataFrame, pattern: str) -> pl.DataFrame:
    return rows.lazy().filter(_CELL.str.contains(pattern)).collect(engine="streaming")


def _choose_separator(rows: pl.DataFrame) -> str:
    opened = _having(rows, r"^\s*[\[{<]")
    for kind, shape in _ENCLOSED.items():
        found = _count(opened, _CELL.str.contains(shape))
        if found and found > _count(rows, _FILLED) / 2:
            return kind

    punctuated = _having(rows, f"[{_USUAL_MARKS}{_RARE_MARKS}]")
    for marks in (_USUAL_MARKS, _RARE_MARKS):
        counts = {
            mark: _count(punctuated, _CELL.str.contains(mark, literal=True)) for mark in marks
        }
        if any(counts.values()):
            break
    mark, rival, _ = sorted(counts, key=counts.__getitem__, reverse=True)
    # Tags hold spaces far more often than punctuation, so a space counts only where it is alone.
    spaced = _count(rows, _SPACED) - _count(
        punctuated, _SPACED & _CELL.str.contains(mark, literal=True)
    )
    if spaced > 20 * counts[mark]:
        return " "
    if spaced > 3 * counts[mark]:
        raise _ambiguous(rows, mark, " ")
    if 4 * counts[rival] > counts[mark]:
        raise _ambiguous(rows, mark, rival)
    return mark if counts[mark] else _NONE


def _words_recombine(rows: pl.DataFrame) -> bool:
    """Whether most words of the cells with spaces are also in some different cell."""
    cells = rows["tag"].gather_every(rows.height // _CELLS_SAMPLED + 1)
    lists = cells.str.to_lowercase().str.extract_all(r"\S+").list.unique(maintain_order=True)
    words = lists.unique().explode(empty_as_null=False).drop_nulls()
    shared = words.filter(words.is_duplicated()).unique()
    spaced = lists.filter(lists.list.len() > 1).explode(empty_as_null=False)
    return 2 * spaced.is_in(shared.implode()).sum() > spaced.len()


def _refuse_repeated_items(rows: pl.DataFrame) -> None:
    """A user who lists an item again and again is giving one tag a row, spaces and all."""
    posts = rows.drop("tag").hash_rows().n_unique()
    if posts < 0.9 * rows.height and posts < 0.9 * rows.n_unique():
        raise FileError(
            f"items recur on several rows, so {_example(rows, ' ')} may be one tag or a list. "
            "Say which with --tag-separator none or --tag-separator space."
        )


def _ambiguous(rows: pl.DataFrame, first: str, second: str) -> FileError:
    return FileError(
        f"the tag lists may be split at each {separator_name(first)} ({_example(rows, first)}) "
        f"or at each {separator_name(second)} ({_example(rows, second)}). "
        "Say which with --tag-separator; 'none' reads each cell as one tag."
    )


def _example(rows: pl.DataFrame, mark: str) -> str:
    index = rows["tag"].str.strip_chars().str.contains(mark, literal=True).arg_true()[0]
    return f"{rows['tag'][index][:60]!r} in data row {index + 1}"


def _bracketed_tags() -> pl.Expr:
    """Lists such as PostgreSQL's {a,"b, c"}, where only some tags are quoted."""
    inside = _CELL.str.replace(r"(?s)^\s*[\[{](.*)[\]}]\s*$", "$1")
    pieces = inside.str.extract_all(rf"\s*(?:{_STRING.pattern})\s*(?:,|$)|[^,]+")
    piece = pl.element().str.strip_suffix(",").str.strip_chars()
    unquoted = piece.str.replace(r"(?s)^.(.*).$", "$1").str.replace_all(r"""\\(["'\\])""", "$1")
    is_quoted = piece.str.contains(rf"^(?:{_STRING.pattern})$")
    return pieces.list.eval(pl.when(is_quoted).then(unquoted).otherwise(piece))


def _decode_arrays(rows: pl.DataFrame) -> pl.Series:
    # Not polars' decoder, which cannot say which cell is wrong, and rewrites numbers such as 1.10.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    arrays = []
    for number, cell in enumerate(rows["tag"], start=1):
        try:
            array = _decode_array(cell, decoder) if cell and cell.strip() else []
            # Fails unless every tag is text that UTF-8 can hold.
            "".join(array).encode()
        except (ValueError, TypeError, SyntaxError, RecursionError):
            array = None
        if not isinstance(array, list):
            raise FileError(
                f"{cell[:60]!r} in data row {number} is not a JSON array of tags, "
                'such as ["a", "b"]. Correct it, or use --tag-separator.'
            )
        arrays.append(array)
    return pl.Series(arrays, dtype=pl.List(pl.String))


def _decode_array(cell: str, decoder: json.JSONDecoder) -> Any:
    try:
        return decoder.decode(cell)
    except ValueError:
        if not _PYTHON_LIST.fullmatch(cell):
            raise
        return [
            ast.literal_eval(tag) if "\\" in tag else tag[1:-1] for tag in _STRING.findall(cell)
        ]
