"""Array types, and folders of arrays that are mapped rather than read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

Array = np.ndarray[Any, Any]
T = TypeVar("T")


class Rows(NamedTuple):
    """A sparse matrix in compressed rows: int64 `starts`, int32 `ids`, and a value for each id."""

    starts: Array
    ids: Array
    values: Array

    @classmethod
    def from_lists(cls, rows: Sequence[Sequence[tuple[int, float]]]) -> "Rows":
        return cls(
            starts_of([len(row) for row in rows]),
            np.array([column for row in rows for column, _ in row], np.int32),
            np.array([value for row in rows for _, value in row], np.float64),
        )

    @classmethod
    def stack(cls, parts: Sequence["Rows"]) -> "Rows":
        return cls(
            starts_of(np.concatenate([part.lengths() for part in parts])),
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.values for part in parts]),
        )

    @property
    def height(self) -> int:
        return len(self.starts) - 1

    def lengths(self) -> Array:
        return np.diff(self.starts)

    def owners(self) -> Array:
        """The row of each entry."""
        return np.repeat(np.arange(self.height, dtype=np.int32), self.lengths())

    def sums(self) -> Array:
        return np.bincount(self.owners(), self.values, self.height).astype(float, copy=False)

    def row(self, index: int) -> tuple[Array, Array]:
        span = slice(self.starts[index], self.starts[index + 1])
        return self.ids[span], self.values[span]

    def take(self, rows: Array, most: int | None = None) -> "Rows":
        starts, entries = spans(self.starts, rows, most)
        return Rows(starts, self.ids[entries], self.values[entries])

    def where(self, kept: Array) -> "Rows":
        return Rows(starts_of(kept)[self.starts], self.ids[kept], self.values[kept])

    def heaviest(self, most: int) -> "Rows":
        """Each row's largest values, largest first. Ties keep their order."""
        order = np.lexsort((-self.values, self.owners()))
        ordered = Rows(self.starts, self.ids[order], self.values[order])
        return ordered.take(np.arange(self.height), most)


def starts_of(lengths: Array | Sequence[int]) -> Array:
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def places_in(ordered: Array, wanted: Array) -> Array:
    """Where each wanted value is in an ascending array, or -1. It costs little if that is long."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = ordered.searchsorted(wanted)
    return np.where(ordered.take(places, mode="clip") == wanted, places, -1)


def spans(starts: Array, rows: Array, most: int | None = None) -> tuple[Array, Array]:
    """The positions that `rows` cover, end to end, and where each row starts among them."""
    lengths = starts[rows + 1] - starts[rows]
    if most is not None:
        lengths = np.minimum(lengths, most)
    packed = starts_of(lengths)
    return packed, np.arange(packed[-1]) + np.repeat(starts[rows] - packed[:-1], lengths)


def flatten(value: Any, name: str = "") -> dict[str, Array]:
    """The arrays in nested named tuples, by dotted name."""
    if not isinstance(value, tuple):
        return {name: value}
    parts = (
        flatten(getattr(value, field), _dotted(name, field))
        for field in type(value).__annotations__
    )
    return {path: array for part in parts for path, array in part.items()}


def unflatten(kind: type[T], arrays: Mapping[str, Array], name: str = "") -> T:
    return kind(
        *(
            arrays[_dotted(name, field)]
            if inner is Array
            else unflatten(inner, arrays, _dotted(name, field))
            for field, inner in kind.__annotations__.items()
        )
    )


def _dotted(name: str, field: str) -> str:
    return f"{name}.{field}" if name else field


def save_arrays(folder: Path, arrays: Mapping[str, Array]) -> None:
    for name, array in arrays.items():
        with (folder / f"{name}.npy").open("wb") as file:
            # Written here, as numpy's own writer does not say why a write failed.
            array = np.ascontiguousarray(array)
            header = np.lib.format.header_data_from_array_1_0(array)
            np.lib.format.write_array_header_1_0(file, header)
            file.write(array.reshape(-1).view(np.uint8).data)


def map_arrays(folder: Path) -> dict[str, Array]:
    """Maps every array now, so that they outlive the folder's removal."""
    # Copy-on-write pages are shared like read-only ones, which numba would compile for separately.
    return {
        path.stem: np.asarray(np.load(path, mmap_mode="c", allow_pickle=False))
        for path in folder.iterdir()
        if path.suffix == ".npy"
    }
