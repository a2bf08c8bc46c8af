from tagsense.v1 import common_pb2 as _common_pb2
from tagsense.v1 import contextualisation_pb2 as _contextualisation_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GoldRow(_message.Message):
    __slots__ = ("item", "tag", "sense", "user")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSE_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    item: str
    tag: str
    sense: str
    user: str
    def __init__(self, item: _Optional[str] = ..., tag: _Optional[str] = ..., sense: _Optional[str] = ..., user: _Optional[str] = ...) -> None: ...

class EvaluateRequest(_message.Message):
    __slots__ = ("dataset", "version", "configurations", "seed", "gold")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATIONS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    GOLD_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    configurations: _containers.RepeatedCompositeFieldContainer[_common_pb2.Configuration]
    seed: int
    gold: _containers.RepeatedCompositeFieldContainer[GoldRow]
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., configurations: _Optional[_Iterable[_Union[_common_pb2.Configuration, _Mapping]]] = ..., seed: _Optional[int] = ..., gold: _Optional[_Iterable[_Union[GoldRow, _Mapping]]] = ...) -> None: ...

class EvaluateResponse(_message.Message):
    __slots__ = ("step", "done", "total", "evaluation")
    STEP_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    step: str
    done: int
    total: int
    evaluation: Evaluation
    def __init__(self, step: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ..., evaluation: _Optional[_Union[Evaluation, _Mapping]] = ...) -> None: ...

