"""The entry point. It loads only the command that was asked for."""

import os
import sys
from importlib import import_module

import typer

from tagsense.cli.arguments import with_option_groups
from tagsense.core.errors import TagsenseError

# Each module of commands, with its heading in the help.
_MODULES = {
    "tags": ("Tags", ["similar", "senses", "graph"]),
    "profiles": ("Profiles", ["resolve", "contextualise", "export"]),
    "datasets": ("Datasets", ["import", "fetch", "build", "datasets", "stats", "remove"]),
}


def _root() -> None:
    """Finds the senses of free-form tags, and says which one a user or an item means."""


def _app(asked: str) -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = {
        name: (module, title) for module, (title, names) in _MODULES.items() for name in names
    }
    for name in [asked] if asked in commands else commands:
        module, title = commands[name]
        function = getattr(
            import_module(f"tagsense.cli.{module}"), name.replace("import", "import_")
        )
        app.command(name, rich_help_panel=title)(with_option_groups(function))
    return app


def main() -> None:
    # Blocks of tags already run on all cores, and starting BLAS's own threads delays every query.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arguments in another encoding hold surrogates, which no message can carry.
    try:
        " ".join(sys.argv).encode()
        _app(sys.argv[1] if len(sys.argv) > 1 else "")()
    except UnicodeEncodeError as error:
        _fail(f"This terminal's encoding is not UTF-8 ({error.reason}). Set PYTHONUTF8=1.")
    except (TagsenseError, OSError) as error:
        _fail(str(error))


def _fail(message: str) -> None:
    from tagsense.cli.output import note

    note(f"Error: {message}")
    sys.exit(1)
