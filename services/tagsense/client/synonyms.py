"""Suggested synonyms, and the file that takes them to `import --aliases`."""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from tagsense.client import requests
from tagsense.client.base import all_pages
from tagsense.client.datasets import DatasetCalls
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.files import saving
from tagsense.v1 import similarity_pb2 as pb


class SynonymCalls(DatasetCalls):
    def synonyms(
        self, *, dataset: str, tag: str | None = None, limit: int | None = None
    ) -> pb.ListSynonymsResponse:
        """Groups of tags that seem to mean the same, best first; or the one that holds `tag`."""
        if tag is not None and not tag.strip():
            raise InvalidArgumentError("The tag cannot be empty.")
        request = pb.ListSynonymsRequest(
            dataset=self._ready(dataset), tag=tag, page_size=requests.count("The limit", limit)
        )
        return all_pages(self._services.similarity.list_synonyms, request, "groups", limit)


def reason_of(member: pb.Synonym) -> str:
    return pb.SynonymReason.Name(member.reason).removeprefix("SYNONYM_REASON_").lower()


def write_aliases(groups: Iterable[pb.SynonymGroup], path: str | os.PathLike[str]) -> int:
    """Writes a CSV with a row for each alias, and returns how many."""
    rows = [
        [_inert(group.tag), _inert(member.tag), reason_of(member), f"{member.score:.2f}"]
        for group in groups
        for member in group.members
    ]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([["tag", "alias", "reason", "score"], *rows])
    with saving(Path(path)) as file:
        file.write(text.getvalue().encode())
    return len(rows)


def _inert(cell: str) -> str:
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    return re.sub(r"^[=+\-@\t\r]", r"'\g<0>", cell)