class Evaluation(_message.Message):
    __slots__ = ("planted", "ambiguous_tags", "control_tags", "rows", "missing_rows", "incomplete_rows", "unscored_tags", "baseline", "results", "version")
    PLANTED_FIELD_NUMBER: _ClassVar[int]
    AMBIGUOUS_TAGS_FIELD_NUMBER: _ClassVar[int]
    CONTROL_TAGS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    MISSING_ROWS_FIELD_NUMBER: _ClassVar[int]
    INCOMPLETE_ROWS_FIELD_NUMBER: _ClassVar[int]
    UNSCORED_TAGS_FIELD_NUMBER: _ClassVar[int]
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    planted: bool
    ambiguous_tags: int
    control_tags: int
    rows: int
    missing_rows: int
    incomplete_rows: int
    unscored_tags: int
    baseline: Accuracy
    results: _containers.RepeatedCompositeFieldContainer[MethodAccuracy]
    version: str
    def __init__(self, planted: _Optional[bool] = ..., ambiguous_tags: _Optional[int] = ..., control_tags: _Optional[int] = ..., rows: _Optional[int] = ..., missing_rows: _Optional[int] = ..., incomplete_rows: _Optional[int] = ..., unscored_tags: _Optional[int] = ..., baseline: _Optional[_Union[Accuracy, _Mapping]] = ..., results: _Optional[_Iterable[_Union[MethodAccuracy, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class MethodAccuracy(_message.Message):
    __slots__ = ("configuration", "accuracy")
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    ACCURACY_FIELD_NUMBER: _ClassVar[int]
    configuration: _common_pb2.Configuration
    accuracy: Accuracy
    def __init__(self, configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., accuracy: _Optional[_Union[Accuracy, _Mapping]] = ...) -> None: ...

class Accuracy(_message.Message):
    __slots__ = ("ari", "b_cubed", "controls_whole", "top_one", "top_two", "top_three", "confident_share", "confident_accuracy", "reliability")
    ARI_FIELD_NUMBER: _ClassVar[int]
    B_CUBED_FIELD_NUMBER: _ClassVar[int]
    CONTROLS_WHOLE_FIELD_NUMBER: _ClassVar[int]
    TOP_ONE_FIELD_NUMBER: _ClassVar[int]
    TOP_TWO_FIELD_NUMBER: _ClassVar[int]
    TOP_THREE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENT_SHARE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENT_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    RELIABILITY_FIELD_NUMBER: _ClassVar[int]
    ari: float
    b_cubed: float
    controls_whole: float
    top_one: float
    top_two: float
    top_three: float
    confident_share: float
    confident_accuracy: float
    reliability: _containers.RepeatedCompositeFieldContainer[ConfidenceBand]
    def __init__(self, ari: _Optional[float] = ..., b_cubed: _Optional[float] = ..., controls_whole: _Optional[float] = ..., top_one: _Optional[float] = ..., top_two: _Optional[float] = ..., top_three: _Optional[float] = ..., confident_share: _Optional[float] = ..., confident_accuracy: _Optional[float] = ..., reliability: _Optional[_Iterable[_Union[ConfidenceBand, _Mapping]]] = ...) -> None: ...

class ConfidenceBand(_message.Message):
    __slots__ = ("low", "high", "answers", "confidence", "accuracy")
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ACCURACY_FIELD_NUMBER: _ClassVar[int]
    low: float
    high: float
    answers: int
    confidence: float
    accuracy: float
    def __init__(self, low: _Optional[float] = ..., high: _Optional[float] = ..., answers: _Optional[int] = ..., confidence: _Optional[float] = ..., accuracy: _Optional[float] = ...) -> None: ...

class StatedSense(_message.Message):
    __slots__ = ("user", "tag", "first", "second", "rating")
    USER_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    user: str
    tag: str
    first: str
    second: str
    rating: int
    def __init__(self, user: _Optional[str] = ..., tag: _Optional[str] = ..., first: _Optional[str] = ..., second: _Optional[str] = ..., rating: _Optional[int] = ...) -> None: ...

class EvaluateSearchRequest(_message.Message):
    __slots__ = ("dataset", "version", "configuration", "scoring", "seed", "gold", "stated")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    GOLD_FIELD_NUMBER: _ClassVar[int]
    STATED_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    configuration: _common_pb2.Configuration
    scoring: _contextualisation_pb2.Scoring
    seed: int
    gold: _containers.RepeatedCompositeFieldContainer[GoldRow]
    stated: _containers.RepeatedCompositeFieldContainer[StatedSense]
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[_contextualisation_pb2.Scoring, _Mapping]] = ..., seed: _Optional[int] = ..., gold: _Optional[_Iterable[_Union[GoldRow, _Mapping]]] = ..., stated: _Optional[_Iterable[_Union[StatedSense, _Mapping]]] = ...) -> None: ...

class EvaluateSearchResponse(_message.Message):
    __slots__ = ("step", "done", "total", "evaluation")
    STEP_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    step: str
    done: int
    total: int
    evaluation: SearchEvaluation
    def __init__(self, step: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ..., evaluation: _Optional[_Union[SearchEvaluation, _Mapping]] = ...) -> None: ...

class SearchEvaluation(_message.Message):
    __slots__ = ("searches", "users", "unmatched_rows", "undecided_rows", "prediction", "three_tags", "lists", "by_beta", "configuration", "version")
    SEARCHES_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    UNMATCHED_ROWS_FIELD_NUMBER: _ClassVar[int]
    UNDECIDED_ROWS_FIELD_NUMBER: _ClassVar[int]
    PREDICTION_FIELD_NUMBER: _ClassVar[int]
    THREE_TAGS_FIELD_NUMBER: _ClassVar[int]
    LISTS_FIELD_NUMBER: _ClassVar[int]
    BY_BETA_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    searches: int
    users: int
    unmatched_rows: int
    undecided_rows: int
    prediction: SensePrediction
    three_tags: SensePrediction
    lists: SearchLists
    by_beta: _containers.RepeatedCompositeFieldContainer[SearchLists]
    configuration: _common_pb2.Configuration
    version: str
    def __init__(self, searches: _Optional[int] = ..., users: _Optional[int] = ..., unmatched_rows: _Optional[int] = ..., undecided_rows: _Optional[int] = ..., prediction: _Optional[_Union[SensePrediction, _Mapping]] = ..., three_tags: _Optional[_Union[SensePrediction, _Mapping]] = ..., lists: _Optional[_Union[SearchLists, _Mapping]] = ..., by_beta: _Optional[_Iterable[_Union[SearchLists, _Mapping]]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., version: _Optional[str] = ...) -> None: ...

class SensePrediction(_message.Message):
    __slots__ = ("popularity", "own", "friends", "both")
    POPULARITY_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_FIELD_NUMBER: _ClassVar[int]
    BOTH_FIELD_NUMBER: _ClassVar[int]
    popularity: float
    own: float
    friends: float
    both: float
    def __init__(self, popularity: _Optional[float] = ..., own: _Optional[float] = ..., friends: _Optional[float] = ..., both: _Optional[float] = ...) -> None: ...

class SearchLists(_message.Message):
    __slots__ = ("beta", "plain", "own", "friends")
    BETA_FIELD_NUMBER: _ClassVar[int]
    PLAIN_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_FIELD_NUMBER: _ClassVar[int]
    beta: float
    plain: ListQuality
    own: ListQuality
    friends: ListQuality
    def __init__(self, beta: _Optional[float] = ..., plain: _Optional[_Union[ListQuality, _Mapping]] = ..., own: _Optional[_Union[ListQuality, _Mapping]] = ..., friends: _Optional[_Union[ListQuality, _Mapping]] = ...) -> None: ...

class ListQuality(_message.Message):
    __slots__ = ("precision", "recall", "classified")
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    CLASSIFIED_FIELD_NUMBER: _ClassVar[int]
    precision: float
    recall: float
    classified: float
    def __init__(self, precision: _Optional[float] = ..., recall: _Optional[float] = ..., classified: _Optional[float] = ...) -> None: ...

class EvaluateRecommendationRequest(_message.Message):
    __slots__ = ("dataset", "version", "configuration", "scoring", "seed")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    configuration: _common_pb2.Configuration
    scoring: _contextualisation_pb2.Scoring
    seed: int
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., scoring: _Optional[_Union[_contextualisation_pb2.Scoring, _Mapping]] = ..., seed: _Optional[int] = ...) -> None: ...

class EvaluateRecommendationResponse(_message.Message):
    __slots__ = ("step", "done", "total", "evaluation")
    STEP_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    step: str
    done: int
    total: int
    evaluation: RecommendationEvaluation
    def __init__(self, step: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ..., evaluation: _Optional[_Union[RecommendationEvaluation, _Mapping]] = ...) -> None: ...

class RecommendationEvaluation(_message.Message):
    __slots__ = ("users", "k", "plain", "senses", "configuration", "version")
    USERS_FIELD_NUMBER: _ClassVar[int]
    K_FIELD_NUMBER: _ClassVar[int]
    PLAIN_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    users: int
    k: int
    plain: RecommendationQuality
    senses: RecommendationQuality
    configuration: _common_pb2.Configuration
    version: str
    def __init__(self, users: _Optional[int] = ..., k: _Optional[int] = ..., plain: _Optional[_Union[RecommendationQuality, _Mapping]] = ..., senses: _Optional[_Union[RecommendationQuality, _Mapping]] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., version: _Optional[str] = ...) -> None: ...

class RecommendationQuality(_message.Message):
    __slots__ = ("precision", "recall", "ndcg")
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    NDCG_FIELD_NUMBER: _ClassVar[int]
    precision: float
    recall: float
    ndcg: float
    def __init__(self, precision: _Optional[float] = ..., recall: _Optional[float] = ..., ndcg: _Optional[float] = ...) -> None: ...
