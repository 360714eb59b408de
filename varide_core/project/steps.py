"""The entries of the decision log."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from varide_core import limits
from varide_core.corpus.categories import NOT_MWE, TODO, is_writable
from varide_core.errors import VarideError

ACCEPT, REJECT, UNSURE = "accept", "reject", "unsure"
READ, UNREAD, NOTE = "read", "unread", "note"
SPAN_VERDICTS = (ACCEPT, REJECT, UNSURE)

DECIDE, CHECK, ADJUDICATE, UNDO, REDO = KINDS = "decide", "check", "adjudicate", "undo", "redo"
"""A check is a decision that also settles a finding; an adjudication overrules earlier ones."""


@dataclass(frozen=True)
class Change:
    """A verdict on some words, or on a whole sentence. Positions count from 1."""

    file: int
    sentence: int
    verdict: str
    words: tuple[int, ...] = ()
    category: str = ""
    note: str = ""
    confidence: float | None = None
    """What the model said before it was told."""

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Change":
        change = cls(
            int(data["file"]),
            int(data["sentence"]),
            str(data["verdict"]),
            tuple(sorted({int(word) for word in data.get("words", ())})),
            str(data.get("category") or ""),
            str(data.get("note") or ""),
            None if data.get("confidence") is None else float(data["confidence"]),
        )
        if change.verdict not in (*SPAN_VERDICTS, READ, UNREAD, NOTE):
            raise VarideError(f"“{change.verdict}” is not a verdict.")
        if change.verdict in SPAN_VERDICTS and not 0 < len(change.words) <= limits.MWE_WORDS:
            raise VarideError(f"An MWE has from 1 to {limits.MWE_WORDS} words.")
        if change.verdict == ACCEPT or change.category:
            check_category(change.category, change.verdict == ACCEPT)
        return change


def check_category(name: str, of_mwe: bool = True) -> None:
    if not is_writable(name) or (of_mwe and name.lower() in (NOT_MWE.lower(), TODO.lower())):
        raise VarideError(
            f"“{name}” cannot be a category: it needs a name without spaces, “;” or “:”, "
            f"other than {NOT_MWE} and {TODO}."
        )


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class Step:
    """One action of one person, which one undo takes back."""

    annotator: str
    changes: tuple[Change, ...] = ()
    kind: str = DECIDE
    target: str = ""
    """The step that an undo or a redo is about."""
    uid: str = field(default_factory=lambda: uuid.uuid4().hex)
    """From a browser, its client and sequence number: a step sent twice is stored once."""
    at: str = field(default_factory=now)
    saw: int | None = None
    """If it was made in another copy: how many steps of this project's log that copy had."""

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Step":
        try:
            step = cls(
                str(data["annotator"]),
                tuple(map(Change.parse, data.get("changes", ()))),
                str(data.get("kind", DECIDE)),
                str(data.get("target", "")),
                str(data["uid"]),
                datetime.fromisoformat(data["at"])
                .astimezone(UTC)
                .isoformat(timespec="milliseconds"),
                None if data.get("saw") is None else int(data["saw"]),
            )
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise VarideError(f"A decision is malformed ({error!r}).") from None
        if step.kind not in KINDS:
            raise VarideError(f"“{step.kind}” is not a kind of decision.")
        return step
