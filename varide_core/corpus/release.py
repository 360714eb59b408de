"""Mending what is mechanical, so that a file passes the release rules."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from varide_core.corpus.categories import NOT_MWE, TODO
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Document
from varide_core.corpus.formats.drafts import Draft, comments_of, to_cupt
from varide_core.corpus.metadata import METADATA
from varide_core.corpus.validation import ERROR, validate

_ID = re.compile(r"# *(source_)?sent_id *=(.*)")


def to_release(name: str, data: bytes) -> tuple[bytes, list[str]]:
    """The mended file, and what still needs a person."""
    document = parse_cupt(name, data.decode())
    corpus, ids = document.corpus, document.sentence_ids
    needs = [
        f"{name}, sentence {(at := corpus.sentence[words[0]]) + 1} ({ids[at] or 'no id'}): "
        f"“{' '.join(corpus.form[word] for word in words)}” is unsure, in conflict or TODO. Settle it."
        for words in corpus.mwes.select(corpus.categories.test(TODO.__eq__))
    ]
    if unread := (~corpus.read).sum():
        needs.append(
            f"{name}: {unread:,} sentence(s) are unread. Read them, leave them out, or declare that "
            "they hold no further MWE: see Unread sentences in the app, --unread in the command."
        )
    if document.holds_suggestions:
        needs.append(f"{name}: it holds a model's suggestions, which nobody has reviewed.")
    mended = unicodedata.normalize("NFC", to_cupt(name, _drafts(document))).encode()
    return mended, needs + [
        problem.describe(name) for problem in validate(name, mended, True) if problem.level == ERROR
    ]


def _drafts(document: Document) -> Iterator[Draft]:
    taken: set[str] = set()
    for at in range(document.corpus.sentence_count):
        block = document.block(at)
        comments = [line.rstrip() for line in comments_of(block) if not METADATA.match(line)]
        given = sorted(filter(None, map(_ID.match, comments)), key=lambda match: not match[1])
        parts = (given[0][2].split() if given else []) or [str(at + 1)]
        parts = (
            [".", ".", *parts][-3:]
            if len(parts) <= 3
            else [parts[0], "_".join(parts[1:-1]), parts[-1]]
        )
        identity = " ".join(parts)
        while identity in taken:
            identity += f"-{at + 1}"
        taken.add(identity)
        place = comments.index(given[0].string) if given else 0
        comments[place:place] = [own := f"# source_sent_id = {identity}"]
        kept = dict.fromkeys(line for line in comments if line == own or not _ID.match(line))
        mwes = [
            replace(mwe, number=None) for mwe in block.mwes() if mwe.category not in (NOT_MWE, TODO)
        ]
        yield Draft(list(block.rows.values()), mwes, comments=list(kept))
