from tagsense.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetSensesRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "configuration")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    configuration: _common_pb2.Configuration
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ...) -> None: ...

class GetSensesResponse(_message.Message):
    __slots__ = ("tag", "senses", "configuration", "version", "vague", "revision")
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VAGUE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    tag: str
    senses: _containers.RepeatedCompositeFieldContainer[_common_pb2.Sense]
    configuration: _common_pb2.Configuration
    version: str
    vague: bool
    revision: str
    def __init__(self, tag: _Optional[str] = ..., senses: _Optional[_Iterable[_Union[_common_pb2.Sense, _Mapping]]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., version: _Optional[str] = ..., vague: _Optional[bool] = ..., revision: _Optional[str] = ...) -> None: ...

class BatchGetSensesRequest(_message.Message):
    __slots__ = ("dataset", "version", "tags", "configuration")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    configuration: _common_pb2.Configuration
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ...) -> None: ...

class BatchGetSensesResponse(_message.Message):
    __slots__ = ("results", "version")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[GetSensesResponse]
    version: str
    def __init__(self, results: _Optional[_Iterable[_Union[GetSensesResponse, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class GetGraphRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "configuration")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    configuration: _common_pb2.Configuration
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ...) -> None: ...

class Node(_message.Message):
    __slots__ = ("tag", "sense", "sense_id", "weight")
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSE_FIELD_NUMBER: _ClassVar[int]
    SENSE_ID_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    tag: str
    sense: str
    sense_id: str
    weight: float
    def __init__(self, tag: _Optional[str] = ..., sense: _Optional[str] = ..., sense_id: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class Edge(_message.Message):
    __slots__ = ("source", "target", "weight")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    weight: float
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class GetGraphResponse(_message.Message):
    __slots__ = ("tag", "nodes", "edges", "version")
    TAG_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    tag: str
    nodes: _containers.RepeatedCompositeFieldContainer[Node]
    edges: _containers.RepeatedCompositeFieldContainer[Edge]
    version: str
    def __init__(self, tag: _Optional[str] = ..., nodes: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., edges: _Optional[_Iterable[_Union[Edge, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class ListAmbiguousTagsRequest(_message.Message):
    __slots__ = ("dataset", "version", "vague", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VAGUE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    vague: bool
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., vague: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class SenseCount(_message.Message):
    __slots__ = ("id", "label", "items")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    id: str
    label: str
    items: int
    def __init__(self, id: _Optional[str] = ..., label: _Optional[str] = ..., items: _Optional[int] = ...) -> None: ...

class AmbiguousTag(_message.Message):
    __slots__ = ("tag", "score", "vague", "items", "senses")
    TAG_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    VAGUE_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    tag: str
    score: float
    vague: bool
    items: int
    senses: _containers.RepeatedCompositeFieldContainer[SenseCount]
    def __init__(self, tag: _Optional[str] = ..., score: _Optional[float] = ..., vague: _Optional[bool] = ..., items: _Optional[int] = ..., senses: _Optional[_Iterable[_Union[SenseCount, _Mapping]]] = ...) -> None: ...

class ListAmbiguousTagsResponse(_message.Message):
    __slots__ = ("tags", "next_page_token", "version", "ambiguous_total", "vague_total", "tags_with_senses")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    AMBIGUOUS_TOTAL_FIELD_NUMBER: _ClassVar[int]
    VAGUE_TOTAL_FIELD_NUMBER: _ClassVar[int]
    TAGS_WITH_SENSES_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[AmbiguousTag]
    next_page_token: str
    version: str
    ambiguous_total: int
    vague_total: int
    tags_with_senses: int
    def __init__(self, tags: _Optional[_Iterable[_Union[AmbiguousTag, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., version: _Optional[str] = ..., ambiguous_total: _Optional[int] = ..., vague_total: _Optional[int] = ..., tags_with_senses: _Optional[int] = ...) -> None: ...

class BuildRequest(_message.Message):
    __slots__ = ("dataset", "version", "configuration")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    configuration: _common_pb2.Configuration
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ...) -> None: ...

class BuildResponse(_message.Message):
    __slots__ = ("step", "done", "total", "finished", "tags", "senses", "configuration", "version")
    STEP_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    step: str
    done: int
    total: int
    finished: bool
    tags: int
    senses: int
    configuration: _common_pb2.Configuration
    version: str
    def __init__(self, step: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ..., finished: _Optional[bool] = ..., tags: _Optional[int] = ..., senses: _Optional[int] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., version: _Optional[str] = ...) -> None: ...
