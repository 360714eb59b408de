"""Starting the app, for oneself or for a lab."""

from typing import Annotated

import typer
from typer import Argument, Option

from varide_core.commands.options import Port, WorkspaceFolder
from varide_core.errors import VarideError

commands = typer.Typer()


@commands.command()
def app(workspace: WorkspaceFolder = None, port: Port = None) -> None:
    """Start the app, for this machine only."""
    from varide_core.ui.launch import launch
    from varide_core.ui.server import default_workspace

    launch(workspace or default_workspace(), port)


@commands.command()
def serve(
    workspace: WorkspaceFolder = None,
    port: Port = None,
    address: Annotated[str, Option(help="Where to listen; 127.0.0.1 behind a proxy.")] = "0.0.0.0",
) -> None:
    """Serve a lab. Only the holders of access links get in."""
    from varide_core.project.people import People
    from varide_core.ui.launch import launch
    from varide_core.ui.server import default_workspace

    folder = workspace or default_workspace()
    if not any(person.is_owner for person in People(folder, by_link=True).everyone()):
        raise VarideError("Nobody could sign in. First run: varide access YOUR_NAME --owner")
    launch(folder, port, address)


@commands.command()
def access(
    name: Annotated[str | None, Argument(help="Without a name, lists who has a link.")] = None,
    owner: Annotated[bool, Option("--owner", help="May issue links and delete projects.")] = False,
    revoke: Annotated[bool, Option("--revoke", help="End this person's access.")] = False,
    url: Annotated[
        str, Option(help="The address at which people reach the server.")
    ] = "http://localhost:8501",
    workspace: WorkspaceFolder = None,
) -> None:
    """Issue, list or revoke access links to “serve”."""
    from varide_core.project.people import People
    from varide_core.ui.guard import access_link
    from varide_core.ui.server import default_workspace

    people = People(workspace or default_workspace(), by_link=True)
    if name is None:
        for person in people.everyone():
            typer.echo(person.name + " (owner)" * person.is_owner)
    elif revoke:
        people.revoke(name)
    else:
        typer.echo(access_link(url, people.add(name, owner)))
