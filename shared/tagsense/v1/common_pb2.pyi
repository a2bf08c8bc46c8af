from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Metric(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    METRIC_UNSPECIFIED: _ClassVar[Metric]
    METRIC_MATCHING: _ClassVar[Metric]
    METRIC_OVERLAP: _ClassVar[Metric]
    METRIC_JACCARD: _ClassVar[Metric]
    METRIC_DICE: _ClassVar[Metric]
    METRIC_COSINE: _ClassVar[Metric]

class Aggregation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AGGREGATION_UNSPECIFIED: _ClassVar[Aggregation]
    AGGREGATION_PROJECTION: _ClassVar[Aggregation]
    AGGREGATION_DISTRIBUTIONAL: _ClassVar[Aggregation]

class Space(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPACE_UNSPECIFIED: _ClassVar[Space]
    SPACE_ITEMS: _ClassVar[Space]
    SPACE_USERS: _ClassVar[Space]

class Method(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    METHOD_UNSPECIFIED: _ClassVar[Method]
    METHOD_CTAG: _ClassVar[Method]
    METHOD_USAGE: _ClassVar[Method]
    METHOD_FLICKR: _ClassVar[Method]
METRIC_UNSPECIFIED: Metric
METRIC_MATCHING: Metric
METRIC_OVERLAP: Metric
METRIC_JACCARD: Metric
METRIC_DICE: Metric
METRIC_COSINE: Metric
AGGREGATION_UNSPECIFIED: Aggregation
AGGREGATION_PROJECTION: Aggregation
AGGREGATION_DISTRIBUTIONAL: Aggregation
SPACE_UNSPECIFIED: Space
SPACE_ITEMS: Space
SPACE_USERS: Space
METHOD_UNSPECIFIED: Method
METHOD_CTAG: Method
METHOD_USAGE: Method
METHOD_FLICKR: Method

class Similarity(_message.Message):
    __slots__ = ("metric", "aggregation", "space")
    METRIC_FIELD_NUMBER: _ClassVar[int]
    AGGREGATION_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    metric: Metric
    aggregation: Aggregation
    space: Space
    def __init__(self, metric: _Optional[_Union[Metric, str]] = ..., aggregation: _Optional[_Union[Aggregation, str]] = ..., space: _Optional[_Union[Space, str]] = ...) -> None: ...

class Configuration(_message.Message):
    __slots__ = ("method", "similarity", "t1", "t2")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    T1_FIELD_NUMBER: _ClassVar[int]
    T2_FIELD_NUMBER: _ClassVar[int]
    method: Method
    similarity: Similarity
    t1: int
    t2: int
    def __init__(self, method: _Optional[_Union[Method, str]] = ..., similarity: _Optional[_Union[Similarity, _Mapping]] = ..., t1: _Optional[int] = ..., t2: _Optional[int] = ...) -> None: ...

class WeightedTag(_message.Message):
    __slots__ = ("tag", "weight")
    TAG_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    tag: str
    weight: float
    def __init__(self, tag: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("id", "title")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class Sense(_message.Message):
    __slots__ = ("id", "label", "share", "tags", "contexts", "items", "examples")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    CONTEXTS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    id: str
    label: str
    share: float
    tags: _containers.RepeatedCompositeFieldContainer[WeightedTag]
    contexts: _containers.RepeatedCompositeFieldContainer[Sense]
    items: int
    examples: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, id: _Optional[str] = ..., label: _Optional[str] = ..., share: _Optional[float] = ..., tags: _Optional[_Iterable[_Union[WeightedTag, _Mapping]]] = ..., contexts: _Optional[_Iterable[_Union[Sense, _Mapping]]] = ..., items: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class Spread(_message.Message):
    __slots__ = ("mean", "deviation")
    MEAN_FIELD_NUMBER: _ClassVar[int]
    DEVIATION_FIELD_NUMBER: _ClassVar[int]
    mean: float
    deviation: float
    def __init__(self, mean: _Optional[float] = ..., deviation: _Optional[float] = ...) -> None: ...
