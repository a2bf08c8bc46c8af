import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Provider(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROVIDER_UNSPECIFIED: _ClassVar[Provider]
    PROVIDER_WIKIPEDIA: _ClassVar[Provider]
    PROVIDER_BING: _ClassVar[Provider]
    PROVIDER_DATASET: _ClassVar[Provider]

class Formula(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FORMULA_UNSPECIFIED: _ClassVar[Formula]
    FORMULA_NGD: _ClassVar[Formula]
    FORMULA_CTAG: _ClassVar[Formula]

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_MEASURED: _ClassVar[Outcome]
    OUTCOME_NEVER_TOGETHER: _ClassVar[Outcome]
    OUTCOME_UNKNOWN: _ClassVar[Outcome]
    OUTCOME_INCONSISTENT: _ClassVar[Outcome]
PROVIDER_UNSPECIFIED: Provider
PROVIDER_WIKIPEDIA: Provider
PROVIDER_BING: Provider
PROVIDER_DATASET: Provider
FORMULA_UNSPECIFIED: Formula
FORMULA_NGD: Formula
FORMULA_CTAG: Formula
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_MEASURED: Outcome
OUTCOME_NEVER_TOGETHER: Outcome
OUTCOME_UNKNOWN: Outcome
OUTCOME_INCONSISTENT: Outcome

class Counting(_message.Message):
    __slots__ = ("provider", "dataset", "offline", "formula")
    PROVIDER_FIELD_NUMBER: _ClassVar[int]
    DATASET_FIELD_NUMBER: _ClassVar[int]
    OFFLINE_FIELD_NUMBER: _ClassVar[int]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    provider: Provider
    dataset: str
    offline: bool
    formula: Formula
    def __init__(self, provider: _Optional[_Union[Provider, str]] = ..., dataset: _Optional[str] = ..., offline: _Optional[bool] = ..., formula: _Optional[_Union[Formula, str]] = ...) -> None: ...

class PageCount(_message.Message):
    __slots__ = ("terms", "pages", "counted_at", "age_seconds", "problem")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    COUNTED_AT_FIELD_NUMBER: _ClassVar[int]
    AGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    terms: _containers.RepeatedScalarFieldContainer[str]
    pages: int
    counted_at: _timestamp_pb2.Timestamp
    age_seconds: float
    problem: str
    def __init__(self, terms: _Optional[_Iterable[str]] = ..., pages: _Optional[int] = ..., counted_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., age_seconds: _Optional[float] = ..., problem: _Optional[str] = ...) -> None: ...

class Distance(_message.Message):
    __slots__ = ("a", "b", "value", "outcome", "note", "count_a", "count_b", "count_both", "count_all")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    COUNT_A_FIELD_NUMBER: _ClassVar[int]
    COUNT_B_FIELD_NUMBER: _ClassVar[int]
    COUNT_BOTH_FIELD_NUMBER: _ClassVar[int]
    COUNT_ALL_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    value: float
    outcome: Outcome
    note: str
    count_a: PageCount
    count_b: PageCount
    count_both: PageCount
    count_all: PageCount
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., value: _Optional[float] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., note: _Optional[str] = ..., count_a: _Optional[_Union[PageCount, _Mapping]] = ..., count_b: _Optional[_Union[PageCount, _Mapping]] = ..., count_both: _Optional[_Union[PageCount, _Mapping]] = ..., count_all: _Optional[_Union[PageCount, _Mapping]] = ...) -> None: ...

class Origin(_message.Message):
    __slots__ = ("provider", "source", "formula")
    PROVIDER_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    provider: Provider
    source: str
    formula: Formula
    def __init__(self, provider: _Optional[_Union[Provider, str]] = ..., source: _Optional[str] = ..., formula: _Optional[_Union[Formula, str]] = ...) -> None: ...

class RequestProgress(_message.Message):
    __slots__ = ("counts", "requests", "done", "seconds")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    counts: int
    requests: int
    done: int
    seconds: float
    def __init__(self, counts: _Optional[int] = ..., requests: _Optional[int] = ..., done: _Optional[int] = ..., seconds: _Optional[float] = ...) -> None: ...

class GetDistanceRequest(_message.Message):
    __slots__ = ("a", "b", "counting")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    COUNTING_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    counting: Counting
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., counting: _Optional[_Union[Counting, _Mapping]] = ...) -> None: ...

class GetDistanceResponse(_message.Message):
    __slots__ = ("distance", "origin")
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    distance: Distance
    origin: Origin
    def __init__(self, distance: _Optional[_Union[Distance, _Mapping]] = ..., origin: _Optional[_Union[Origin, _Mapping]] = ...) -> None: ...

