"""The Python interface. Every reply is one of the protobuf messages in `tagsense.v1`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from tagsense.client.curation import CurationCalls
from tagsense.client.evaluation import EvaluationCalls
from tagsense.client.fetching import FetchCalls
from tagsense.client.queries import QueryCalls
from tagsense.client.searching import SearchCalls
from tagsense.client.synonyms import SynonymCalls
from tagsense.client.web_distance import WebDistanceCalls
from tagsense.core.cache import Cache
from tagsense.core.errors import FailedPreconditionError, TagsenseError
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.server.services import NAMES, Services, host_of, wire

__all__ = ["Client", "TagsenseError", "connect"]


class Client(
    QueryCalls,
    SearchCalls,
    SynonymCalls,
    CurationCalls,
    EvaluationCalls,
    FetchCalls,
    WebDistanceCalls,
):
    """Safe to share between threads. Failures are subclasses of `TagsenseError`."""


def connect(
    address: str | None = None,
    *,
    home: str | os.PathLike[str] | None = None,
    token: str | None = None,
    timeout: float | None = None,
) -> Client:
    """A client of the server at `address`, or an embedded one for the datasets in `home`.

    With neither, `TAGSENSE_SERVER` decides, and then `TAGSENSE_HOME`. `timeout` is the most
    seconds that a remote query may take.
    """
    given: dict[str, Any] = {"home": home and Path(home), "token": token, "timeout": timeout}
    settings = replace(
        Settings(), **{name: value for name, value in given.items() if value is not None}
    )
    if not address and (home or not (settings.server or settings.servers)):
        store = Store(settings.home)
        if problem := store.problem():  # it would otherwise pass for an empty one
            raise FailedPreconditionError(f"{settings.home}: {problem}.")
        return Client(wire(settings, store, Cache()), settings)

    from tagsense.server.remote import Channels, RemoteService  # only these load gRPC

    channels = Channels(settings)
    anywhere = address or settings.server or next(iter(settings.servers.values()))
    places = {} if address else settings.servers
    remotes: dict[str, Any] = {
        name: RemoteService(name, places.get(host_of(name), anywhere), channels) for name in NAMES
    }
    return Client(Services(**remotes), settings, anywhere, channels.close)
