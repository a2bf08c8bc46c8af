"""The calls that correct senses, and show how they change."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

from tagsense.client import requests
from tagsense.client.base import all_pages
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import MethodOptions
from tagsense.core import limits
from tagsense.core.choices import parse
from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tagsense.core.files import saving
from tagsense.v1 import curation_pb2 as pb

_BATCH_BYTES = 1_000_000  # well within a gRPC message; a promotion's anchors can be long


class CurationCalls(DatasetCalls):
    """A sense or a context is named by its id or its label."""

    def rename(self, tag: str, sense: str, label: str, *, dataset: str) -> pb.Decision:
        return self._decide(dataset, "rename", tag=tag, sense=sense, label=label)

    def merge(self, tag: str, sense: str, into: str, *, dataset: str) -> pb.Decision:
        return self._decide(dataset, "merge", tag=tag, sense=sense, into=into)

    def promote(
        self, tag: str, context: str, label: str | None = None, *, dataset: str
    ) -> pb.Decision:
        return self._decide(dataset, "promote", tag=tag, sense=context, label=label)

    def pin(self, tag: str, item: str | int, sense: str, *, dataset: str) -> pb.Decision:
        return self._decide(dataset, "pin", tag=tag, item=str(item), sense=sense)

    def accept(self, tag: str, aliases: Iterable[str], *, dataset: str) -> pb.Decision:
        return self._decide(dataset, "accept", tag=tag, aliases=_listed(aliases))

    def reject(self, tag: str, aliases: Iterable[str], *, dataset: str) -> pb.Decision:
        return self._decide(dataset, "reject", tag=tag, aliases=_listed(aliases))

    def decisions(self, *, dataset: str, tag: str | None = None) -> pb.ListDecisionsResponse:
        request = pb.ListDecisionsRequest(dataset=self._ready(dataset), tag=tag)
        return all_pages(self._services.curation.list_decisions, request, "decisions")

    def undo(self, decision: int, *, dataset: str) -> pb.Decision:
        request = pb.UndoDecisionRequest(
            dataset=dataset, id=requests.count("The decision", decision)
        )
        return self._services.curation.undo_decision(request).decision

    def export_decisions(
        self, path: str | os.PathLike[str], *, dataset: str, tag: str | None = None
    ) -> pb.ListDecisionsResponse:
        """Writes the decisions as JSON, and returns them."""
        from google.protobuf.json_format import MessageToJson

        reply = self.decisions(dataset=dataset, tag=tag)
        text = MessageToJson(reply, preserving_proto_field_name=True, ensure_ascii=False)
        with saving(Path(path)) as file:
            file.write(f"{text}\n".encode())
        return reply

    def import_decisions(self, path: str | os.PathLike[str], *, dataset: str) -> pb.DecideResponse:
        """Returns those that were new, each with its `problem` if it does not apply.

        Those stored already are skipped, so an import that failed part way can be run again.
        """
        exported, dataset, added = _read(Path(path)), self._ready(dataset), pb.DecideResponse()
        for batch in _batches(exported):
            request = pb.DecideRequest(dataset=dataset, decisions=batch, restore=True)
            added.MergeFrom(self._services.curation.decide(request))
        return added

    def diff(
        self,
        *,
        dataset: str,
        from_version: str | None = None,
        to_version: str | None = None,
        tag: str | None = None,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> pb.DiffResponse:
        """What changed, by default between the version before and the current one."""
        requests.check_names(options, MethodOptions)
        request = pb.DiffRequest(
            dataset=self._ready(dataset),
            from_version=from_version,
            to_version=to_version,
            configuration=requests.configuration(options),
            tag=tag,
            page_size=requests.count("The limit", limit),
        )
        return all_pages(self._services.curation.diff, request, "changes", limit)

    def _decide(self, dataset: str, action: str, **fields: Any) -> pb.Decision:
        decision = pb.Decision(action=parse(pb.Action, action), **fields)
        request = pb.DecideRequest(dataset=self._ready(dataset), decisions=[decision])
        return self._services.curation.decide(request).decisions[0]


def _read(path: Path) -> list[pb.Decision]:
    from google.protobuf.json_format import Parse, ParseError

    if not path.exists():
        raise NotFoundError(f"There is no file {path}.")
    try:
        exported = Parse(path.read_text("utf-8-sig"), pb.ListDecisionsResponse())
    except (ParseError, UnicodeDecodeError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise InvalidArgumentError(f"{path} is not an export of decisions: {reason}") from None
    for place, decision in enumerate(exported.decisions, 1):
        if not (decision.action and decision.tag):
            raise InvalidArgumentError(f"Decision {place} in {path} needs an action and a tag.")
    return list(exported.decisions)


def _batches(decisions: list[pb.Decision]) -> Iterator[list[pb.Decision]]:
    batch: list[pb.Decision] = []
    size = 0
    for decision in decisions:
        if len(batch) == limits.PAGE_SIZE or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(decision)
        size += decision.ByteSize()
    yield batch


def _listed(tags: Iterable[str]) -> list[str]:
    return [tags] if isinstance(tags, str) else list(tags)
