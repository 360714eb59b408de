"""Raw text, through spaCy."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from varide_core import limits
from varide_core.corpus.formats import pipelines
from varide_core.corpus.formats.drafts import Draft, to_cupt
from varide_core.corpus.formats.ud_trees import to_universal
from varide_core.errors import FormatError

_ESCAPES = str.maketrans({" ": r"\s", "\t": r"\t", "\n": r"\n"})
_PIECE = re.compile(r"(?s)\S.{0,20000}(?:\Z|[.!?。]\s+)|\S.{0,20000}\s+|\S.{0,20000}")


def _paragraphs(text: str) -> list[str]:
    """Each with the space after it. A line is one, unless the text was wrapped at a margin."""
    lines = [line.strip() for line in text.split("\n")]
    inner = [line for line, following in pairwise(lines) if line and following]
    unfinished = sum(len(line) >= 40 and line[-1] not in '.!?…:;"”»)。؟।' for line in inner)
    is_wrapped = 2 * unfinished > len(inner) and max(map(len, lines)) <= 130
    cuts = [space.end() for space in re.finditer(r"\s+", text) if space[0].count("\n") > is_wrapped]
    parts = (text[start:end] for start, end in pairwise([0, *cuts, len(text)]))
    return [
        piece for part in parts for piece in _PIECE.findall(part)
    ]  # a parser's memory is bounded


def convert(name: str, text: str, pipeline: str) -> str:
    if not text.strip():
        raise FormatError(name, None, "it has no text.")
    if len(text) > limits.RAW_CHARACTERS:
        raise FormatError(
            name, None, f"raw text may have {limits.RAW_CHARACTERS:,} characters. Split it."
        )
    nlp, paragraphs = pipelines.load(pipeline), _paragraphs(text)
    docs = nlp.pipe((re.sub(r"\s", " ", part.rstrip()) for part in paragraphs), batch_size=64)
    drafts = (
        draft
        for doc, source in zip(docs, paragraphs, strict=True)
        for draft, _ in sentences_of(doc, source)
    )
    stem = name.rpartition(".")[0]
    return to_cupt(
        name, (replace(draft, sentence_id=f"{stem}-{at}") for at, draft in enumerate(drafts, 1))
    )


def sentences_of(doc: Any, source: str) -> Iterator[tuple[Draft, list[Any]]]:
    """A spaCy `Doc`'s sentences, each with its tokens. `source` is the text with its own spaces."""
    words = [token for token in doc if not token.is_space]
    next_start = {token.i: after.idx for token, after in pairwise(words)}
    is_parsed = doc.has_annotation("DEP")
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        if not (tokens := [token for token in sentence if not token.is_space]):
            continue
        rows = [
            {
                "FORM": token.text,
                "LEMMA": token.lemma_,
                "UPOS": token.pos_,
                "XPOS": token.tag_,
                "FEATS": str(token.morph),
                "MISC": _spacing(source[token.idx + len(token) : next_start.get(token.i)]),
            }
            for token in tokens
        ]
        if is_parsed:
            for row, (head, relation) in zip(rows, to_universal(tokens), strict=True):
                row |= {"HEAD": str(head + 1), "DEPREL": relation}
        text = re.sub(r"\s", " ", source[tokens[0].idx : tokens[-1].idx + len(tokens[-1])])
        yield Draft(rows, comments=[f"# text = {text}"], read=False), tokens


def _spacing(space: str) -> str:
    if space in ("", " "):
        return "" if space else "SpaceAfter=No"
    return "SpacesAfter=" + re.sub(
        r"\s", lambda odd: f"\\u{ord(odd[0]):04X}", space.translate(_ESCAPES)
    )
