"""The corrected `.cupt` files: the imported bytes, with people's decisions in the MWE column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from varide_core.corpus.categories import NO_CATEGORY, NOT_MWE, TODO
from varide_core.corpus.codes import Mwe
from varide_core.corpus.release import to_release
from varide_core.corpus.spans import Words
from varide_core.corpus.writer import fill, mark_suggestions, omit_block, rewrite_block, splice
from varide_core.errors import VarideError
from varide_core.features.wording import plural
from varide_core.project.annotation import Annotation
from varide_core.project.importing import place_digest
from varide_core.project.opinions import CONFLICT, Outcome
from varide_core.project.project import Project
from varide_core.project.steps import ACCEPT, REJECT
from varide_core.project.store import StoredFile

UNREAD_CHOICES = {
    "keep": "Keep them, marked as unread (_)",
    "omit": "Leave them out",
    "none": "Declare that they hold no further MWE (*)",
}


class NotReleasable(VarideError):
    def __init__(self, needs: list[str]) -> None:
        super().__init__(
            "\n".join(["Nothing was written, since these need a person first:", *needs])
        )


@dataclass(frozen=True)
class ExportOptions:
    unread: str = "keep"
    working: bool = False
    """Also write rejections as NotMWE and unsure decisions as TODO."""
    suggestions: Sequence[Mwe] = ()
    """A model's MWEs to write beside people's."""
    release: bool = False


@dataclass
class Difference:
    sentence: int
    before: list[Mwe]
    after: list[Mwe]
    """Words count from 0 in the sentence."""


def _decided(mwes: list[Mwe], words: Words, outcome: Outcome, working: bool) -> list[Mwe]:
    """A sentence's MWEs, after the outcome on one span."""
    same = [mwe for mwe in mwes if mwe.words == words]
    real = [mwe for mwe in same if mwe.category not in (NOT_MWE, TODO)]

    def named(category: str) -> Mwe:
        return replace((real or same or [Mwe(words, NO_CATEGORY)])[0], category=category)

    if outcome.verdict == ACCEPT:
        agrees = any(mwe.category == outcome.category for mwe in real)
        new = real if agrees else [named(outcome.category), *real[1:]]
    elif outcome.verdict == REJECT:
        new = [named(NOT_MWE)] if working else [mwe for mwe in same if mwe.category == NOT_MWE]
    else:
        # Both an annotation and its absence would pass a conflict off as settled.
        new = [named(TODO)] if working or outcome.verdict == CONFLICT else same
    return [mwe for mwe in mwes if mwe.words != words] + new


def differences(annotation: Annotation, options: ExportOptions) -> Iterator[Difference]:
    """The sentences whose MWEs, or whose being read, the export changes."""
    shelf, corpus = annotation.shelf, annotation.shelf.corpus
    suggested: dict[int, list[Mwe]] = defaultdict(list)
    for mwe in options.suggestions:
        suggested[int(corpus.sentence[mwe.words[0]])].append(mwe)
    for sentence in sorted({*annotation.outcomes, *annotation.marks, *suggested}):
        start = int(corpus.offsets[sentence])
        before = after = shelf.block(sentence).mwes()
        added = {mwe.words: Outcome(ACCEPT, mwe.category, []) for mwe in suggested[sentence]}
        for words, outcome in (added | annotation.outcomes.get(sentence, {})).items():
            after = _decided(after, tuple(w - start for w in words), outcome, options.working)
        if set(after) != set(before) or annotation.labels.read[sentence] != corpus.read[sentence]:
            yield Difference(sentence, before, after)


def export_files(
    project: Project, annotation: Annotation, options: ExportOptions
) -> dict[str, bytes]:
    """Each file's name and bytes."""
    shelf, read = project.shelf, annotation.labels.read
    blocks = {}
    if options.release:  # unsure decisions must show, to be refused
        options = replace(options, working=True)
    for changed in differences(annotation, options):
        at = changed.sentence
        now_read = None if read[at] == shelf.corpus.read[at] else bool(read[at])
        blocks[at] = rewrite_block(shelf.block(at), changed.after, now_read)
    if options.unread == "omit":
        blocks |= {at: omit_block(shelf.block(at)) for at in np.flatnonzero(~read).tolist()}
    files = {}
    needs = [
        f"{file.name} is still being annotated blind. End that on the Team page."
        for file in project.files
        if options.release and file.id in project.blind_files
    ]
    for file in project.files:
        own = shelf.sentences_of(file.id)
        data = splice(
            shelf.document(file.id), {at - own.start: blocks[at] for at in blocks if at in own}
        )
        if options.unread == "none" and not read[own.start : own.stop].all():
            data = fill(data, read=True)
        if options.suggestions:
            data = mark_suggestions(data, True)
        if options.release:
            if options.unread == "omit" and not read[own.start : own.stop].any():
                continue
            data, remaining = to_release(exported_name(file), data)
            needs += remaining
        files[exported_name(file)] = data
    if needs or not files:
        raise NotReleasable(needs or ["No sentence is left to export."])
    return files


def cautions(annotation: Annotation, options: ExportOptions) -> list[str]:
    """What the export does to decisions that someone may have expected to find in it."""
    labels, sentence = annotation.labels, annotation.shelf.corpus.sentence
    at_risk = labels.accepted if options.unread == "omit" else ()
    omitted = sum(not labels.read[sentence[words[0]]] for words in at_risk)
    counts = {
        "In conflict, and written as TODO until adjudicated": len(
            annotation.with_verdict(CONFLICT)
        ),
        "Left out with their unread sentences": omitted,
    }
    return [f"{what}: {plural(count, 'MWE')}." for what, count in counts.items() if count]


def exported_name(file: StoredFile) -> str:
    return f"{file.options['stem']}.cupt"


def describe_changes(
    annotation: Annotation, options: ExportOptions
) -> list[tuple[int, Words, str]]:
    """Each change that the export makes: its sentence, its words and what happens to them."""
    corpus, described = annotation.shelf.corpus, []
    for changed in differences(annotation, options):
        start, read = (
            int(corpus.offsets[changed.sentence]),
            annotation.labels.read[changed.sentence],
        )
        before, after = (
            {m.words: m.category for m in mwes} for mwes in (changed.before, changed.after)
        )
        for words in sorted(before | after):
            old, new = before.get(words), after.get(words)
            what = (
                f"Changed from {old} to {new}"
                if old and new
                else f"Added {new}"
                if new
                else f"Removed {old}"
            )
            if old != new:
                described.append((changed.sentence, tuple(start + word for word in words), what))
        if read != corpus.read[changed.sentence]:
            described.append(
                (changed.sentence, (), "Marked as read" if read else "Marked as unread")
            )
    return sorted(described, key=lambda change: not change[1])  # MWEs first


def refuse_imported(project: Project, outputs: list[Path]) -> None:
    """An export may replace an earlier one, but never the user's original."""
    originals = {file.options.get("origin") for file in project.all_files}
    for output in outputs:
        if output.exists() and place_digest(output) in originals:
            raise VarideError(f"{output} is a file that was imported. Export to another folder.")
