"""Runs `map_blocks` on a Dask cluster. Import it only when one is named."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from tagsense.core import blocks, kernels
from tagsense.core.arrays import Array
from tagsense.core.errors import FailedPreconditionError, UnavailableError

_WAIT_SECONDS = 20


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    try:
        import cloudpickle
        import distributed
    except ImportError:
        raise FailedPreconditionError(
            '--cluster needs the extra: pip install ".[cluster]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(f"Cannot reach a Dask scheduler at {address}: {error}") from None

    def run(function: Callable[[Array], Any], parts: list[Array]) -> Iterator[Any]:
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        # The scheduler keeps a task's arguments, but scattered data dies with its worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            loaded = client.submit(pickle.loads, cloudpickle.dumps(function), pure=False)
        for future in [client.submit(_run_block, loaded, part, pure=False) for part in parts]:
            yield future.result()

    token = blocks.runner.set(run)
    try:
        yield
    except (distributed.KilledWorker, distributed.CancelledError, TimeoutError) as error:
        raise UnavailableError(f"The cluster at {address} could not finish: {error}") from None
    finally:
        blocks.runner.reset(token)
        client.close()


def _run_block(function: Callable[[Array], Any], block: Array) -> Any:
    kernels.always_compile()
    threadpool_limits(1)  # for good: the worker's threads run other blocks meanwhile
    return function(block)
