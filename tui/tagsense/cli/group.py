"""The `tagsense` command. It loads only the subcommand that was asked for."""

import sys
from importlib import import_module

import click

# The sections of the help, with the commands of each module.
_SECTIONS = {
    "Datasets": {
        "importing": ["import", "fetch"],
        "datasets": ["build", "datasets", "stats", "forget", "remove"],
    },
    "Tags": {
        "tags": ["senses", "ambiguous", "similar", "graph"],
        "synonyms": ["synonyms"],
    },
    "Profiles": {
        "profiles": ["resolve", "contextualise", "export"],
        "searching": ["search", "recommend"],
    },
    "Corrections": {
        "curation": [
            *("rename", "merge", "promote", "pin", "accept", "reject"),
            *("decisions", "undo", "diff"),
        ],
    },
    "Measuring": {
        "evaluation": ["evaluate"],
        "web_distance": ["distance", "correlate", "counts"],
    },
    "Servers": {"serving": ["serve", "status", "health"]},
}
_MODULES = {
    name: module
    for modules in _SECTIONS.values()
    for module, names in modules.items()
    for name in names
}


def _load(name: str) -> click.Command:
    defined = vars(import_module(f"tagsense.cli.{_MODULES[name]}")).values()
    return next(c for c in defined if isinstance(c, click.Command) and c.name == name)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for title, modules in _SECTIONS.items():
            names = [name for name, module in _MODULES.items() if module in modules]
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), _load(name).get_short_help_str(80)) for name in names]
                )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            return _load(cmd_name)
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

    With no command, it opens the TUI. To start, try: tagsense senses sf -d demo
    """
    if context.invoked_subcommand:
        if dataset or server:
            raise click.UsageError(f"Put the options after '{context.invoked_subcommand}'.")
    elif sys.stdin.isatty() and sys.stdout.isatty():
        from tagsense.tui.app import run

        run(server, dataset)
    else:
        click.echo(context.get_help())
