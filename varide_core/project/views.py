"""What the browser's views ask of an open project, answered as plain data."""

from dataclasses import asdict, replace

import numpy as np

from varide_core.arrays import Array, among, find, mix
from varide_core.corpus.spans import Spans, Words
from varide_core.errors import VarideError
from varide_core.models.queue import DECIDED
from varide_core.project.cards import cards_data
from varide_core.project.checking import open_findings, other_uses
from varide_core.project.desk import SEARCH, Desk
from varide_core.project.expressions import plain_uses, sort_concordance
from varide_core.project.listing import Filters
from varide_core.project.sentences import Data, occurrence_data, row_data, sentences_data, text_data
from varide_core.project.steps import ADJUDICATE, CHECK, Step
from varide_core.project.team import disputes

CARDS_AHEAD, CARDS_AT_FIRST = 30, 5  # a tab with no card gets a few at once, and asks again
PAGE_SENTENCES = 20
PAGE_OCCURRENCES = 100
_UNDO_DEPTH = 100  # the browser asks again after each step, so this is no limit to undoing


def state(desk: Desk, annotator: str) -> Data:
    """What every view shows: the model's news, the categories, and what can be undone."""

    def summary(step: Step) -> Data:
        return {"uid": step.uid, "count": len(step.changes), "first": vars(step.changes[0])}

    with desk.lock:
        stacks, steps = desk.annotation.stacks[annotator], desk.annotation.steps
        history = {
            name: [summary(steps[uid]) for uid in uids[-_UNDO_DEPTH:]]
            for name, uids in vars(stacks).items()
        }
    return {**history, "categories": [asdict(category) for category in desk.categories]}


def learning(desk: Desk) -> Data:
    learner, encoding = desk.learner, desk.project.encoding()
    return {
        "training": learner.is_training,
        "news": learner.news,
        "problem": learner.problem or encoding.problem,
        "encoded": round(encoding.share, 2) if encoding.is_running else None,
    }


def _spans(desk: Desk, keys: list[str]) -> Spans:
    return Spans.of(filter(None, map(desk.locate, keys)))


def cards(desk: Desk, annotator: str, request: Data) -> Data:
    if desk.learner.learned is None and desk.learner.is_training:
        return {"left": 0, "cards": []}  # a card is never shown before its evidence
    listing, rows = desk.select(Filters(**request["filters"]))
    places, left = _hand_out(desk, annotator, request, listing.rows.spans.select(rows))
    return {
        "left": left,
        "cards": cards_data(desk, listing, rows[places].tolist(), request["explained"]),
    }


def _hand_out(desk: Desk, annotator: str, request: Data, spans: Spans) -> tuple[Array, int]:
    """The places among `spans` of this annotator's next cards, and how many are left for all."""
    places = np.flatnonzero(~among(spans.keys, _spans(desk, request["passed"]).keys))

    def leased(some: Spans) -> Array:
        """In a blind file, everyone has a copy of each card."""
        is_blind = np.isin(
            desk.shelf.files_of(desk.shelf.corpus.sentence[some.first]),
            list(desk.project.blind_files),
        )
        return np.where(is_blind, mix(some.keys, annotator), some.keys)

    holding = leased(_spans(desk, request["holding"] + request["justDecided"])).tolist()
    count = CARDS_AHEAD if request["holding"] else CARDS_AT_FIRST
    mine = desk.project.leases.take(
        annotator, request["tab"], leased(spans)[places], count, holding
    )
    return places[mine], len(places)


def _cards_of(
    desk: Desk, spans: Spans, items: dict[Words, Data], explained: list[str]
) -> list[Data]:
    """Cards with what `items` adds to them: a finding, or the sides of a disagreement."""
    listing = desk.listing().including(spans, DECIDED)
    plain = cards_data(desk, listing, find(listing.rows.spans.keys, spans.keys).tolist(), explained)
    shown = [card | items.get(words, {}) for card, words in zip(plain, spans, strict=True)]
    for card in (card for card in shown if "finding" in card):
        sentence = card["sentence"]
        if place := desk.shelf.locate(
            sentence["file"], sentence["sentence"], card["finding"]["fix"]
        ):
            card["others"] = other_uses(desk, place[1])
    return shown


