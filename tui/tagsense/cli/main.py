"""The entry point. It loads only the command that was asked for."""

import gc
import os
import signal
import sys
from importlib import import_module

import click

from tagsense.core.errors import TagsenseError

# The commands of each module, in the order of the help.
_COMMANDS = {
    "tags": ["senses", "ambiguous", "similar", "graph"],
    "synonyms": ["synonyms"],
    "curation": [
        *("rename", "merge", "promote", "pin", "accept", "reject"),
        *("decisions", "undo", "diff"),
    ],
    "profiles": ["resolve", "contextualise", "export"],
    "evaluation": ["evaluate"],
    "searching": ["search", "recommend"],
    "web_distance": ["distance", "correlate", "counts"],
    "importing": ["import", "fetch"],
    "datasets": ["build", "datasets", "stats", "forget", "remove"],
    "serving": ["serve", "status", "health"],
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _COMMANDS.items():
            if cmd_name in names:
                defined = vars(import_module(f"tagsense.cli.{module}")).values()
                return next(
                    c for c in defined if isinstance(c, click.Command) and c.name == cmd_name
                )
        raise click.exceptions.NoSuchCommand(
            cmd_name, possibilities=self.list_commands(ctx), ctx=ctx
        )


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--dataset", "-d", metavar="NAME", help="The dataset that the TUI opens on.")
@click.option("--server", metavar="ADDRESS", help="The server that the TUI asks.")
@click.version_option(package_name="tagsense")
@click.pass_context
def tagsense(context: click.Context, dataset: str | None, server: str | None) -> None:
    """Finds the senses of free-form tags, and says which one a user or an item means.

    With no command, it opens the TUI.
    """
    if context.invoked_subcommand:
        if dataset or server:
            raise click.UsageError(f"Put the options after '{context.invoked_subcommand}'.")
    elif sys.stdin.isatty() and sys.stdout.isatty():
        from tagsense.tui.app import run

        run(server, dataset)
    else:
        click.echo(context.get_help())


def main() -> None:
    # Blocks of tags already run on all cores, and starting BLAS's own threads delays every query.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading numba makes many objects and little garbage, so collect less often, and not at exit.
    gc.set_threshold(100_000)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a background job
        signal.signal(signal.SIGINT, _interrupt)
    try:
        tagsense(prog_name="tagsense", max_content_width=100)
    except UnicodeEncodeError as error:
        _fail(f"Some text does not suit this terminal's encoding ({error.reason}). Use UTF-8.")
    except (TagsenseError, OSError) as error:
        _fail(str(error))
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        gc.freeze()


def _interrupt(*_: object) -> None:
    """Compiled libraries can swallow Ctrl-C, or turn it into another error. Exit quietly anyway."""
    sys.excepthook = lambda *_: os._exit(130)
    sys.unraisablehook = lambda _: os._exit(130)
    raise KeyboardInterrupt


def _fail(message: str) -> None:
    from tagsense.cli.output import note

    note(f"Error: {message}")
    sys.exit(1)
