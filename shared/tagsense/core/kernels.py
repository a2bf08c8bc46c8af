"""Loops that are written once, and either interpreted or compiled by numba.

Loading numba costs more than interpreting a small query. So a process interprets until it has
spent about that cost, and compiles from then on. Both ways must give the same bits: kernels keep
to int64 and float64 arithmetic, and use no fast-math.
"""

import os
import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

_lock = threading.Lock()
_unregistered: list[tuple[Callable[..., Any], dict[str, bool]]] = []
_steps_left = 0.0 if os.environ.get("TAGSENSE_COMPILE") == "1" else 600_000.0


def always_compile() -> None:
    """For long-lived processes, which gain nothing by putting it off."""
    global _steps_left
    _steps_left = 0


def subroutine(function: F) -> F:
    """Lets kernels call `function`. Keep both in one file: numba's cache watches only that one."""
    _unregistered.append((function, {}))
    return function


def in_place(function: F) -> F:
    """A subroutine that allocates no array, so numba need not count references to its arguments."""
    _unregistered.append((function, {"_nrt": False}))
    return function


class Kernel(Generic[P, R]):
    def __init__(self, function: Callable[P, R]) -> None:
        self.interpreted = function
        self._compiled: Callable[P, R] | None = None

    def sized(self, steps: float) -> Callable[P, R]:
        """The quicker form for a job of about this many inner steps."""
        global _steps_left
        _steps_left -= steps
        return self.interpreted if _steps_left > 0 else self.compiled

    @property
    def compiled(self) -> Callable[P, R]:
        with _lock:
            if self._compiled is None:
                from numba import njit
                from numba.extending import register_jitable

                while _unregistered:
                    function, options = _unregistered.pop()
                    register_jitable(error_model="numpy", **options)(function)
                self._compiled = njit(cache=True, nogil=True, error_model="numpy")(self.interpreted)
            return self._compiled
