"""One sentence's decisions, weighed against each other: who holds what, and where they conflict."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from varide_core.corpus.spans import Words, compete
from varide_core.project.steps import (
    ACCEPT,
    ADJUDICATE,
    READ,
    REJECT,
    SPAN_VERDICTS,
    UNREAD,
    UNSURE,
    Change,
    Step,
)

CONFLICT = "conflict"


@dataclass(frozen=True)
class Entry:
    step: Step
    change: Change
    words: Words
    turn: int
    """Its step's place in the log, from 1."""
    sight: int
    """Up to which turn its maker could see other people's decisions."""


@dataclass
class Outcome:
    verdict: str
    category: str
    opinions: list[Entry]
    """Each annotator's last word on the span."""


def _are_independent(one: Entry, other: Entry) -> bool:
    return one.sight < other.turn and other.sight < one.turn


def readings(entries: list[Entry]) -> dict[str, Entry]:
    """Each annotator's standing mark on the sentence, as read or as unread."""
    marks: dict[str, Entry] = {}
    for entry in (entry for entry in entries if entry.change.verdict in (READ, UNREAD)):
        if entry.change.verdict == UNREAD:  # it takes back the marks that its maker saw
            marks = {name: mark for name, mark in marks.items() if mark.turn > entry.sight}
        marks[entry.step.annotator] = entry
    return marks


def _last_words(said: list[Entry]) -> dict[str, Entry]:
    opinions: dict[str, Entry] = {}
    for entry in said:
        own = opinions.get(entry.step.annotator)
        if own is None or entry.step.saw is None or entry.step.at >= own.step.at:
            opinions[entry.step.annotator] = entry  # what is merged late may be the older word
    return opinions


def _dissenters(
    said: list[Entry], marks: dict[str, Entry], unruled: dict[Words, dict[str, Entry]]
) -> Iterator[Entry]:
    """Entries that speak against a span without naming it."""
    for mark in marks.values():
        if mark.change.verdict == READ and any(_are_independent(mark, entry) for entry in said):
            yield mark
    words = said[0].words
    backers = [entry for entry in unruled[words].values() if entry.change.verdict == ACCEPT]
    for others in (
        held for span, held in unruled.items() if span != words and compete(span, words)
    ):
        for rival in (entry for entry in others.values() if entry.change.verdict == ACCEPT):
            for backer in backers:
                on_rival = others.get(backer.step.annotator)
                if (
                    on_rival.change.verdict == REJECT
                    if on_rival
                    else _are_independent(rival, backer)
                ):
                    yield rival


def outcomes(entries: list[Entry], in_file: Mapping[Words, str]) -> dict[Words, Outcome]:
    """`entries` are the sentence's, in the log's order; `in_file` are the file's own MWEs."""
    by_span: dict[Words, list[Entry]] = defaultdict(list)
    for entry in (entry for entry in entries if entry.change.verdict in SPAN_VERDICTS):
        if entry.step.kind == ADJUDICATE:
            by_span[entry.words].clear()
        by_span[entry.words].append(entry)
    unruled = {
        words: _last_words(said)
        for words, said in by_span.items()
        if said[0].step.kind != ADJUDICATE
    }
    marks, found = readings(entries), {}
    for words, said in by_span.items():
        opinions, kept = _last_words(said), in_file.get(words, "")
        implied = replace(
            said[-1].change, verdict=ACCEPT if kept else REJECT, category=kept, note=""
        )
        for entry in _dissenters(said, marks, unruled) if words in unruled else ():
            opinions.setdefault(entry.step.annotator, replace(entry, change=implied, words=words))
        firm = {
            (change.verdict, change.category if change.verdict == ACCEPT else "")
            for change in (entry.change for entry in opinions.values())
            if change.verdict != UNSURE
        }
        verdict, category = (CONFLICT, "") if len(firm) > 1 else next(iter(firm), (UNSURE, ""))
        found[words] = Outcome(verdict, category or said[-1].change.category, [*opinions.values()])
    return found
