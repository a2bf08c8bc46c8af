"""The Python interface. Every reply is one of the protobuf messages in `tagsense.v1`."""

import os
from dataclasses import replace
from pathlib import Path

from tagsense.client.evaluation import EvaluationCalls
from tagsense.client.queries import QueryCalls
from tagsense.core.errors import TagsenseError
from tagsense.core.settings import Settings
from tagsense.server.services import embedded

__all__ = ["Client", "TagsenseError", "connect"]


class Client(QueryCalls, EvaluationCalls):
    """Safe to share between threads. Failures are subclasses of `TagsenseError`."""


def connect(*, home: str | os.PathLike[str] | None = None) -> Client:
    """A client for the datasets in `home`, which defaults to `TAGSENSE_HOME`."""
    settings = Settings() if home is None else replace(Settings(), home=Path(home))
    return Client(embedded(settings), settings)
