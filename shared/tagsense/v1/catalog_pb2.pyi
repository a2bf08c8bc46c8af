from tagsense.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ImportMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    IMPORT_MODE_UNSPECIFIED: _ClassVar[ImportMode]
    IMPORT_MODE_REPLACE: _ClassVar[ImportMode]
    IMPORT_MODE_APPEND: _ClassVar[ImportMode]

class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    KIND_UNSPECIFIED: _ClassVar[Kind]
    KIND_TAG: _ClassVar[Kind]
    KIND_USER: _ClassVar[Kind]
    KIND_ITEM: _ClassVar[Kind]
IMPORT_MODE_UNSPECIFIED: ImportMode
IMPORT_MODE_REPLACE: ImportMode
IMPORT_MODE_APPEND: ImportMode
KIND_UNSPECIFIED: Kind
KIND_TAG: Kind
KIND_USER: Kind
KIND_ITEM: Kind

class Dataset(_message.Message):
    __slots__ = ("name", "users", "items", "tags", "assignments", "friendships", "likes", "version", "synthetic", "latest", "problem")
    NAME_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    FRIENDSHIPS_FIELD_NUMBER: _ClassVar[int]
    LIKES_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SYNTHETIC_FIELD_NUMBER: _ClassVar[int]
    LATEST_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    name: str
    users: int
    items: int
    tags: int
    assignments: int
    friendships: int
    likes: int
    version: str
    synthetic: bool
    latest: bool
    problem: str
    def __init__(self, name: _Optional[str] = ..., users: _Optional[int] = ..., items: _Optional[int] = ..., tags: _Optional[int] = ..., assignments: _Optional[int] = ..., friendships: _Optional[int] = ..., likes: _Optional[int] = ..., version: _Optional[str] = ..., synthetic: _Optional[bool] = ..., latest: _Optional[bool] = ..., problem: _Optional[str] = ...) -> None: ...

class Assignment(_message.Message):
    __slots__ = ("user", "item", "tag")
    USER_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    user: str
    item: str
    tag: str
    def __init__(self, user: _Optional[str] = ..., item: _Optional[str] = ..., tag: _Optional[str] = ...) -> None: ...

class Friendship(_message.Message):
    __slots__ = ("user", "friend")
    USER_FIELD_NUMBER: _ClassVar[int]
    FRIEND_FIELD_NUMBER: _ClassVar[int]
    user: str
    friend: str
    def __init__(self, user: _Optional[str] = ..., friend: _Optional[str] = ...) -> None: ...

class Like(_message.Message):
    __slots__ = ("user", "like")
    USER_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    user: str
    like: str
    def __init__(self, user: _Optional[str] = ..., like: _Optional[str] = ...) -> None: ...