def _items(desk: Desk, request: Data) -> dict[Words, Data]:
    if request["kind"] == CHECK:
        return open_findings(desk, request["kinds"])
    with desk.lock:
        return disputes(desk.annotation) if request["kind"] == ADJUDICATE else {}


def issues(desk: Desk, annotator: str, request: Data) -> Data:
    """The cards of the consistency check, or of adjudication."""
    spans = Spans.of(items := _items(desk, request))
    places, left = _hand_out(desk, annotator, request, spans)
    return {
        "left": left,
        "cards": _cards_of(desk, spans.select(places), items, request["explained"]),
    }


def card(desk: Desk, annotator: str, request: Data) -> Data:
    """One card by its key, as when an undo brings it back."""
    return {"cards": _cards_of(desk, _spans(desk, [request["key"]]), _items(desk, request), [])}


def context(desk: Desk, annotator: str, request: Data) -> Data:
    sentences = desk.shelf.sentences_of(request["file"])
    at = request["sentence"] - 1
    around = {"before": sentences[max(at - 2, 0) : at], "after": sentences[at + 1 : at + 3]}
    return {side: [text_data(desk.shelf, s) for s in numbers] for side, numbers in around.items()}


def page(desk: Desk, annotator: str, request: Data) -> Data:
    """The page that holds a sentence; by default, the one where the annotator stopped."""
    shelf, place = desk.shelf, desk.place(annotator) | request.get("place", {})
    if not shelf.locate(file := place.get("file", 0), position := place.get("sentence", 1)):
        file, position = shelf.ids[0], 1
    desk.remember_place(annotator, file=file, sentence=position)
    sentences, listing = shelf.sentences_of(file), desk.listing()
    start = (position - 1) // PAGE_SENTENCES * PAGE_SENTENCES
    return {
        "place": {"file": file, "sentence": position},
        "pageSize": PAGE_SENTENCES,
        "count": len(sentences),
        "read": int(listing.labels.read[sentences.start : sentences.stop].sum()),
        "files": [
            (id, document.name) for id, document in zip(shelf.ids, shelf.documents, strict=True)
        ],
        "sentences": sentences_data(desk, listing, sentences[start : start + PAGE_SENTENCES]),
    }


def find_sentence(desk: Desk, annotator: str, request: Data) -> Data:
    """By its id, in this file first; failing that, by its position in this file."""
    wanted, shelf = request["id"].strip(), desk.shelf
    for file in sorted(shelf.ids, key=request["file"].__ne__):
        if wanted and wanted in (ids := shelf.document(file).sentence_ids):
            return {"file": file, "sentence": ids.index(wanted) + 1}
    if wanted.isdecimal() and shelf.locate(request["file"], int(wanted)):
        return {"file": request["file"], "sentence": int(wanted)}
    raise VarideError(f"No sentence has the id “{wanted}”.")


def concordance(desk: Desk, annotator: str, request: Data) -> Data:
    listing, rows = desk.select(replace(Filters(**request["filters"]), order="likely"))
    plain = set(plain_uses(listing, rows).tolist())
    if request["shown"]:  # rows stay where they are while the annotator works on them
        spans = _spans(desk, request["shown"])
        listing = listing.including(spans, SEARCH)
        shown = [listing.row_of(words) for words in spans]
    else:
        start = request["page"] * PAGE_OCCURRENCES
        shown = sort_concordance(listing, rows, request["sort"])[
            start : start + PAGE_OCCURRENCES
        ].tolist()
    return {
        "total": len(rows),
        "pageSize": PAGE_OCCURRENCES,
        "rows": [
            {
                **occurrence_data(desk.shelf, listing.rows.spans[row]),
                **row_data(listing, row),
                "key": desk.key(listing.rows.spans[row]),
                "isPlain": row in plain,
            }
            for row in shown
        ],
    }


def retrain(desk: Desk, annotator: str, request: Data) -> Data:
    desk.learner.request()
    return {}


VIEWS = {view.__name__: view for view in (cards, issues, page, concordance)}
"""Asked again whenever a decision or a model has changed their answer."""
QUESTIONS = {question.__name__: question for question in (card, context, find_sentence, retrain)}
