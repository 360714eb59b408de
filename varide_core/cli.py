"""The `varide` command. Each subcommand imports what it needs when it runs: `--help` is instant."""

import sys

import typer

from varide_core.commands import modelling, projects, scoring, serving
from varide_core.commands.options import Port, WorkspaceFolder, tell
from varide_core.errors import VarideError, describe_os_error

commands = typer.Typer(
    help="Find, review and export multiword expressions. With no command, starts the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (serving, modelling, scoring, projects):
    commands.add_typer(module.commands)


@commands.callback(invoke_without_command=True)
def _default(context: typer.Context, workspace: WorkspaceFolder = None, port: Port = None) -> None:
    if context.invoked_subcommand is None:
        serving.app(workspace, port)
    elif workspace or port:
        raise VarideError(f"Write --workspace and --port after “{context.invoked_subcommand}”.")


def main() -> None:
    try:
        commands(prog_name="varide")
    except VarideError as error:
        tell(f"varide: {error}")
        sys.exit(2)
    except OSError as error:
        tell(f"varide: {describe_os_error(error)}")
        sys.exit(2)
