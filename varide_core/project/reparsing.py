"""Replacing a project's file with a newer parse of the same sentences."""

from dataclasses import replace

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.alignment import align
from varide_core.corpus.archives import File
from varide_core.corpus.codes import Mwe
from varide_core.corpus.document import Document
from varide_core.corpus.reading import parse_files
from varide_core.corpus.writer import rewrite_block, splice
from varide_core.errors import VarideError
from varide_core.features.wording import plural
from varide_core.project.importing import Incoming
from varide_core.project.project import REMOVED, Project
from varide_core.project.steps import Step
from varide_core.project.store import StoredFile


def replace_file(
    project: Project,
    old: StoredFile,
    uploads: list[File],
    encoding: str = "utf-8",
    pipeline: str = "",
) -> list[str]:
    """The old file's MWEs and decisions follow their sentences. Returns what to tell the user."""
    parsed = list(parse_files(uploads, encoding, pipeline))
    if len(parsed) != 1:
        raise VarideError(f"Choose one file to take the place of {old.name}.")
    before, after = project.shelf.document(old.id), parsed[0].document
    places = align(before, after)
    if (places < 0).all():
        raise VarideError(
            f"{after.name} has none of the sentences of {old.name}. Add it as a new file."
        )
    new = Incoming.of(parsed[0], "auto", encoding, _with_annotation(before, after, places))
    new.file.name = old.name
    new.file.options = old.options | new.file.options
    new.file.id = max(file.id for file in project.all_files) + 1
    lost = _left_behind(project, old, places)
    steps = _carried(project.store.steps(), old.id, new.file.id, places)
    project.store.save([(replace(old, role=REMOVED), None), *new.contents], steps)
    kept = plural(int((places >= 0).sum()), "sentence")
    return [f"{old.name} was replaced; {kept} kept their annotation.", *after.notes, *lost]


def _with_annotation(before: Document, after: Document, places: Array) -> bytes:
    """The new file, with the old one's MWEs in each sentence that it leaves unannotated."""
    is_bare = ~after.corpus.read
    is_bare[after.corpus.sentence[after.corpus.mwes.first]] = False
    blocks = {}
    for old in np.flatnonzero((places >= 0) & is_bare[places]).tolist():
        mwes, new = (
            [Mwe(mwe.words, mwe.category) for mwe in before.block(old).mwes()],
            int(places[old]),
        )
        blocks[new] = rewrite_block(after.block(new), mwes, bool(before.corpus.read[old]))
    return splice(after, blocks)


def _carried(log: list[Step], old: int, new: int, places: Array) -> list[Step]:
    steps: dict[str, Step] = {}
    for step in log:
        changes = tuple(
            replace(change, file=new, sentence=int(places[change.sentence - 1]) + 1)
            for change in step.changes
            if change.file == old and places[change.sentence - 1] >= 0
        )
        if changes or step.target in steps:
            target = steps[step.target].uid if step.target else ""
            steps[step.uid] = replace(step, changes=changes, uid=f"{step.uid}>{new}", target=target)
    return list(steps.values())


def _left_behind(project: Project, file: StoredFile, places: Array) -> list[str]:
    shelf, annotation, lines = project.shelf, project.annotation(), []
    for at in np.flatnonzero(places < 0).tolist():
        sentence, block = shelf.sentences_of(file.id)[at], shelf.document(file.id).block(at)
        start = int(shelf.corpus.offsets[sentence])
        said = [
            (f"the file's {mwe.category}", tuple(start + w for w in mwe.words))
            for mwe in block.mwes()
        ]
        said += [
            (f"{e.step.annotator}'s {e.change.verdict} {e.change.category}", e.words)
            for e in annotation.entries(sentence)
        ]
        lines += [
            f"Not carried over, since sentence {at + 1} ({block.sentence_id or 'no id'}) changed: "
            + " ".join(what.split())
            + f" of “{' '.join(shelf.corpus.form[w] for w in words)}”" * bool(words)
            for what, words in said
        ]
    return lines
