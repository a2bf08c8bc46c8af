"""Memos that hold a dataset's arrays, and so keep its files mapped even after their deletion."""

import gc
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakSet

R = TypeVar("R")

_lock = threading.Lock()  # a call may import a module, and so add a memo, while they are cleared
_memos: WeakSet[Any] = WeakSet()


def memo(size: int) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """Like `lru_cache`, but `clear_memos` empties it."""

    def decorate(function: Callable[..., R]) -> Callable[..., R]:
        with _lock:
            _memos.add(cached := lru_cache(size)(function))
        return cached

    return decorate


def clear_memos() -> None:
    with _lock:
        for cached in _memos:
            cached.cache_clear()
    gc.collect()  # some of what they held refers to itself
