"""The arguments and the messages that commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from varide_core.progress import Progress

Files = Annotated[list[Path], Argument(metavar="FILE...", help="Corpus files.")]
File = Annotated[Path, Argument(help="A corpus file.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
Encoding = Annotated[str, Option(help="The encoding of input that has no BOM.")]
Pipeline = Annotated[
    str, Option(help="For raw text: a spaCy pipeline, or a language code to tokenise only.")
]
Training = Annotated[list[Path] | None, Option("--train", help="A training file; repeatable.")]
Lexicons = Annotated[list[Path] | None, Option("--lexicon", help="A lexicon; repeatable.")]
Seed = Annotated[Path | None, Option(help="Another model, to start from.")]
EncoderName = Annotated[str, Option("--encoder", help="A pretrained encoder's name or folder.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
WorkspaceFolder = Annotated[Path | None, Option(help="The folder of projects.", file_okay=False)]
Port = Annotated[
    int | None, Option(min=1, max=65535, help="By default, the first free one from 8501.")
]


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=1)
        yield lambda done, doing: bar.update(task, completed=done, description=doing)


def tell(*messages: str) -> None:
    for message in messages:
        typer.echo(message, err=True)
