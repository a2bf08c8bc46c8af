"""Runs `map_blocks` on a Dask cluster. Import it only when one is named."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from tagsense.core import blocks, kernels
from tagsense.core.arrays import Array
from tagsense.core.errors import FailedPreconditionError, UnavailableError

WAIT_SECONDS = 20.0
_RELEASE = version("tagsense")


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    try:
        import dask.config
        import distributed
    except ImportError:
        raise FailedPreconditionError(
            '--cluster needs the extra: pip install ".[cluster]"'
        ) from None
    # A step is large on purpose.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
        try:
            client = distributed.Client(address, timeout=WAIT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnavailableError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        token = blocks.runner.set(partial(_run, client, address))
        try:
            yield
        finally:
            blocks.runner.reset(token)
            client.close()


class _Step:
    """A block function with all its arrays, which travels as one array of bytes.

    Dask would send the arrays end to end, and so leave them unaligned.
    """

    def __init__(self, pickled: Array) -> None:
        self._pickled = pickled
        self.function = pickle.loads(pickled.data)

    def __reduce__(self) -> tuple[type["_Step"], tuple[Array]]:
        return _Step, (self._pickled,)


def _run(
    client: Any, address: str, function: Callable[[Array], Any], parts: list[Array]
) -> Iterator[Any]:
    import cloudpickle

    try:
        # The scheduler keeps a task's arguments, but scattered data dies with its worker.
        pickled = np.frombuffer(cloudpickle.dumps(function), np.uint8)
        step = client.submit(_Step, pickled, pure=False)
        waiting = deque(client.map(_run_block, parts, step=step, release=_RELEASE, pure=False))
        while waiting:
            yield _result(client, waiting.popleft())  # the workers can then let it go
    except Exception as error:  # whatever a worker raised, or one of Dask's many
        cause = str(error) or type(error).__name__
        raise UnavailableError(f"The cluster at {address} could not finish: {cause}") from None


def _result(client: Any, future: Any) -> Any:
    """A block may take any time, but Dask would also wait for ever with no worker left."""
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=WAIT_SECONDS)
        if not client.nthreads():
            raise UnavailableError("it has no workers.")


def _run_block(block: Array, step: _Step, release: str) -> Any:
    if release != _RELEASE:
        raise FailedPreconditionError(f"a worker has tagsense {_RELEASE}, and this is {release}.")
    kernels.always_compile()
    threadpool_limits(1)  # for good: the worker's threads run other blocks meanwhile
    return step.function(block)
