from tagsense.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SynonymReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SYNONYM_REASON_UNSPECIFIED: _ClassVar[SynonymReason]
    SYNONYM_REASON_VARIANT: _ClassVar[SynonymReason]
    SYNONYM_REASON_ABBREVIATION: _ClassVar[SynonymReason]
    SYNONYM_REASON_USAGE: _ClassVar[SynonymReason]
SYNONYM_REASON_UNSPECIFIED: SynonymReason
SYNONYM_REASON_VARIANT: SynonymReason
SYNONYM_REASON_ABBREVIATION: SynonymReason
SYNONYM_REASON_USAGE: SynonymReason

class GetNeighboursRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "similarity", "k")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    K_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    similarity: _common_pb2.Similarity
    k: int
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., similarity: _Optional[_Union[_common_pb2.Similarity, _Mapping]] = ..., k: _Optional[int] = ...) -> None: ...

class GetNeighboursResponse(_message.Message):
    __slots__ = ("tag", "neighbours", "similarity", "version")
    TAG_FIELD_NUMBER: _ClassVar[int]
    NEIGHBOURS_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    tag: str
    neighbours: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    similarity: _common_pb2.Similarity
    version: str
    def __init__(self, tag: _Optional[str] = ..., neighbours: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ..., similarity: _Optional[_Union[_common_pb2.Similarity, _Mapping]] = ..., version: _Optional[str] = ...) -> None: ...

class BatchGetNeighboursRequest(_message.Message):
    __slots__ = ("dataset", "version", "tags", "similarity", "k")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    K_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    similarity: _common_pb2.Similarity
    k: int
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., similarity: _Optional[_Union[_common_pb2.Similarity, _Mapping]] = ..., k: _Optional[int] = ...) -> None: ...

class BatchGetNeighboursResponse(_message.Message):
    __slots__ = ("results", "version")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[GetNeighboursResponse]
    version: str
    def __init__(self, results: _Optional[_Iterable[_Union[GetNeighboursResponse, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class TagPair(_message.Message):
    __slots__ = ("a", "b")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ...) -> None: ...

class ComparePairsRequest(_message.Message):
    __slots__ = ("dataset", "version", "pairs", "similarity")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    pairs: _containers.RepeatedCompositeFieldContainer[TagPair]
    similarity: _common_pb2.Similarity
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., pairs: _Optional[_Iterable[_Union[TagPair, _Mapping]]] = ..., similarity: _Optional[_Union[_common_pb2.Similarity, _Mapping]] = ...) -> None: ...

class ComparePairsResponse(_message.Message):
    __slots__ = ("weights", "version")
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    weights: _containers.RepeatedScalarFieldContainer[float]
    version: str
    def __init__(self, weights: _Optional[_Iterable[float]] = ..., version: _Optional[str] = ...) -> None: ...

class ListSynonymsRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Synonym(_message.Message):
    __slots__ = ("tag", "uses", "reason", "score")
    TAG_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    tag: str
    uses: int
    reason: SynonymReason
    score: float
    def __init__(self, tag: _Optional[str] = ..., uses: _Optional[int] = ..., reason: _Optional[_Union[SynonymReason, str]] = ..., score: _Optional[float] = ...) -> None: ...

class SynonymGroup(_message.Message):
    __slots__ = ("tag", "uses", "members", "score", "accepted")
    TAG_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    tag: str
    uses: int
    members: _containers.RepeatedCompositeFieldContainer[Synonym]
    score: float
    accepted: bool
    def __init__(self, tag: _Optional[str] = ..., uses: _Optional[int] = ..., members: _Optional[_Iterable[_Union[Synonym, _Mapping]]] = ..., score: _Optional[float] = ..., accepted: _Optional[bool] = ...) -> None: ...

class ListSynonymsResponse(_message.Message):
    __slots__ = ("groups", "next_page_token", "total", "version")
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    groups: _containers.RepeatedCompositeFieldContainer[SynonymGroup]
    next_page_token: str
    total: int
    version: str
    def __init__(self, groups: _Optional[_Iterable[_Union[SynonymGroup, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ..., version: _Optional[str] = ...) -> None: ...
