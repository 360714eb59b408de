"""Each annotator's own view of a project, and where they disagree."""

from collections import defaultdict

import numpy as np

from varide_core.corpus.labels import Labels
from varide_core.corpus.spans import Words
from varide_core.features.wording import plural
from varide_core.project.annotation import Annotation
from varide_core.project.opinions import CONFLICT, Outcome
from varide_core.project.project import Project
from varide_core.project.sentences import Data
from varide_core.project.steps import ACCEPT, ADJUDICATE


def own_annotation(project: Project, annotator: str) -> Annotation:
    """The files with this person's decisions alone, less rulings and what is still blind."""
    blind = project.blind_files
    return Annotation(
        project.shelf,
        sees=lambda step, change: (
            step.annotator == annotator and step.kind != ADJUDICATE and change.file not in blind
        ),
    ).apply(project.steps())


def own_labels(project: Project, annotator: str) -> Labels:
    """What this person judged: the spans that they decided on, and the sentences that they read."""
    annotation, corpus = own_annotation(project, annotator), project.shelf.corpus
    read = np.zeros(corpus.sentence_count, bool)
    read[[sentence for sentence, mark in annotation.marks.items() if mark]] = True
    known = annotation.labels
    decided = {words for outcomes in annotation.outcomes.values() for words in outcomes}
    accepted = {
        words: name
        for words, name in known.accepted.items()
        if words in decided or read[corpus.sentence[words[0]]]
    }
    return Labels(read, accepted, known.rejected & decided, known.unsure & decided)


def _clusters(outcomes: dict[Words, Outcome]) -> list[list[Words]]:
    """A sentence's conflicts, those that share words together."""
    clusters: list[list[Words]] = []
    for words in sorted(
        words for words, outcome in outcomes.items() if outcome.verdict == CONFLICT
    ):
        touching = [c for c in clusters if any(set(words) & set(other) for other in c)]
        clusters = [c for c in clusters if c not in touching] + [[*sum(touching, []), words]]
    return clusters


def disputes(annotation: Annotation) -> dict[Words, Data]:
    """Each disagreement, under its first span, with every distinct reading and who holds it."""
    positions, found = annotation.shelf.positions, {}
    for _, outcomes in sorted(annotation.outcomes.items()):
        for cluster in _clusters(outcomes):
            readings: dict[str, list[tuple[tuple[int, ...], str]]] = defaultdict(list)
            for entry in (entry for words in cluster for entry in outcomes[words].opinions):
                readings[entry.step.annotator] += [
                    (positions(entry.words), entry.change.category)
                ] * (entry.change.verdict == ACCEPT)
            sides = defaultdict(list)
            for name in sorted(readings):
                sides[tuple(readings[name])].append(name)
            found[cluster[0]] = {
                "category": next(name for mwes in sides for _, name in mwes),
                "spans": [*map(positions, cluster)],
                "sides": [{"names": names, "mwes": mwes} for mwes, names in sides.items()],
            }
    return found


def conflict_notice(outcomes: list[Outcome], annotator: str) -> str:
    """For someone whose decisions have just met a colleague's; "" if none did."""
    names = sorted({entry.step.annotator for o in outcomes for entry in o.opinions} - {annotator})
    told = f"{plural(len(outcomes), 'decision')} now in conflict with {', '.join(names)}, until adjudicated."
    return told if outcomes else ""
