"""Stores a stream of rows as a version that is not yet live."""

import hashlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain

import numpy as np

from tagsense.catalog.batches import from_batches
from tagsense.catalog.cleaning import clean
from tagsense.catalog.indexing import index
from tagsense.catalog.statistics import describe
from tagsense.core.arrays import Array, save_arrays
from tagsense.core.choices import name_of
from tagsense.core.errors import DataLossError, InvalidArgumentError, name_taken
from tagsense.core.folksonomy import MIN_USES
from tagsense.core.store import Store
from tagsense.core.tables import Tables
from tagsense.core.version import Version, write_manifest
from tagsense.v1 import catalog_pb2 as pb


def stage(store: Store, batches: Iterator[pb.StageDatasetRequest]) -> pb.StageDatasetResponse:
    if (first := next(batches, None)) is None:
        raise InvalidArgumentError("The stream is empty; its first message must name the dataset.")
    mode = first.mode and name_of(pb.ImportMode, first.mode)
    base = store.current(first.dataset)
    if base and not mode:
        raise name_taken(first.dataset)
    old, synthetic, builds = None, first.synthetic, []
    if base and mode == "append":
        previous = store.open(first.dataset, base)
        old, synthetic = Tables.read(previous), synthetic or previous.manifest["synthetic"]
    if base:
        with suppress(DataLossError):  # replacing is how a damaged dataset is mended
            builds = store.open(first.dataset, base).built()

    received = from_batches(chain([first], batches))
    tables, merged, skipped = clean(received, old)
    version = _write(store, first.dataset, tables, synthetic)
    return pb.StageDatasetResponse(
        dataset=describe(version),
        base_version=base,
        base_builds=builds,
        notes=_warnings(version),
        rows_read=len(received.assignments),
        assignments_read=len(received.assignments),
        merged=merged,
        skipped=[pb.Skipped(reason=reason, rows=rows) for reason, rows in skipped.items()],
    )


def _warnings(version: Version) -> list[str]:
    uses = version.folksonomy.uses
    if uses[uses >= MIN_USES].sum() * 10 >= uses.sum():
        return []
    return ["Nearly every tag is used only once, so there is too little to learn from."]


def _write(store: Store, name: str, tables: Tables, synthetic: bool) -> Version:
    with store.scratch.folder() as draft, ThreadPoolExecutor() as pool:
        writing = pool.submit(tables.write, draft)
        arrays = index(tables)
        fingerprint = pool.submit(_fingerprint, tables, arrays, synthetic)
        (draft / "index").mkdir()
        save_arrays(draft / "index", arrays)
        writing.result()
        write_manifest(
            draft,
            synthetic=synthetic,
            counts={
                "users": int(np.count_nonzero(np.diff(arrays["user_tags.starts"]))),
                "items": len(tables.items),
                "tags": len(tables.tags),
                "assignments": len(tables.assignments),
                "friendships": len(tables.friendships),
                "likes": len(tables.likes),
            },
        )
        return store.stage(name, fingerprint.result(), draft)


def _fingerprint(tables: Tables, arrays: Mapping[str, Array], synthetic: bool) -> str:
    """Equal content gets an equal version, so a cache keyed by version can never be stale."""
    names = [array for name, array in arrays.items() if name.endswith(("s.text", "s.starts"))]
    ids = [column.fill_null(-1).to_numpy() for column in (*tables.assignments, *tables.friendships)]
    digest = hashlib.sha256(
        f"{synthetic} {tables.likes.write_json()} {tables.written.write_json()}".encode()
    )
    for array in names + ids:
        digest.update(len(array).to_bytes(8))
        digest.update(array.data)
    return digest.hexdigest()[:16]
