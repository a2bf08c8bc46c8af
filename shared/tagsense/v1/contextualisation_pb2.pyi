from tagsense.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Weighting(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    WEIGHTING_UNSPECIFIED: _ClassVar[Weighting]
    WEIGHTING_TF: _ClassVar[Weighting]
    WEIGHTING_TFIDF: _ClassVar[Weighting]
    WEIGHTING_BM25: _ClassVar[Weighting]

class Scorer(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCORER_UNSPECIFIED: _ClassVar[Scorer]
    SCORER_COSINE: _ClassVar[Scorer]
    SCORER_DOT: _ClassVar[Scorer]
    SCORER_POSTERIOR: _ClassVar[Scorer]
    SCORER_DICE: _ClassVar[Scorer]

class Evidence(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVIDENCE_UNSPECIFIED: _ClassVar[Evidence]
    EVIDENCE_OWN: _ClassVar[Evidence]
    EVIDENCE_FRIENDS: _ClassVar[Evidence]
    EVIDENCE_BOTH: _ClassVar[Evidence]

class FileFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FILE_FORMAT_UNSPECIFIED: _ClassVar[FileFormat]
    FILE_FORMAT_CSV: _ClassVar[FileFormat]
    FILE_FORMAT_PARQUET: _ClassVar[FileFormat]
WEIGHTING_UNSPECIFIED: Weighting
WEIGHTING_TF: Weighting
WEIGHTING_TFIDF: Weighting
WEIGHTING_BM25: Weighting
SCORER_UNSPECIFIED: Scorer
SCORER_COSINE: Scorer
SCORER_DOT: Scorer
SCORER_POSTERIOR: Scorer
SCORER_DICE: Scorer
EVIDENCE_UNSPECIFIED: Evidence
EVIDENCE_OWN: Evidence
EVIDENCE_FRIENDS: Evidence
EVIDENCE_BOTH: Evidence
FILE_FORMAT_UNSPECIFIED: FileFormat
FILE_FORMAT_CSV: FileFormat
FILE_FORMAT_PARQUET: FileFormat

class Scoring(_message.Message):
    __slots__ = ("weighting", "scorer", "evidence", "alpha", "k", "beta")
    WEIGHTING_FIELD_NUMBER: _ClassVar[int]
    SCORER_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    K_FIELD_NUMBER: _ClassVar[int]
    BETA_FIELD_NUMBER: _ClassVar[int]
    weighting: Weighting
    scorer: Scorer
    evidence: Evidence
    alpha: float
    k: int
    beta: float
    def __init__(self, weighting: _Optional[_Union[Weighting, str]] = ..., scorer: _Optional[_Union[Scorer, str]] = ..., evidence: _Optional[_Union[Evidence, str]] = ..., alpha: _Optional[float] = ..., k: _Optional[int] = ..., beta: _Optional[float] = ...) -> None: ...

class Profile(_message.Message):
    __slots__ = ("tags", "user", "item", "likes")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    LIKES_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    user: str
    item: str
    likes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tags: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ..., user: _Optional[str] = ..., item: _Optional[str] = ..., likes: _Optional[_Iterable[str]] = ...) -> None: ...

class ResolveRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "profile", "configuration", "scoring")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    profile: Profile
    configuration: _common_pb2.Configuration
    scoring: Scoring
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("sense", "score", "confidence", "evidence", "unclassified")
    SENSE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    UNCLASSIFIED_FIELD_NUMBER: _ClassVar[int]
    sense: _common_pb2.Sense
    score: float
    confidence: float
    evidence: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    unclassified: bool
    def __init__(self, sense: _Optional[_Union[_common_pb2.Sense, _Mapping]] = ..., score: _Optional[float] = ..., confidence: _Optional[float] = ..., evidence: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ..., unclassified: _Optional[bool] = ...) -> None: ...

class ResolveResponse(_message.Message):
    __slots__ = ("tag", "matches", "unknown_tags", "no_evidence", "contextualised", "profile", "configuration", "version", "decided_by", "friends", "friends_weight")
    TAG_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_TAGS_FIELD_NUMBER: _ClassVar[int]
    NO_EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXTUALISED_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    DECIDED_BY_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_WEIGHT_FIELD_NUMBER: _ClassVar[int]
    tag: str
    matches: _containers.RepeatedCompositeFieldContainer[Match]
    unknown_tags: _containers.RepeatedScalarFieldContainer[str]
    no_evidence: bool
    contextualised: str
    profile: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    configuration: _common_pb2.Configuration
    version: str
    decided_by: Evidence
    friends: int
    friends_weight: float
    def __init__(self, tag: _Optional[str] = ..., matches: _Optional[_Iterable[_Union[Match, _Mapping]]] = ..., unknown_tags: _Optional[_Iterable[str]] = ..., no_evidence: _Optional[bool] = ..., contextualised: _Optional[str] = ..., profile: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., version: _Optional[str] = ..., decided_by: _Optional[_Union[Evidence, str]] = ..., friends: _Optional[int] = ..., friends_weight: _Optional[float] = ...) -> None: ...

class ContextualiseRequest(_message.Message):
    __slots__ = ("dataset", "version", "profile", "configuration", "scoring", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    profile: Profile
    configuration: _common_pb2.Configuration
    scoring: Scoring
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ResolvedTag(_message.Message):
    __slots__ = ("tag", "weight", "contextualised", "sense", "sense_id", "score", "confidence", "evidence", "no_evidence", "context")
    TAG_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    CONTEXTUALISED_FIELD_NUMBER: _ClassVar[int]
    SENSE_FIELD_NUMBER: _ClassVar[int]
    SENSE_ID_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    NO_EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    tag: str
    weight: float
    contextualised: str
    sense: str
    sense_id: str
    score: float
    confidence: float
    evidence: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    no_evidence: bool
    context: str
    def __init__(self, tag: _Optional[str] = ..., weight: _Optional[float] = ..., contextualised: _Optional[str] = ..., sense: _Optional[str] = ..., sense_id: _Optional[str] = ..., score: _Optional[float] = ..., confidence: _Optional[float] = ..., evidence: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ..., no_evidence: _Optional[bool] = ..., context: _Optional[str] = ...) -> None: ...

class ContextualiseResponse(_message.Message):
    __slots__ = ("tags", "unknown_tags", "next_page_token", "version")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_TAGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[ResolvedTag]
    unknown_tags: _containers.RepeatedScalarFieldContainer[str]
    next_page_token: str
    version: str
    def __init__(self, tags: _Optional[_Iterable[_Union[ResolvedTag, _Mapping]]] = ..., unknown_tags: _Optional[_Iterable[str]] = ..., next_page_token: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("tag", "profile")
    TAG_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    tag: str
    profile: Profile
    def __init__(self, tag: _Optional[str] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ...) -> None: ...

class BatchResolveRequest(_message.Message):
    __slots__ = ("dataset", "version", "questions", "configuration", "scoring", "explain")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    questions: _containers.RepeatedCompositeFieldContainer[Question]
    configuration: _common_pb2.Configuration
    scoring: Scoring
    explain: bool
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., questions: _Optional[_Iterable[_Union[Question, _Mapping]]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., explain: _Optional[bool] = ...) -> None: ...

class BatchResolveResponse(_message.Message):
    __slots__ = ("tags", "unknown_tags", "version")
    TAGS_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_TAGS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    tags: _containers.RepeatedCompositeFieldContainer[ResolvedTag]
    unknown_tags: _containers.RepeatedScalarFieldContainer[str]
    version: str
    def __init__(self, tags: _Optional[_Iterable[_Union[ResolvedTag, _Mapping]]] = ..., unknown_tags: _Optional[_Iterable[str]] = ..., version: _Optional[str] = ...) -> None: ...

class ListTaggedItemsRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "sense", "configuration", "scoring", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    sense: str
    configuration: _common_pb2.Configuration
    scoring: Scoring
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., sense: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class TaggedItem(_message.Message):
    __slots__ = ("item", "resolved", "tags", "score")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    item: _common_pb2.Item
    resolved: ResolvedTag
    tags: _containers.RepeatedScalarFieldContainer[str]
    score: float
    def __init__(self, item: _Optional[_Union[_common_pb2.Item, _Mapping]] = ..., resolved: _Optional[_Union[ResolvedTag, _Mapping]] = ..., tags: _Optional[_Iterable[str]] = ..., score: _Optional[float] = ...) -> None: ...

class ListTaggedItemsResponse(_message.Message):
    __slots__ = ("items", "total", "next_page_token", "version")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[TaggedItem]
    total: int
    next_page_token: str
    version: str
    def __init__(self, items: _Optional[_Iterable[_Union[TaggedItem, _Mapping]]] = ..., total: _Optional[int] = ..., next_page_token: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("dataset", "version", "tag", "profile", "configuration", "scoring", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    tag: str
    profile: Profile
    configuration: _common_pb2.Configuration
    scoring: Scoring
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., tag: _Optional[str] = ..., profile: _Optional[_Union[Profile, _Mapping]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("items", "total", "resolved", "next_page_token", "version")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[TaggedItem]
    total: int
    resolved: ResolveResponse
    next_page_token: str
    version: str
    def __init__(self, items: _Optional[_Iterable[_Union[TaggedItem, _Mapping]]] = ..., total: _Optional[int] = ..., resolved: _Optional[_Union[ResolveResponse, _Mapping]] = ..., next_page_token: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class RecommendRequest(_message.Message):
    __slots__ = ("dataset", "version", "user", "configuration", "scoring", "limit", "without_senses")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_SENSES_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    user: str
    configuration: _common_pb2.Configuration
    scoring: Scoring
    limit: int
    without_senses: bool
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., user: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., limit: _Optional[int] = ..., without_senses: _Optional[bool] = ...) -> None: ...

class Recommendation(_message.Message):
    __slots__ = ("item", "score", "evidence")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    item: _common_pb2.Item
    score: float
    evidence: _containers.RepeatedCompositeFieldContainer[_common_pb2.WeightedTag]
    def __init__(self, item: _Optional[_Union[_common_pb2.Item, _Mapping]] = ..., score: _Optional[float] = ..., evidence: _Optional[_Iterable[_Union[_common_pb2.WeightedTag, _Mapping]]] = ...) -> None: ...

class RecommendResponse(_message.Message):
    __slots__ = ("items", "version")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Recommendation]
    version: str
    def __init__(self, items: _Optional[_Iterable[_Union[Recommendation, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class ExportRequest(_message.Message):
    __slots__ = ("dataset", "version", "configuration", "scoring", "by", "format", "tag", "min_confidence", "doubtful_first")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIRST_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    configuration: _common_pb2.Configuration
    scoring: Scoring
    by: _common_pb2.Space
    format: FileFormat
    tag: str
    min_confidence: float
    doubtful_first: bool
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[Scoring, _Mapping]] = ..., by: _Optional[_Union[_common_pb2.Space, str]] = ..., format: _Optional[_Union[FileFormat, str]] = ..., tag: _Optional[str] = ..., min_confidence: _Optional[float] = ..., doubtful_first: _Optional[bool] = ...) -> None: ...

class ExportResponse(_message.Message):
    __slots__ = ("data", "rows", "version")
    DATA_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    rows: int
    version: str
    def __init__(self, data: _Optional[bytes] = ..., rows: _Optional[int] = ..., version: _Optional[str] = ...) -> None: ...
