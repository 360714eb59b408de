"""Taking in a colleague's offline work: their project file, or an annotated copy of a text."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.alignment import align
from varide_core.corpus.archives import stem_of
from varide_core.corpus.document import Document
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import parse_document
from varide_core.corpus.spans import Words
from varide_core.errors import FormatError
from varide_core.features.wording import plural
from varide_core.project.annotation import CONFLICT, Annotation
from varide_core.project.importing import safe_name
from varide_core.project.people import check_name
from varide_core.project.project import Project
from varide_core.project.steps import ACCEPT, READ, REJECT, UNSURE, Change, Step


def merge(
    project: Project, name: str, data: bytes, annotator: str = "", encoding: str = "utf-8"
) -> str:
    """All of it or none. `annotator` is credited with a corpus file; a project has its own names."""
    annotator = check_name(annotator or stem_of(name)[:60])
    if data.startswith(b"SQLite format 3"):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / safe_name(name)).write_bytes(data)
            steps = _from_project(project, Project(path), annotator)
    else:
        steps = list(_from_text(project, parse_document(name, data, encoding), annotator))
    known = {step.uid for step in project.store.steps()}
    steps = [step for step in steps if step.uid not in known]
    project.store.save(steps=steps)
    merged = f"{name}: {plural(sum(len(step.changes) for step in steps), 'new decision')} merged."
    conflicts = 0 if project.blind_files else len(project.annotation().with_verdict(CONFLICT))
    return merged + f" The project has {plural(conflicts, 'conflict')} to adjudicate." * bool(
        conflicts
    )


def _locate(project: Project, document: Document) -> tuple[int, Array]:
    """The project's file that has this text, and the place there of each of its sentences."""
    shelf = project.shelf
    if not shelf.ids:
        raise FormatError(
            document.name, None, "the project has no text to merge it with. Import it instead."
        )
    places = {file: align(document, shelf.document(file)) for file in shelf.ids}
    file = max(
        places,
        key=lambda f: (
            (places[f] >= 0).sum(),
            stem_of(shelf.document(f).name) == stem_of(document.name),
        ),
    )
    for at in np.flatnonzero(places[file] < 0)[:1].tolist():
        cause = (
            f"the text differs: no sentence of {shelf.document(file).name} has the words of "
            f"sentence {at + 1} ({document.sentence_ids[at] or 'no id'}). Nothing was merged."
        )
        raise FormatError(document.name, int(document.first_lines[at]), cause)
    return file, places[file]


def _from_project(project: Project, theirs: Project, annotator: str) -> list[Step]:
    theirs.store.check()
    steps: list[Step] = []
    located = {}
    log = theirs.store.steps()
    worked_on = {change.file for step in log for change in step.changes}
    for file in (file for file in theirs.files if file.id in worked_on):
        located[file.id] = _locate(project, theirs.shelf.document(file.id))
        ours = next(own for own in project.files if own.id == located[file.id][0])
        if ours.options["content"] != file.options["content"]:  # they began from another annotation
            steps += _from_text(
                project, theirs.shelf.document(file.id), annotator, only_changes=True
            )
    for step in log:
        changes = tuple(
            replace(
                change,
                file=located[change.file][0],
                sentence=int(located[change.file][1][change.sentence - 1]) + 1,
            )
            for change in step.changes
            if theirs.shelf.locate(change.file, change.sentence, change.words)
        )
        steps += [replace(step, changes=changes, offline=True)] if changes or step.target else []
    return steps


def _verdicts(labels: Labels) -> dict[Words, tuple[str, str]]:
    return {
        **dict.fromkeys(labels.rejected, (REJECT, "")),
        **dict.fromkeys(labels.unsure, (UNSURE, "")),
        **{words: (ACCEPT, category) for words, category in labels.accepted.items()},
    }


def _from_text(
    project: Project, document: Document, annotator: str, only_changes: bool = False
) -> Iterator[Step]:
    """One step for each sentence in which the copy says something new of this annotator."""
    if document.holds_suggestions:
        raise FormatError(
            document.name,
            None,
            "it holds a model's suggestions, not a person's decisions. Import it instead.",
        )
    shelf, corpus, (file, places) = project.shelf, document.corpus, _locate(project, document)
    sentences = places + shelf.sentences_of(file).start
    moved = shelf.corpus.words_of(sentences).tolist()
    said = {
        tuple(moved[word] for word in words): verdict
        for words, verdict in _verdicts(Labels.of(corpus)).items()
    }
    read = set(sentences[corpus.read].tolist())
    log = project.store.steps()
    own = Annotation(shelf, sees=lambda step, change: step.annotator == annotator).apply(log)
    decided, before = Annotation(shelf).apply(log).outcomes, _verdicts(own.labels)
    removed = {
        words: (REJECT, "")
        for words in own.labels.accepted
        if shelf.corpus.sentence[words[0]] in read
    }
    changes: dict[int, list[Change]] = {}
    for words, (verdict, category) in sorted((removed | said).items()):
        if before.get(words) != (verdict, category):
            sentence = int(shelf.corpus.sentence[words[0]])
            changes.setdefault(sentence, []).append(
                Change(*shelf.address(sentence), verdict, shelf.positions(words), category)
            )
    # Their having read a sentence is news if we had not, and disputes what we decided there.
    for sentence in read:
        if not own.marks.get(sentence) and (
            not shelf.corpus.read[sentence] or (sentence in decided and not only_changes)
        ):
            changes.setdefault(sentence, []).append(Change(*shelf.address(sentence), READ))
    return (Step(annotator, tuple(changes[sentence]), offline=True) for sentence in sorted(changes))
