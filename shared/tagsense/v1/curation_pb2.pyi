import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tagsense.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTION_UNSPECIFIED: _ClassVar[Action]
    ACTION_RENAME: _ClassVar[Action]
    ACTION_MERGE: _ClassVar[Action]
    ACTION_PROMOTE: _ClassVar[Action]
    ACTION_PIN: _ClassVar[Action]
    ACTION_ACCEPT: _ClassVar[Action]
    ACTION_REJECT: _ClassVar[Action]

class ChangeKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CHANGE_KIND_UNSPECIFIED: _ClassVar[ChangeKind]
    CHANGE_KIND_APPEARED: _ClassVar[ChangeKind]
    CHANGE_KIND_SPLIT: _ClassVar[ChangeKind]
    CHANGE_KIND_MERGED: _ClassVar[ChangeKind]
    CHANGE_KIND_VANISHED: _ClassVar[ChangeKind]
ACTION_UNSPECIFIED: Action
ACTION_RENAME: Action
ACTION_MERGE: Action
ACTION_PROMOTE: Action
ACTION_PIN: Action
ACTION_ACCEPT: Action
ACTION_REJECT: Action
CHANGE_KIND_UNSPECIFIED: ChangeKind
CHANGE_KIND_APPEARED: ChangeKind
CHANGE_KIND_SPLIT: ChangeKind
CHANGE_KIND_MERGED: ChangeKind
CHANGE_KIND_VANISHED: ChangeKind

class Decision(_message.Message):
    __slots__ = ("id", "action", "tag", "sense", "into", "label", "item", "aliases", "anchors", "made_at", "problem")
    ID_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSE_FIELD_NUMBER: _ClassVar[int]
    INTO_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    ANCHORS_FIELD_NUMBER: _ClassVar[int]
    MADE_AT_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    id: int
    action: Action
    tag: str
    sense: str
    into: str
    label: str
    item: str
    aliases: _containers.RepeatedScalarFieldContainer[str]
    anchors: _containers.RepeatedScalarFieldContainer[str]
    made_at: _timestamp_pb2.Timestamp
    problem: str
    def __init__(self, id: _Optional[int] = ..., action: _Optional[_Union[Action, str]] = ..., tag: _Optional[str] = ..., sense: _Optional[str] = ..., into: _Optional[str] = ..., label: _Optional[str] = ..., item: _Optional[str] = ..., aliases: _Optional[_Iterable[str]] = ..., anchors: _Optional[_Iterable[str]] = ..., made_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., problem: _Optional[str] = ...) -> None: ...

class DecideRequest(_message.Message):
    __slots__ = ("dataset", "decisions", "restore")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    restore: bool
    def __init__(self, dataset: _Optional[str] = ..., decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ..., restore: _Optional[bool] = ...) -> None: ...

class DecideResponse(_message.Message):
    __slots__ = ("decisions",)
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    def __init__(self, decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ...) -> None: ...

class ListDecisionsRequest(_message.Message):
    __slots__ = ("dataset", "tag", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    tag: str
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., tag: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDecisionsResponse(_message.Message):
    __slots__ = ("decisions", "next_page_token", "version")
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    next_page_token: str
    version: str
    def __init__(self, decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class UndoDecisionRequest(_message.Message):
    __slots__ = ("dataset", "id")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    id: int
    def __init__(self, dataset: _Optional[str] = ..., id: _Optional[int] = ...) -> None: ...

class UndoDecisionResponse(_message.Message):
    __slots__ = ("decision",)
    DECISION_FIELD_NUMBER: _ClassVar[int]
    decision: Decision
    def __init__(self, decision: _Optional[_Union[Decision, _Mapping]] = ...) -> None: ...

class DiffRequest(_message.Message):
    __slots__ = ("dataset", "from_version", "to_version", "configuration", "tag", "page_size", "page_token")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    FROM_VERSION_FIELD_NUMBER: _ClassVar[int]
    TO_VERSION_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    from_version: str
    to_version: str
    configuration: _common_pb2.Configuration
    tag: str
    page_size: int
    page_token: str
    def __init__(self, dataset: _Optional[str] = ..., from_version: _Optional[str] = ..., to_version: _Optional[str] = ..., configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., tag: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Change(_message.Message):
    __slots__ = ("kind", "tag", "sense_id", "label", "items", "other_id", "other_label")
    KIND_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    SENSE_ID_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    OTHER_ID_FIELD_NUMBER: _ClassVar[int]
    OTHER_LABEL_FIELD_NUMBER: _ClassVar[int]
    kind: ChangeKind
    tag: str
    sense_id: str
    label: str
    items: int
    other_id: str
    other_label: str
    def __init__(self, kind: _Optional[_Union[ChangeKind, str]] = ..., tag: _Optional[str] = ..., sense_id: _Optional[str] = ..., label: _Optional[str] = ..., items: _Optional[int] = ..., other_id: _Optional[str] = ..., other_label: _Optional[str] = ...) -> None: ...

class DiffResponse(_message.Message):
    __slots__ = ("changes", "total", "kept", "from_version", "to_version", "next_page_token")
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    FROM_VERSION_FIELD_NUMBER: _ClassVar[int]
    TO_VERSION_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[Change]
    total: int
    kept: float
    from_version: str
    to_version: str
    next_page_token: str
    def __init__(self, changes: _Optional[_Iterable[_Union[Change, _Mapping]]] = ..., total: _Optional[int] = ..., kept: _Optional[float] = ..., from_version: _Optional[str] = ..., to_version: _Optional[str] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DecisionLog(_message.Message):
    __slots__ = ("decisions", "last_id", "last_promoted", "revision")
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    LAST_ID_FIELD_NUMBER: _ClassVar[int]
    LAST_PROMOTED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    last_id: int
    last_promoted: int
    revision: str
    def __init__(self, decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ..., last_id: _Optional[int] = ..., last_promoted: _Optional[int] = ..., revision: _Optional[str] = ...) -> None: ...