class Title(_message.Message):
    __slots__ = ("item", "title")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    item: str
    title: str
    def __init__(self, item: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class Alias(_message.Message):
    __slots__ = ("tag", "alias")
    TAG_FIELD_NUMBER: _ClassVar[int]
    ALIAS_FIELD_NUMBER: _ClassVar[int]
    tag: str
    alias: str
    def __init__(self, tag: _Optional[str] = ..., alias: _Optional[str] = ...) -> None: ...

class Forget(_message.Message):
    __slots__ = ("user", "item", "dry_run")
    USER_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    user: str
    item: str
    dry_run: bool
    def __init__(self, user: _Optional[str] = ..., item: _Optional[str] = ..., dry_run: _Optional[bool] = ...) -> None: ...

class Forgotten(_message.Message):
    __slots__ = ("assignments", "items", "tags", "friendships", "likes")
    ASSIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    FRIENDSHIPS_FIELD_NUMBER: _ClassVar[int]
    LIKES_FIELD_NUMBER: _ClassVar[int]
    assignments: int
    items: int
    tags: int
    friendships: int
    likes: int
    def __init__(self, assignments: _Optional[int] = ..., items: _Optional[int] = ..., tags: _Optional[int] = ..., friendships: _Optional[int] = ..., likes: _Optional[int] = ...) -> None: ...

class StageDatasetRequest(_message.Message):
    __slots__ = ("dataset", "mode", "synthetic", "assignments", "friendships", "likes", "titles", "arrow", "aliases", "forget")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    SYNTHETIC_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    FRIENDSHIPS_FIELD_NUMBER: _ClassVar[int]
    LIKES_FIELD_NUMBER: _ClassVar[int]
    TITLES_FIELD_NUMBER: _ClassVar[int]
    ARROW_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    FORGET_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    mode: ImportMode
    synthetic: bool
    assignments: _containers.RepeatedCompositeFieldContainer[Assignment]
    friendships: _containers.RepeatedCompositeFieldContainer[Friendship]
    likes: _containers.RepeatedCompositeFieldContainer[Like]
    titles: _containers.RepeatedCompositeFieldContainer[Title]
    arrow: bytes
    aliases: _containers.RepeatedCompositeFieldContainer[Alias]
    forget: Forget
    def __init__(self, dataset: _Optional[str] = ..., mode: _Optional[_Union[ImportMode, str]] = ..., synthetic: _Optional[bool] = ..., assignments: _Optional[_Iterable[_Union[Assignment, _Mapping]]] = ..., friendships: _Optional[_Iterable[_Union[Friendship, _Mapping]]] = ..., likes: _Optional[_Iterable[_Union[Like, _Mapping]]] = ..., titles: _Optional[_Iterable[_Union[Title, _Mapping]]] = ..., arrow: _Optional[bytes] = ..., aliases: _Optional[_Iterable[_Union[Alias, _Mapping]]] = ..., forget: _Optional[_Union[Forget, _Mapping]] = ...) -> None: ...

class Skipped(_message.Message):
    __slots__ = ("reason", "rows")
    REASON_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    reason: str
    rows: int
    def __init__(self, reason: _Optional[str] = ..., rows: _Optional[int] = ...) -> None: ...

class StageDatasetResponse(_message.Message):
    __slots__ = ("dataset", "base_version", "rows_read", "assignments_read", "merged", "skipped", "notes", "base_builds", "forgotten")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    BASE_VERSION_FIELD_NUMBER: _ClassVar[int]
    ROWS_READ_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_READ_FIELD_NUMBER: _ClassVar[int]
    MERGED_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    BASE_BUILDS_FIELD_NUMBER: _ClassVar[int]
    FORGOTTEN_FIELD_NUMBER: _ClassVar[int]
    dataset: Dataset
    base_version: str
    rows_read: int
    assignments_read: int
    merged: int
    skipped: _containers.RepeatedCompositeFieldContainer[Skipped]
    notes: _containers.RepeatedScalarFieldContainer[str]
    base_builds: _containers.RepeatedCompositeFieldContainer[_common_pb2.Configuration]
    forgotten: Forgotten
    def __init__(self, dataset: _Optional[_Union[Dataset, _Mapping]] = ..., base_version: _Optional[str] = ..., rows_read: _Optional[int] = ..., assignments_read: _Optional[int] = ..., merged: _Optional[int] = ..., skipped: _Optional[_Iterable[_Union[Skipped, _Mapping]]] = ..., notes: _Optional[_Iterable[str]] = ..., base_builds: _Optional[_Iterable[_Union[_common_pb2.Configuration, _Mapping]]] = ..., forgotten: _Optional[_Union[Forgotten, _Mapping]] = ...) -> None: ...

class PublishDatasetRequest(_message.Message):
    __slots__ = ("dataset", "version", "base_version")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    BASE_VERSION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    base_version: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., base_version: _Optional[str] = ...) -> None: ...

