"""The entry point: sets up the process, and turns errors and Ctrl-C into quiet exits."""

import gc
import os
import resource
import signal
import sys

from tagsense.core.errors import TagsenseError


def main() -> None:
    # Blocks of tags already run on all cores, and starting BLAS's own threads delays every query.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading numba makes many objects and little garbage, so collect less often, and not at exit.
    gc.set_threshold(100_000)
    # Every mapped array keeps a file open, about sixty to a dataset.
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(most, 8192)), most))
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a background job
        signal.signal(signal.SIGINT, _interrupt)
    try:
        from tagsense.cli.group import tagsense  # only now, as Ctrl-C may come while click loads

        tagsense(prog_name="tagsense", max_content_width=100)
    except UnicodeEncodeError as error:
        _fail(f"Some text does not suit this terminal's encoding ({error.reason}). Use UTF-8.")
    except (TagsenseError, OSError) as error:
        _fail(str(error))
    finally:
        # Whatever a compiled library made of a Ctrl-C, and whichever threads are still at work.
        if signal.signal(signal.SIGINT, signal.SIG_DFL) is signal.SIG_DFL:
            signal.raise_signal(signal.SIGINT)
        gc.freeze()


def _interrupt(*_: object) -> None:
    """Unwinds, so that drafts are deleted. A second Ctrl-C ends the process at once."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.unraisablehook = lambda _: signal.raise_signal(signal.SIGINT)  # a library swallowed it
    raise KeyboardInterrupt


def _fail(message: str) -> None:
    from tagsense.cli.output import note

    note(f"Error: {message}")
    sys.exit(1)
