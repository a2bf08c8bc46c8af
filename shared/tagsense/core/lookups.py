"""Cached replies about tags, under the keys that a service and its callers share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from tagsense.core.cache import Cache
from tagsense.core.version import Version
from tagsense.v1.clustering_pb2 import GetSensesResponse
from tagsense.v1.common_pb2 import METHOD_CTAG, Configuration, Similarity
from tagsense.v1.similarity_pb2 import GetNeighboursResponse

Reply = TypeVar("Reply", bound=Message)


def cached_neighbours(
    cache: Cache,
    version: Version,
    tags: Sequence[int],
    similarity: Similarity,
    k: int,
    compute: Callable[[list[int]], Sequence[GetNeighboursResponse]],
    owner: bool,
) -> list[GetNeighboursResponse]:
    key = f"neighbours:{similarity.SerializeToString().hex()}:{k}"
    return _cached(cache, version, GetNeighboursResponse, key, tags, compute, owner)


def cached_senses(
    cache: Cache,
    version: Version,
    tags: Sequence[int],
    configuration: Configuration,
    compute: Callable[[list[int]], Sequence[GetSensesResponse]],
    owner: bool,
) -> list[GetSensesResponse]:
    if configuration.method != METHOD_CTAG:
        version.build(configuration)  # a cache must not hide that the build is missing
    # A build can inherit ids that an answer on demand does not have.
    built = version.find_build(configuration) is not None
    key = f"senses:{configuration.SerializeToString().hex()}:{built:d}{version.log.revision}"
    return _cached(cache, version, GetSensesResponse, key, tags, compute, owner)


def _cached(
    cache: Cache,
    version: Version,
    kind: type[Reply],
    parameters: str,
    tags: Sequence[int],
    compute: Callable[[list[int]], Sequence[Reply]],
    owner: bool,
) -> list[Reply]:
    """A reply for each tag. `compute` gets the tags that no cache has."""
    prefix = f"{version.dataset}:{version.id}:{parameters}:"

    def serialised(places: list[int]) -> list[bytes]:
        return [reply.SerializeToString() for reply in compute([tags[place] for place in places])]

    values = cache.fetch([f"{prefix}{tag}" for tag in tags], serialised, owner)
    return [kind.FromString(value) for value in values]
