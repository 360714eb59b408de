"""Measuring models and annotation."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from varide_core.commands.modelling import Method, read_resources
from varide_core.commands.options import (
    AsJson,
    EncoderName,
    Encoding,
    File,
    Files,
    Lexicons,
    Output,
    Seed,
    Training,
    progress_bar,
    tell,
)
from varide_core.files import refuse_overwrite

commands = typer.Typer()
Gold = Annotated[Path, Option(help="The reference annotation.")]


@commands.command()
def evaluate(
    gold: Gold,
    pred: Annotated[Path, Option(help="The annotation to score.")],
    training: Training = None,
    segmentation: Annotated[
        bool, Option("--segmentation", help="Print link-based F, POS accuracy and unit F instead.")
    ] = False,
    as_json: AsJson = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Print PARSEME's official scores."""
    from varide_core.corpus.reading import read_corpus, read_document
    from varide_core.evaluation import scores
    from varide_core.evaluation.segmentation import segmentation_scores

    reference, system = read_document(gold, encoding), read_document(pred, encoding)
    scores.require_same_text(reference, system)
    if unread := (~reference.corpus.read).sum():
        tell(f"{gold.name} has unread sentences ({unread:,}). MWEs predicted there count as wrong.")
    if segmentation:
        return _print_figures(segmentation_scores(reference.corpus, system.corpus), as_json)
    report = scores.evaluate(
        reference.corpus,
        scores.annotated_mwes(system.corpus),
        read_corpus(training, encoding) if training else None,
        "traindev" if training and len(training) > 1 else "train",
    )
    return typer.echo(json.dumps(report.as_dict(), indent=2) if as_json else report)


def _print_figures(figures: dict[str, float], as_json: bool) -> None:
    lines = "\n".join(f"* {name}: {value:.4f}" for name, value in figures.items())
    defined = {name: value if value == value else None for name, value in figures.items()}
    typer.echo(json.dumps(defined, indent=2) if as_json else lines)


@commands.command()
def simulate(
    gold: Gold,
    decisions: Annotated[int, Option(min=1, help="How many cards to answer.")],
    output: Output,
    training: Training = None,
    method: Method = "full",
    order: Annotated[
        Literal["likely", "explore", "uncertain", "text"], Option(help="The queue's order.")
    ] = "explore",
    lexicons: Lexicons = None,
    seed: Seed = None,
    encoder: EncoderName = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Replay the app's review loop, with a gold file answering each card."""
    from varide_core.corpus.reading import read_corpus, read_document
    from varide_core.corpus.shelf import Shelf
    from varide_core.evaluation.simulation import replay
    from varide_core.models.settings import Settings
    from varide_core.models.tables import candidates_table
    from varide_core.spreadsheets import write_table

    refuse_overwrite(output, [gold, *(training or ()), *(lexicons or ()), *filter(None, [seed])])
    with progress_bar() as progress:
        shelf, known = Shelf([read_document(gold, encoding)]), read_corpus(training or [], encoding)
        resources = read_resources(lexicons, seed, encoder, encoding)
        cards, answers = replay(
            shelf.corpus, known, decisions, Settings(method), resources, order, progress
        )
    table = candidates_table(shelf, cards).assign(
        verdict=["accept" if a else "reject" for a in answers]
    )
    write_table(output, table)
    tell(f"Found {answers.sum():,} MWEs in {len(answers):,} decisions.")


@commands.command()
def agreement(a: File, b: File, as_json: AsJson = False, encoding: Encoding = "utf-8") -> None:
    """Print the agreement between two annotated copies of a text."""
    from varide_core.corpus.labels import Labels
    from varide_core.corpus.reading import read_document
    from varide_core.evaluation.agreement import agreement
    from varide_core.evaluation.scores import require_same_text

    one, other = read_document(a, encoding), read_document(b, encoding)
    require_same_text(one, other)
    result = agreement(one.corpus, Labels.of(one.corpus), Labels.of(other.corpus))
    _print_figures(result.figures, as_json)
    if not as_json:
        confusion = result.confusion("A", "B").pivot_table("spans", "A", "B", "sum", fill_value=0)
        typer.echo(f"\n{confusion.to_string()}")


@commands.command()
def check(
    files: Files, output: Output, encoder: EncoderName = "", encoding: Encoding = "utf-8"
) -> None:
    """Write likely annotation errors as TSV, the likeliest first."""
    from varide_core.corpus.labels import Labels
    from varide_core.corpus.reading import read_documents
    from varide_core.corpus.shelf import Shelf
    from varide_core.encoder.vectors import Encoder
    from varide_core.evaluation.consistency import find_errors, findings_table
    from varide_core.spreadsheets import write_table

    refuse_overwrite(output, files)
    with progress_bar() as progress:
        shelf = Shelf(read_documents(files, encoding))
        progress(0.3, "Checking")
        labels = Labels.of(shelf.corpus)
        findings = [
            found
            for found in find_errors(
                shelf.corpus, labels, encoder=Encoder(encoder) if encoder else None
            )
            if found.words not in labels.rejected
        ]
    write_table(output, findings_table(shelf, findings))


@commands.command()
def validate(
    file: File,
    release: Annotated[
        bool, Option("--release", help="Apply the rules for a PARSEME release.")
    ] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """List a .cupt file's format problems. The exit status is 1 if there is an error."""
    from varide_core.corpus import validation
    from varide_core.corpus.reading import read_bytes

    problems = validation.validate(file.name, read_bytes(file), release, encoding)
    for problem in problems:
        typer.echo(problem.describe(file.name))
    errors = sum(problem.level == validation.ERROR for problem in problems)
    tell(f"{file.name}: {errors:,} error(s), {len(problems) - errors:,} warning(s).")
    raise typer.Exit(bool(errors))
