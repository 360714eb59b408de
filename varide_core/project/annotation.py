"""What the files and the decision log, taken together, say of each sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from varide_core.corpus.labels import Labels
from varide_core.corpus.shelf import Shelf
from varide_core.corpus.spans import Words
from varide_core.project import opinions
from varide_core.project.opinions import Entry, Outcome
from varide_core.project.steps import (
    ACCEPT,
    READ,
    REDO,
    REJECT,
    UNDO,
    Change,
    Step,
)


@dataclass
class Stacks:
    undo: list[str] = field(default_factory=list)
    redo: list[str] = field(default_factory=list)


class Annotation:
    """Follows the log step by step, redoing only the sentences that a step touches."""

    def __init__(
        self,
        shelf: Shelf,
        was_blind: Callable[[int, int], bool] = lambda file, turn: False,
        sees: Callable[[Step, Change], bool] = lambda step, change: True,
    ) -> None:
        self.shelf, self._was_blind, self._sees = shelf, was_blind, sees
        self.original = Labels.of(shelf.corpus)
        self.labels = self.original.copy()
        self.outcomes: dict[int, dict[Words, Outcome]] = {}
        """By sentence, the spans on which a decision stands."""
        self.marks: dict[int, bool] = {}
        """The sentences that someone marked as read, or as unread."""
        self.steps: dict[str, Step] = {}
        self.undone: set[str] = set()
        self.stacks: dict[str, Stacks] = defaultdict(Stacks)
        self.version = 0
        """How many steps of the log were applied."""
        self._entries: dict[int, list[Entry]] = defaultdict(list)
        self._touched: dict[str, set[int]] = defaultdict(set)

    def apply(self, steps: Iterable[Step]) -> "Annotation":
        touched: set[int] = set()
        for step in steps:
            self.version += 1
            touched |= self._toggle(step) if step.kind in (UNDO, REDO) else self._add(step)
        for sentence in touched:
            self._settle(sentence)
        return self

    def _add(self, step: Step) -> set[int]:
        for change in step.changes:
            place = self.shelf.locate(change.file, change.sentence, change.words)
            if place and self._sees(step, change):
                sight = self.version - 1 if step.saw is None else step.saw
                sight = 0 if self._was_blind(change.file, self.version) else sight
                self._entries[place[0]].append(Entry(step, change, place[1], self.version, sight))
                self._touched[step.uid].add(place[0])
        if step.uid in self._touched:
            self.steps[step.uid] = step
            self.stacks[step.annotator].undo.append(step.uid)
            self.stacks[step.annotator].redo.clear()
        return self._touched.get(step.uid, set())

    def _toggle(self, step: Step) -> set[int]:
        target = self.steps.get(step.target)
        if target is None or target.annotator != step.annotator:
            return set()
        stacks = self.stacks[step.annotator]
        for stack in (stacks.undo, stacks.redo):
            if target.uid in stack:
                stack.remove(target.uid)
        (stacks.redo if step.kind == UNDO else stacks.undo).append(target.uid)
        (self.undone.add if step.kind == UNDO else self.undone.discard)(target.uid)
        return self._touched[target.uid]

    def entries(self, sentence: int) -> list[Entry]:
        """What was decided in a sentence and not undone, oldest first."""
        return [e for e in self._entries.get(sentence, ()) if e.step.uid not in self.undone]

    def all_entries(self) -> list[Entry]:
        return [entry for entries in self._entries.values() for entry in entries]

    def _settle(self, sentence: int) -> None:
        entries = self.entries(sentence)
        readers = opinions.readings(entries)
        self.marks.pop(sentence, None)
        if readers:
            self.marks[sentence] = any(e.change.verdict == READ for e in readers.values())
        self.labels.read[sentence] = self.marks.get(sentence, self.original.read[sentence])

        outcomes = opinions.outcomes(entries, self.original.accepted)
        for words in self.outcomes.pop(sentence, {}):
            self._restore(words)
        for words, outcome in outcomes.items():
            self.labels.forget(words)
            if outcome.verdict == ACCEPT:
                self.labels.accepted[words] = outcome.category
            else:
                (self.labels.rejected if outcome.verdict == REJECT else self.labels.unsure).add(
                    words
                )
        if outcomes:
            self.outcomes[sentence] = outcomes

    def _restore(self, words: Words) -> None:
        self.labels.forget(words)
        if words in self.original.accepted:
            self.labels.accepted[words] = self.original.accepted[words]
        self.labels.rejected |= {words} & self.original.rejected
        self.labels.unsure |= {words} & self.original.unsure

    def disputed(self, steps: Iterable[Step]) -> list[Outcome]:
        """The conflicts on the spans that these steps decided on."""
        places = (
            self.shelf.locate(c.file, c.sentence, c.words) for step in steps for c in step.changes
        )
        found = (
            self.outcomes.get(sentence, {}).get(words)
            for sentence, words in set(filter(None, places))
        )
        return [outcome for outcome in found if outcome and outcome.verdict == opinions.CONFLICT]

    def with_verdict(self, verdict: str) -> dict[Words, Outcome]:
        return {
            words: outcome
            for outcomes in self.outcomes.values()
            for words, outcome in outcomes.items()
            if outcome.verdict == verdict
        }
