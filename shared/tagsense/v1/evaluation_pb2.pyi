from tagsense.v1 import common_pb2 as _common_pb2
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
