"""The calls that correct senses, and show how they change."""

from collections.abc import Iterable
from typing import Any, Unpack

from tagsense.client import requests
from tagsense.client.base import all_pages
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import MethodOptions
from tagsense.core.choices import parse
from tagsense.v1 import curation_pb2 as pb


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


def _listed(tags: Iterable[str]) -> list[str]:
    return [tags] if isinstance(tags, str) else list(tags)