class GetMatrixRequest(_message.Message):
    __slots__ = ("tags", "counting")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    COUNTING_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedScalarFieldContainer[str]
    counting: Counting
    def __init__(self, tags: _Optional[_Iterable[str]] = ..., counting: _Optional[_Union[Counting, _Mapping]] = ...) -> None: ...

class GetMatrixResponse(_message.Message):
    __slots__ = ("progress", "distances", "origin")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    DISTANCES_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    progress: RequestProgress
    distances: _containers.RepeatedCompositeFieldContainer[Distance]
    origin: Origin
    def __init__(self, progress: _Optional[_Union[RequestProgress, _Mapping]] = ..., distances: _Optional[_Iterable[_Union[Distance, _Mapping]]] = ..., origin: _Optional[_Union[Origin, _Mapping]] = ...) -> None: ...

class CorrelateRequest(_message.Message):
    __slots__ = ("dataset", "version", "counting", "pairs", "seed")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    COUNTING_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    counting: Counting
    pairs: int
    seed: int
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., counting: _Optional[_Union[Counting, _Mapping]] = ..., pairs: _Optional[int] = ..., seed: _Optional[int] = ...) -> None: ...

class SampledPair(_message.Message):
    __slots__ = ("a", "b", "similarities", "distance", "outcome")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SIMILARITIES_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    similarities: _containers.RepeatedScalarFieldContainer[float]
    distance: float
    outcome: Outcome
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., similarities: _Optional[_Iterable[float]] = ..., distance: _Optional[float] = ..., outcome: _Optional[_Union[Outcome, str]] = ...) -> None: ...

class SampledTag(_message.Message):
    __slots__ = ("tag", "uses", "pages")
    TAG_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    tag: str
    uses: int
    pages: int
    def __init__(self, tag: _Optional[str] = ..., uses: _Optional[int] = ..., pages: _Optional[int] = ...) -> None: ...

class Correlation(_message.Message):
    __slots__ = ("a", "b", "spearman", "pairs")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SPEARMAN_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    spearman: float
    pairs: int
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., spearman: _Optional[float] = ..., pairs: _Optional[int] = ...) -> None: ...

class Analysis(_message.Message):
    __slots__ = ("measures", "correlations", "pairs", "tags", "uses_against_pages", "origin", "version", "oldest_count_seconds")
    MEASURES_FIELD_NUMBER: _ClassVar[int]
    CORRELATIONS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    USES_AGAINST_PAGES_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    OLDEST_COUNT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    measures: _containers.RepeatedScalarFieldContainer[str]
    correlations: _containers.RepeatedCompositeFieldContainer[Correlation]
    pairs: _containers.RepeatedCompositeFieldContainer[SampledPair]
    tags: _containers.RepeatedCompositeFieldContainer[SampledTag]
    uses_against_pages: float
    origin: Origin
    version: str
    oldest_count_seconds: float
    def __init__(self, measures: _Optional[_Iterable[str]] = ..., correlations: _Optional[_Iterable[_Union[Correlation, _Mapping]]] = ..., pairs: _Optional[_Iterable[_Union[SampledPair, _Mapping]]] = ..., tags: _Optional[_Iterable[_Union[SampledTag, _Mapping]]] = ..., uses_against_pages: _Optional[float] = ..., origin: _Optional[_Union[Origin, _Mapping]] = ..., version: _Optional[str] = ..., oldest_count_seconds: _Optional[float] = ...) -> None: ...

class CorrelateResponse(_message.Message):
    __slots__ = ("progress", "analysis")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    ANALYSIS_FIELD_NUMBER: _ClassVar[int]
    progress: RequestProgress
    analysis: Analysis
    def __init__(self, progress: _Optional[_Union[RequestProgress, _Mapping]] = ..., analysis: _Optional[_Union[Analysis, _Mapping]] = ...) -> None: ...

class StoredCount(_message.Message):
    __slots__ = ("provider", "source", "count")
    PROVIDER_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    provider: Provider
    source: str
    count: PageCount
    def __init__(self, provider: _Optional[_Union[Provider, str]] = ..., source: _Optional[str] = ..., count: _Optional[_Union[PageCount, _Mapping]] = ...) -> None: ...

class ExportCountsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExportCountsResponse(_message.Message):
    __slots__ = ("counts",)
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    counts: _containers.RepeatedCompositeFieldContainer[StoredCount]
    def __init__(self, counts: _Optional[_Iterable[_Union[StoredCount, _Mapping]]] = ...) -> None: ...

class ImportCountsRequest(_message.Message):
    __slots__ = ("counts",)
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    counts: _containers.RepeatedCompositeFieldContainer[StoredCount]
    def __init__(self, counts: _Optional[_Iterable[_Union[StoredCount, _Mapping]]] = ...) -> None: ...

class ImportCountsResponse(_message.Message):
    __slots__ = ("counts",)
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    counts: int
    def __init__(self, counts: _Optional[int] = ...) -> None: ...
