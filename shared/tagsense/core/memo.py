"""Memos that hold a dataset's arrays, and so keep its files mapped even after their deletion."""

import gc
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakSet

R = TypeVar("R")

_memos: WeakSet[Any] = WeakSet()


def memo(size: int) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """Like `lru_cache`, but `clear_memos` empties it."""

    def decorate(function: Callable[..., R]) -> Callable[..., R]:
        _memos.add(cached := lru_cache(size)(function))
        return cached

    return decorate


def clear_memos() -> None:
    for cached in list(_memos):
        cached.cache_clear()
    gc.collect()  # some of what they held refers to itself
