"""The `tagsense` command. It loads only the subcommand that was asked for."""

import sys
from importlib import import_module

import click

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
