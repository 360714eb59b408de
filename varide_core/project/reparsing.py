"""Replacing a project's file with a newer parse of the same sentences."""

from dataclasses import replace

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.alignment import align
from varide_core.corpus.archives import File
from varide_core.corpus.codes import Mwe
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Document
from varide_core.corpus.reading import parse_files
from varide_core.corpus.writer import annotate, mark_suggestions, rewrite_block, splice
from varide_core.errors import VarideError
from varide_core.evaluation.scores import annotated_mwes
from varide_core.features.wording import plural
from varide_core.project.forwarding import forwarding_option
from varide_core.project.importing import Incoming
from varide_core.project.project import REMOVED, Project
from varide_core.project.store import StoredFile


def replace_file(
    project: Project,
    old: StoredFile,
    uploads: list[File],
    encoding: str = "utf-8",
    pipeline: str = "",
    status: str = "auto",
) -> list[str]:
    """The old file's MWEs and decisions follow their sentences. Returns what to tell the user."""
    parsed = list(parse_files(uploads, encoding, pipeline))
    if len(parsed) != 1:
        raise VarideError(f"Choose one file to take the place of {old.name}.")
    before, after = project.as_imported(old), parsed[0].document
    places = align(before, after)
    if (places < 0).all():
        raise VarideError(
            f"{after.name} has none of the sentences of {old.name}. Add it as a new file."
        )
    data = mark_suggestions(_with_annotation(before, after, places), before.holds_suggestions)
    new = Incoming.of(
        parsed[0], old.options["status"] if status == "auto" else status, encoding, data
    )
    new.file.name = old.name
    new.file.options = {
        key: old.options[key] for key in old.options.keys() & {"stem", "blind"}
    } | new.file.options
    new.file.id = max(file.id for file in project.all_files) + 1
    lost = _left_behind(project, old, places) + _overruled(
        project.shelf.document(old.id), new.document, places
    )
    moved = old.options | forwarding_option(new.file.id, places)
    project.store.save([(replace(old, role=REMOVED, options=moved), None), *new.contents])
    kept = plural(int((places >= 0).sum()), "sentence")
    return [f"{old.name} was replaced; {kept} kept their decisions.", *after.notes, *lost]


def _with_annotation(before: Document, after: Document, places: Array) -> bytes:
    """The new file, with the old one's MWEs in each sentence that it leaves unannotated."""
    if after.holds_suggestions or not len(after.corpus.mwes):  # then its * say nothing
        after = parse_cupt(after.name, annotate(after, [], read=False).decode())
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


def _overruled(before: Document, after: Document, places: Array) -> list[str]:
    """The old file's MWEs in sentences that the new one annotates otherwise."""
    old, new = before.corpus, after.corpus
    kept, lines = {(mwe.words, mwe.category) for mwe in annotated_mwes(new)}, []
    for mwe in annotated_mwes(old):
        at = old.sentence[mwe.words[0]]
        moved = tuple(int(word - old.offsets[at] + new.offsets[places[at]]) for word in mwe.words)
        if places[at] >= 0 and (moved, mwe.category) not in kept:
            forms = " ".join(old.form[word] for word in mwe.words)
            lines.append(
                f"Not in the new file's annotation: {mwe.category} “{forms}”, sentence {places[at] + 1}."
            )
    return lines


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
