"""Stores a stream of rows as a version that is not yet live."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np

from tagsense.catalog.batches import from_batches
from tagsense.catalog.cleaning import clean
from tagsense.catalog.forgetting import plan
from tagsense.catalog.indexing import index
from tagsense.catalog.purging import Purge
from tagsense.catalog.statistics import describe
from tagsense.core.arrays import Array, flatten, save_arrays
from tagsense.core.choices import name_of
from tagsense.core.errors import DataLossError, InvalidArgumentError, name_taken
from tagsense.core.folksonomy import MIN_USES, Folksonomy
from tagsense.core.lineage import Translation
from tagsense.core.store import Store
from tagsense.core.tables import Tables
from tagsense.core.version import Version
from tagsense.core.version_files import write_manifest
from tagsense.v1 import catalog_pb2 as pb


def stage(store: Store, batches: Iterator[pb.StageDatasetRequest]) -> pb.StageDatasetResponse:
    if (first := next(batches, None)) is None:
        raise InvalidArgumentError("The stream is empty; its first message must name the dataset.")
    if first.HasField("forget"):
        return _stage_forgetting(store, first, batches)
    mode = first.mode and name_of(pb.ImportMode, first.mode)
    base = store.current(first.dataset)
    if base and not mode:
        raise name_taken(first.dataset)
    previous, old, synthetic = None, None, first.synthetic
    if base and mode == "append":
        previous = store.open(first.dataset, base)
        old, synthetic = Tables.read(previous), synthetic or previous.manifest["synthetic"]
    elif base:
        with suppress(DataLossError):  # replacing is how a damaged dataset is mended
            previous = store.open(first.dataset, base)

    tables, read, merged, skipped = clean(from_batches(chain([first], batches)), old)
    version = _write(store, first.dataset, tables, synthetic, previous)
    return pb.StageDatasetResponse(
        dataset=describe(version),
        base_version=base,
        base_builds=previous.built() if previous else [],
        notes=list(_warnings(version, tables)),
        rows_read=read,
        assignments_read=read,
        merged=merged,
        skipped=[pb.Skipped(reason=reason, rows=rows) for reason, rows in skipped.items()],
    )


def _stage_forgetting(
    store: Store, first: pb.StageDatasetRequest, rest: Iterator[pb.StageDatasetRequest]
) -> pb.StageDatasetResponse:
    bare = pb.StageDatasetRequest(dataset=first.dataset, forget=first.forget)
    if first != bare or next(rest, None) is not None:
        raise InvalidArgumentError("To forget, send one message, with only `dataset` and `forget`.")
    current = store.open(first.dataset)
    tables, forgotten, purge = plan(store, current, first.forget)
    reply = pb.StageDatasetResponse(
        base_version=current.id, base_builds=current.built(), forgotten=forgotten
    )
    if not first.forget.dry_run:
        staged = _write(store, first.dataset, tables, current.manifest["synthetic"], current, purge)
        reply.dataset.CopyFrom(describe(staged))
    return reply


def _warnings(version: Version, tables: Tables) -> Iterator[str]:
    uses = version.folksonomy.uses
    if uses[uses >= MIN_USES].sum() * 10 < uses.sum():
        yield "Nearly every tag is used only once, so there is too little to learn from."
    known = version.folksonomy.user_tags.lengths() > 0
    known[tables.likes["user"].to_numpy()] = True
    if len(tables.friendships) and not known[tables.friendships.to_numpy()].any():
        yield (
            "Nobody in the friendships has tags or likes, so they give no evidence. "
            "Check that users are spelt as in the assignments; case matters."
        )


def _write(
    store: Store,
    name: str,
    tables: Tables,
    synthetic: bool,
    previous: Version | None,
    purge: Purge | None = None,
) -> Version:
    with store.scratch.folder() as draft, ThreadPoolExecutor() as pool:
        # Two threads that use one DataFrame can deadlock, so the writer gets its own.
        writing = pool.submit(
            Tables(*(table.clone() for table in vars(tables).values())).write, draft
        )
        arrays = index(tables)
        (draft / "index").mkdir()
        saving = pool.submit(save_arrays, draft / "index", arrays)
        content = _fingerprint(tables, arrays, synthetic)
        saving.result()
        version = content
        if previous and not purge and previous.manifest["content"] == content:
            version = previous.id
        elif previous:
            version = _succeed(previous, content, Folksonomy(arrays), draft)
        if purge:
            purge.write(draft)
            version = os.urandom(8).hex()  # so that no import shares the folder, and its purge
        write_manifest(
            draft,
            content=content,
            checksums=writing.result(),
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
        return store.stage(name, version, draft)


def _succeed(previous: Version, content: str, folksonomy: Folksonomy, draft: Path) -> str:
    """Hands on the earlier senses, and names the new version, whose ids depend on them."""
    with suppress(DataLossError):
        if legacies := previous.legacies():
            translation = Translation(previous.folksonomy, folksonomy)
            for name, lineage in legacies.items():
                (draft / "lineage" / name).mkdir(parents=True)
                save_arrays(draft / "lineage" / name, flatten(translation.carry(lineage)))
            return hashlib.sha256(f"{previous.id}{content}".encode()).hexdigest()[:16]
    return content


def _fingerprint(tables: Tables, arrays: Mapping[str, Array], synthetic: bool) -> str:
    """Versions are named by content, so a cache keyed by version can never be stale."""
    names = [array for name, array in arrays.items() if name.endswith(("s.text", "s.starts"))]
    ids = [column.fill_null(-1).to_numpy() for column in (*tables.assignments, *tables.friendships)]
    digest = hashlib.sha256(
        f"{synthetic} {tables.likes.write_json()} {tables.written.write_json()}".encode()
    )
    for array in names + ids:
        digest.update(len(array).to_bytes(8))
        digest.update(array.data)
    return digest.hexdigest()[:16]
