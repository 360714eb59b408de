"""Getting files into projects, and out again."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from varide_core.commands.options import Encoding, File, Files, Output, Pipeline, progress_bar, tell
from varide_core.files import refuse_overwrite, write_whole

commands = typer.Typer()
ProjectFile = Annotated[Path, Argument(help="A project file, NAME.varide.")]


def _project_path(path: Path) -> Path:
    """A project may be named without its ending."""
    return path if path.suffix == ".varide" or path.is_file() else Path(f"{path}.varide")


@commands.command("import")
def import_(
    project: ProjectFile,
    files: Files,
    status: Annotated[
        Literal["auto", "read", "unread", "suggestions"],
        Option("--as", help="How to take the files' annotation."),
    ] = "auto",
    replacing: Annotated[
        str, Option("--replace", help="The project's file of which this is a newer parse.")
    ] = "",
    pipeline: Pipeline = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Create or extend a project."""
    from varide_core.corpus.reading import read_files
    from varide_core.project.importing import import_files
    from varide_core.project.project import Project
    from varide_core.project.reparsing import replace_file

    with progress_bar() as progress:
        path, uploads = _project_path(project), read_files(files)
        if replacing:
            opened = Project(path)
            messages = replace_file(
                opened, opened.file_named(replacing), uploads, encoding, pipeline, status
            )
        else:
            messages = import_files(path, uploads, status, encoding, pipeline, progress)
    tell(*messages)


@commands.command()
def export(
    project: ProjectFile,
    output: Annotated[Path, Option("--output", "-o", help="A folder.", file_okay=False)],
    unread: Annotated[
        Literal["keep", "omit", "none"], Option(help="What to do with unread sentences.")
    ] = "keep",
    release: Annotated[
        bool, Option("--release", help="Write files that pass “validate --release”.")
    ] = False,
    working: Annotated[bool, Option("--working", help="Also write NotMWE and TODO.")] = False,
) -> None:
    """Write one corrected .cupt for each imported file."""
    from varide_core.project.export import ExportOptions, cautions, export_files, refuse_imported
    from varide_core.project.project import Project

    opened = Project(_project_path(project))
    opened.store.check()
    annotation, options = opened.annotation(), ExportOptions(unread, working, release=release)
    files = export_files(opened, annotation, options)
    refuse_imported(opened, [output / name for name in files])
    for name, data in files.items():
        write_whole(output / name, data)
        tell(f"Wrote {output / name}")
    tell(*cautions(annotation, options))


@commands.command()
def merge(
    project: ProjectFile,
    file: Annotated[
        Path, Argument(help="A colleague's project file, or an annotated copy of a text.")
    ],
    annotator: Annotated[
        str, Option(help="Whom to credit with a text; by default, its name.")
    ] = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Take in the decisions that a colleague made offline."""
    from varide_core.corpus.reading import read_bytes
    from varide_core.project import merging
    from varide_core.project.project import Project

    tell(
        merging.merge(
            Project(_project_path(project)), file.name, read_bytes(file), annotator, encoding
        )
    )


@commands.command()
def convert(
    file: File, output: Output, pipeline: Pipeline = "", encoding: Encoding = "utf-8"
) -> None:
    """Convert any supported input to .cupt, or to FoLiA if the output ends in .xml."""
    from varide_core.corpus.cupt import parse_cupt
    from varide_core.corpus.formats.folia_writer import to_folia
    from varide_core.corpus.reading import read_documents

    refuse_overwrite(output, [file])
    documents = read_documents([file], encoding, pipeline)
    *others, last = (document.source.tobytes() for document in documents)
    data = b"".join([*(part.rstrip(b"\n") + b"\n\n" for part in others), last])
    is_folia = output.suffix.lower() == ".xml"
    write_whole(output, to_folia(parse_cupt(file.name, data.decode())) if is_folia else data)
    tell(*(note for document in documents for note in document.notes))
