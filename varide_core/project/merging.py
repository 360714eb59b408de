"""Taking in a colleague's offline work: their project file, or an annotated copy of a text."""

import tempfile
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
from varide_core.files import SQLITE_MARK
from varide_core.project.annotation import Annotation
from varide_core.project.importing import safe_name
from varide_core.project.opinions import CONFLICT
from varide_core.project.people import check_name
from varide_core.project.project import Project
from varide_core.project.steps import ACCEPT, READ, REJECT, UNSURE, Change, Step


def merge(
    project: Project, name: str, data: bytes, annotator: str = "", encoding: str = "utf-8"
) -> str:
    """All of it or none. `annotator` is credited with a corpus file; a project has its own names."""
    annotator = check_name(annotator or stem_of(name)[:60])
    if data.startswith(SQLITE_MARK):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / safe_name(name)).write_bytes(data)
            steps, remark = _from_project(project, Project(path), annotator)
    else:
        steps, remark = _from_text(project, parse_document(name, data, encoding), annotator)
    project.store.save(steps=steps)
    verdicts = [change.verdict for step in steps for change in step.changes]
    read = verdicts.count(READ)
    merged = f"{name}: {plural(len(verdicts) - read, 'new decision')} merged"
    merged += f", and {plural(read, 'sentence')} as read" * bool(read) + f".{remark}"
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


def _from_project(project: Project, theirs: Project, annotator: str) -> tuple[list[Step], str]:
    theirs.store.check()
    steps: list[Step] = []
    located = {}
    log, our_log = theirs.steps(), project.store.steps()
    had, have = ({step.uid for step in steps} for steps in (log, our_log))
    saw = next((at for at, step in enumerate(our_log) if step.uid not in had), len(our_log))
    log, skipped = [step for step in log if step.uid not in have], 0
    worked_on = {change.file for step in log for change in step.changes}
    for file in (file for file in theirs.files if file.id in worked_on):
        located[file.id] = _locate(project, theirs.shelf.document(file.id))
        ours = next(own for own in project.files if own.id == located[file.id][0])
        if any(ours.options[key] != file.options[key] for key in ("content", "status")):
            # They began from another annotation.
            steps += _from_text(
                project, theirs.shelf.document(file.id), annotator, only_changes=True
            )[0]
    was_blind = {file.id for file in theirs.files if file.options.get("blind")}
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
        skipped += len(step.changes) - len(changes)
        sight = 0 if {change.file for change in step.changes} & was_blind else saw
        steps += [replace(step, changes=changes, saw=sight)] if changes or step.target else []
    remark = (
        f" Left out, being about text that their copy no longer has: {plural(skipped, 'decision')}."
    )
    return steps, remark * bool(skipped)


def _verdicts(labels: Labels) -> dict[Words, tuple[str, str]]:
    return {
        **dict.fromkeys(labels.rejected, (REJECT, "")),
        **dict.fromkeys(labels.unsure, (UNSURE, "")),
        **{words: (ACCEPT, category) for words, category in labels.accepted.items()},
    }


def _from_text(
    project: Project, document: Document, annotator: str, only_changes: bool = False
) -> tuple[list[Step], str]:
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
    own = Annotation(shelf, sees=lambda step, change: step.annotator == annotator).apply(
        project.steps()
    )
    before = _verdicts(own.labels)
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
    for sentence in read:  # having read it, they dispute what anyone else adds there unseen
        if not own.marks.get(sentence) and not (only_changes and shelf.corpus.read[sentence]):
            changes.setdefault(sentence, []).append(Change(*shelf.address(sentence), READ))
    unread = set(sentences.tolist()) - read
    lacking = sum(
        shelf.corpus.sentence[words[0]] in unread and words not in said
        for words in project.annotation(annotator).labels.accepted
    )
    remark = f" The copy lacks {plural(lacking, 'MWE')} in sentences that it leaves unread (_); they stay."
    return [Step(annotator, tuple(changes[at]), saw=0) for at in sorted(changes)], remark * bool(
        lacking
    )