class PublishDatasetResponse(_message.Message):
    __slots__ = ("dataset", "notes")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    dataset: Dataset
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, dataset: _Optional[_Union[Dataset, _Mapping]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class ListDatasetsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDatasetsResponse(_message.Message):
    __slots__ = ("datasets", "next_page_token")
    DATASETS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    datasets: _containers.RepeatedCompositeFieldContainer[Dataset]
    next_page_token: str
    def __init__(self, datasets: _Optional[_Iterable[_Union[Dataset, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetDatasetRequest(_message.Message):
    __slots__ = ("dataset", "version")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class GetDatasetResponse(_message.Message):
    __slots__ = ("dataset",)
    DATASET_FIELD_NUMBER: _ClassVar[int]
    dataset: Dataset
    def __init__(self, dataset: _Optional[_Union[Dataset, _Mapping]] = ...) -> None: ...

class GetStatisticsRequest(_message.Message):
    __slots__ = ("dataset", "version")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ...) -> None: ...

class BuildStatistics(_message.Message):
    __slots__ = ("configuration", "tags", "senses", "senses_per_tag", "tags_per_sense")
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    SENSES_PER_TAG_FIELD_NUMBER: _ClassVar[int]
    TAGS_PER_SENSE_FIELD_NUMBER: _ClassVar[int]
    configuration: _common_pb2.Configuration
    tags: int
    senses: int
    senses_per_tag: _common_pb2.Spread
    tags_per_sense: _common_pb2.Spread
    def __init__(self, configuration: _Optional[_Union[_common_pb2.Configuration, _Mapping]] = ..., tags: _Optional[int] = ..., senses: _Optional[int] = ..., senses_per_tag: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ..., tags_per_sense: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ...) -> None: ...

class GetStatisticsResponse(_message.Message):
    __slots__ = ("dataset", "tags_per_user", "assignments_per_user", "tags_per_item", "assignments_per_item", "builds", "tag_frequencies")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    TAGS_PER_USER_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_PER_USER_FIELD_NUMBER: _ClassVar[int]
    TAGS_PER_ITEM_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_PER_ITEM_FIELD_NUMBER: _ClassVar[int]
    BUILDS_FIELD_NUMBER: _ClassVar[int]
    TAG_FREQUENCIES_FIELD_NUMBER: _ClassVar[int]
    dataset: Dataset
    tags_per_user: _common_pb2.Spread
    assignments_per_user: _common_pb2.Spread
    tags_per_item: _common_pb2.Spread
    assignments_per_item: _common_pb2.Spread
    builds: _containers.RepeatedCompositeFieldContainer[BuildStatistics]
    tag_frequencies: _containers.RepeatedCompositeFieldContainer[RankFrequency]
    def __init__(self, dataset: _Optional[_Union[Dataset, _Mapping]] = ..., tags_per_user: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ..., assignments_per_user: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ..., tags_per_item: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ..., assignments_per_item: _Optional[_Union[_common_pb2.Spread, _Mapping]] = ..., builds: _Optional[_Iterable[_Union[BuildStatistics, _Mapping]]] = ..., tag_frequencies: _Optional[_Iterable[_Union[RankFrequency, _Mapping]]] = ...) -> None: ...

class RankFrequency(_message.Message):
    __slots__ = ("rank", "uses")
    RANK_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    rank: int
    uses: int
    def __init__(self, rank: _Optional[int] = ..., uses: _Optional[int] = ...) -> None: ...

class CompleteRequest(_message.Message):
    __slots__ = ("dataset", "version", "text", "kind", "limit")
    DATASET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    version: str
    text: str
    kind: Kind
    limit: int
    def __init__(self, dataset: _Optional[str] = ..., version: _Optional[str] = ..., text: _Optional[str] = ..., kind: _Optional[_Union[Kind, str]] = ..., limit: _Optional[int] = ...) -> None: ...

class Completion(_message.Message):
    __slots__ = ("name", "title", "size")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    size: int
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., size: _Optional[int] = ...) -> None: ...

class CompleteResponse(_message.Message):
    __slots__ = ("completions", "version")
    COMPLETIONS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    completions: _containers.RepeatedCompositeFieldContainer[Completion]
    version: str
    def __init__(self, completions: _Optional[_Iterable[_Union[Completion, _Mapping]]] = ..., version: _Optional[str] = ...) -> None: ...

class RemoveDatasetRequest(_message.Message):
    __slots__ = ("dataset",)
    DATASET_FIELD_NUMBER: _ClassVar[int]
    dataset: str
    def __init__(self, dataset: _Optional[str] = ...) -> None: ...

class RemoveDatasetResponse(_message.Message):
    __slots__ = ("notes",)
    NOTES_FIELD_NUMBER: _ClassVar[int]
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, notes: _Optional[_Iterable[str]] = ...) -> None: ...
