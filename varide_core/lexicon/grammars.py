"""Local grammars that hold in any language: numbers, dates, runs of capitalised words."""

import re

import numpy as np

from varide_core.arrays import expand, offsets_of
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans

# Each word becomes one letter, so that a grammar is a regular expression over a sentence.
_WORD_CLASSES = {
    "y": r"(1[0-9]|20)[0-9]{2}",
    "d": r"(0?[1-9]|[12][0-9]|3[01])(\.|[^\W\d]{1,3})?",
    "n": r"\d[\d.,]*",
    "p": r"[./,-]",
}
_GRAMMARS = {"date": r"d[Cw]y|Cdp?y|dpdpy", "number": r"[ydn]{2,}", "name": r"C{2,20}"}


def _word_class(form: str) -> str:
    letter = form[:1].isdigit() or len(form) == 1
    classes = (
        name for name, pattern in _WORD_CLASSES.items() if letter and re.fullmatch(pattern, form)
    )
    return next(classes, "C" if form[:1].isupper() else "w" if form.isalpha() else "x")


def match_grammars(corpus: Corpus) -> tuple[Spans, Column]:
    letters = np.array(corpus.form.map(_word_class).tolist(), "U1")
    text = "".join(np.insert(letters, corpus.offsets[1:-1], "\n").tolist())
    word_at = np.cumsum(np.frombuffer(text.encode(), np.uint8) != 10) - 1
    pattern = "|".join(f"(?P<{name}>{grammar})" for name, grammar in _GRAMMARS.items())
    matches = list(re.finditer(pattern, text))
    lengths = np.array([len(match[0]) for match in matches], int)
    words = expand(word_at[[match.start() for match in matches]], lengths)[1]
    return Spans(words, offsets_of(lengths)), Column.of([str(match.lastgroup) for match in matches])
