"""The commands. Each imports what it needs when it runs, so that `--help` is instant."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from varide_core.errors import VarideError, describe_os_error
from varide_core.files import refuse_overwrite, write_whole
from varide_core.progress import Progress

commands = typer.Typer(
    help="Find, review and export multiword expressions. With no command, starts the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Method(StrEnum):
    nb = "nb"


class Status(StrEnum):
    auto = "auto"
    read = "read"
    unread = "unread"
    suggestions = "suggestions"


class Unread(StrEnum):
    keep = "keep"
    omit = "omit"
    none = "none"


Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Corpus files.")]
File = Annotated[Path, typer.Argument(help="A corpus file.")]
ModelFile = Annotated[Path, typer.Argument(help="A model written by “train”.")]
ProjectFile = Annotated[Path, typer.Argument(help="A project file, NAME.varide.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="Where to write.")]
Encoding = Annotated[str, typer.Option(help="The encoding of input that has no BOM.")]
Training = Annotated[
    list[Path] | None, typer.Option("--train", help="A training file; repeatable.")
]
WorkspaceFolder = Annotated[
    Path | None, typer.Option(help="The folder of projects.", file_okay=False)
]
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
]


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=1)
        yield lambda done, doing: bar.update(task, completed=done, description=doing)


def _tell(*messages: str) -> None:
    for message in messages:
        typer.echo(message, err=True)


def _project_path(path: Path) -> Path:
    """A project may be named without its ending."""
    return path if path.suffix or path.is_file() else path.with_name(f"{path.name}.varide")


@commands.callback(invoke_without_command=True)
def _default(context: typer.Context, workspace: WorkspaceFolder = None, port: Port = None) -> None:
    if context.invoked_subcommand is None:
        app(workspace, port)


@commands.command()
def app(workspace: WorkspaceFolder = None, port: Port = None) -> None:
    """Start the app, for this machine only."""
    from varide_core.ui.launch import launch
    from varide_core.ui.server import default_workspace

    launch(workspace or default_workspace(), port)


@commands.command()
def train(
    files: Files,
    output: Output,
    method: Annotated[Method, typer.Option(help="How to find MWEs.")] = Method.nb,
    patterns: Annotated[int, typer.Option(min=1, help="How many POS patterns to search.")] = 10,
    max_gap: Annotated[
        int, typer.Option(min=0, max=200, help="Most words in a candidate's gaps.")
    ] = 20,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a model on annotated files."""
    from varide_core.corpus.labels import Labels
    from varide_core.corpus.reading import read_corpus
    from varide_core.models import model
    from varide_core.models.model_file import dump_model
    from varide_core.models.settings import Settings

    refuse_overwrite(output, files)
    with _progress_bar() as progress:
        corpus = read_corpus(files, encoding)
        labels = Labels.of(corpus)
        if not labels.accepted:
            raise VarideError(f"{', '.join(map(str, files))}: no annotated MWE to learn from.")
        trained, _ = model.train(
            corpus, labels, Settings(method.value, patterns, max_gap), progress
        )
    write_whole(output, dump_model(trained))
    _tell(f"Learned from {len(labels.accepted):,} MWEs in {corpus.sentence_count:,} sentences.")


@commands.command()
def tag(model: ModelFile, file: File, output: Output, encoding: Encoding = "utf-8") -> None:
    """Write .cupt with the model's annotation in place of the file's own."""
    from varide_core.corpus.reading import read_document
    from varide_core.corpus.writer import annotate, mark_suggestions
    from varide_core.models.model_file import load_model

    refuse_overwrite(output, [model, file])
    with _progress_bar() as progress:
        document = read_document(file, encoding)
        progress(0.3, "Tagging")
        mwes = load_model(model).suggest(document.corpus).mwes()
    write_whole(output, mark_suggestions(annotate(document, mwes, read=True), True))


@commands.command()
def candidates(model: ModelFile, file: File, output: Output, encoding: Encoding = "utf-8") -> None:
    """Write the ranked queue as TSV."""
    from varide_core.corpus.reading import read_document
    from varide_core.corpus.shelf import Shelf
    from varide_core.models.model_file import load_model
    from varide_core.models.tables import candidates_table
    from varide_core.spreadsheets import to_delimited

    refuse_overwrite(output, [model, file])
    with _progress_bar() as progress:
        shelf = Shelf([read_document(file, encoding)])
        progress(0.3, "Scoring")
        table = candidates_table(shelf, load_model(model).suggest(shelf.corpus).ranked())
    write_whole(output, to_delimited(table, "\t"))


@commands.command()
def evaluate(
    gold: Annotated[Path, typer.Option(help="The reference annotation.")],
    pred: Annotated[Path, typer.Option(help="The annotation to score.")],
    training: Training = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Print PARSEME's official scores."""
    from varide_core.corpus.reading import read_corpus, read_document
    from varide_core.evaluation import scores

    reference, system = read_document(gold, encoding), read_document(pred, encoding)
    scores.require_same_text(reference, system)
    report = scores.evaluate(
        reference.corpus,
        scores.annotated_mwes(system.corpus),
        read_corpus(training, encoding) if training else None,
        "traindev" if training and len(training) > 1 else "train",
    )
    typer.echo(json.dumps(report.as_dict(), indent=2) if as_json else report)


@commands.command("import")
def import_(
    project: ProjectFile,
    files: Files,
    status: Annotated[
        Status, typer.Option("--as", help="How to take the files' annotation.")
    ] = Status.auto,
    encoding: Encoding = "utf-8",
) -> None:
    """Create or extend a project."""
    from varide_core.corpus.reading import read_bytes
    from varide_core.project.importing import import_files

    with _progress_bar() as progress:
        uploads = [(str(file.absolute()), read_bytes(file)) for file in files]
        messages = import_files(_project_path(project), uploads, status.value, encoding, progress)
    _tell(*messages)


@commands.command()
def export(
    project: ProjectFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.", file_okay=False)],
    unread: Annotated[Unread, typer.Option(help="What to do with unread sentences.")] = Unread.keep,
    working: Annotated[bool, typer.Option("--working", help="Also write NotMWE and TODO.")] = False,
) -> None:
    """Write one corrected .cupt for each imported file."""
    from varide_core.project.export import ExportOptions, export_files, refuse_imported
    from varide_core.project.project import Project

    opened = Project(_project_path(project))
    files = export_files(opened, opened.annotation(), ExportOptions(unread.value, working))
    refuse_imported(opened, [output / name for name in files])
    for name, data in files.items():
        write_whole(output / name, data)
        _tell(f"Wrote {output / name}")


def main() -> None:
    try:
        commands(prog_name="varide")
    except VarideError as error:
        _tell(f"varide: {error}")
        sys.exit(2)
    except OSError as error:
        _tell(f"varide: {describe_os_error(error)}")
        sys.exit(2)
