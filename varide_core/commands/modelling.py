"""Training models and applying them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from varide_core.commands.options import (
    EncoderName,
    Encoding,
    File,
    Files,
    Lexicons,
    Output,
    Pipeline,
    Seed,
    progress_bar,
    tell,
)
from varide_core.errors import VarideError
from varide_core.files import refuse_overwrite, write_whole

if TYPE_CHECKING:
    from varide_core.models.model import Resources

commands = typer.Typer()
ModelFile = Annotated[Path, Argument(help="A model written by “train”.")]
Method = Annotated[Literal["full", "nb", "crf"], Option(help="How to find MWEs.")]


def read_resources(
    lexicons: list[Path] | None, seed: Path | None, encoder: str, encoding: str
) -> "Resources":
    from varide_core.encoder.vectors import Encoder
    from varide_core.lexicon.reading import read_lexicon
    from varide_core.models.model import Resources
    from varide_core.models.model_file import load_model

    resources = Resources([read_lexicon(path, encoding) for path in lexicons or ()])
    resources.seed = load_model(seed).find_encoder() if seed else None
    resources.encoder = Encoder(encoder) if encoder else None
    for lexicon in resources.lexicons:
        tell(*(f"Skipped: {problem}" for problem in lexicon.problems))
    return resources


@commands.command()
def train(
    files: Files,
    output: Output,
    method: Method = "full",
    lexicons: Lexicons = None,
    grammars: Annotated[
        bool, Option("--grammars", help="Match numbers, dates and names too.")
    ] = False,
    lexicon_use: Annotated[
        Literal["concatenated", "per-category", "examples", "filter-before", "filter-after"],
        Option(help="How crf uses lexicons."),
    ] = "concatenated",
    joint: Annotated[
        bool, Option("--joint", help="With crf: learn POS too, from bare words.")
    ] = False,
    seed: Seed = None,
    encoder: EncoderName = "",
    patterns: Annotated[int, Option(min=1, help="How many POS patterns nb searches.")] = 10,
    max_gap: Annotated[int, Option(min=0, max=200, help="Most words in a candidate's gaps.")] = 20,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a model on annotated files."""
    from varide_core.corpus.corpus import Corpus
    from varide_core.corpus.labels import Labels
    from varide_core.corpus.reading import read_documents
    from varide_core.models import model
    from varide_core.models.model_file import dump_model
    from varide_core.models.settings import Settings

    refuse_overwrite(output, [*files, *(lexicons or ()), *filter(None, [seed])])
    for given, name, methods in (
        (joint, "--joint", ["crf"]),
        (seed, "--seed", ["full"]),
        (lexicons or grammars or encoder, "A lexicon or an encoder", ["full", "crf"]),
    ):
        if given and method not in methods:
            raise VarideError(f"{name} needs --method {' or '.join(methods)}.")
    settings = Settings(method, patterns, max_gap, lexicon_use, joint, grammars)
    with progress_bar() as progress:
        documents = read_documents(files, encoding)
        tell(
            *(
                f"{d.name} holds a model's suggestions; they are learned as they are."
                for d in documents
                if d.holds_suggestions
            )
        )
        corpus = Corpus.concatenate([document.corpus for document in documents])
        del documents  # their bytes take more memory than their words
        labels, resources = Labels.of(corpus), read_resources(lexicons, seed, encoder, encoding)
        if not (labels.accepted or lexicons or seed):
            raise VarideError(f"{', '.join(map(str, files))}: no annotated MWE to learn from.")
        trained, _ = model.train(corpus, labels, settings, resources, progress)
    write_whole(output, dump_model(trained))
    tell(f"Learned from {len(labels.accepted):,} MWEs in {corpus.sentence_count:,} sentences.")
    if trained.sequence and (lost := trained.sequence.tagger.inexpressible):
        tell(
            f"The tags cannot express {lost:,} of them, for an overlap or a gap; they were left out."
        )


@commands.command()
def tag(
    model: ModelFile,
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Corpus files, or folders of them.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="A file; for several inputs, a folder.")],
    joint: Annotated[bool, Option("--joint", help="Also write a joint model's POS.")] = False,
    jobs: Annotated[int, Option(min=1, help="How many cores to use.")] = 1,
    scheduler: Annotated[str, Option(help="The address of a Dask cluster to use.")] = "",
    encoder: EncoderName = "",
    pipeline: Pipeline = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Write .cupt with the model's annotation in place of the files' own."""
    from varide_core.tagging.batch import plan, tag_files
    from varide_core.tagging.work import Job
    from varide_core.tagging.workers import workers

    outputs = plan(files, output)
    for path in outputs.values():
        refuse_overwrite(path, [model, *outputs])
    job = Job(model.name, model.read_bytes(), joint, encoder)
    with workers(jobs, scheduler) as run, progress_bar() as progress:
        notes = tag_files(job, outputs, run, encoding, pipeline, progress)
    tell(*notes)


@commands.command()
def candidates(
    model: ModelFile,
    file: File,
    output: Output,
    encoder: EncoderName = "",
    pipeline: Pipeline = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Write the ranked queue as TSV."""
    from varide_core.corpus.reading import read_documents
    from varide_core.corpus.shelf import Shelf
    from varide_core.models.model_file import load_model
    from varide_core.models.tables import candidates_table
    from varide_core.spreadsheets import write_table

    refuse_overwrite(output, [model, file])
    with progress_bar() as progress:
        shelf = Shelf(read_documents([file], encoding, pipeline))
        progress(0.3, "Scoring")
        table = candidates_table(
            shelf, load_model(model).find_encoder(encoder).suggest(shelf.corpus).ranked()
        )
    write_table(output, table)
    tell(*(note for document in shelf.documents for note in document.notes))


@commands.command()
def download(
    name: Annotated[
        str, Argument(help="An encoder on Hugging Face; the default takes 1.1 GB.")
    ] = "",
) -> None:
    """Fetch a pretrained encoder, for --encoder."""
    from varide_core.encoder import weights

    tell(f"{name or weights.DEFAULT} is in {weights.download(name or weights.DEFAULT)}")
