"""The features that both CRFs see at each word."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, mix, take
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.features.lexicon_columns import concatenated
from varide_core.lexicon.lexicon import CLUSTERS, Lexicon

Template = tuple[tuple[str, int], ...]
"""Columns, each read at an offset from the word."""

_BARE = """bias; form; form-1; form+1; form-2; form+2; form-1 form; form form+1; shape; shape-1 shape;
    shape shape+1; shape-1 shape shape+1; position shape; prefix 3; suffix 2; suffix 3"""
_GUESSING_POS = """prefix 1; prefix 2; prefix 4; suffix 1; suffix 4; suffix 5; suffix 2-1; suffix 2+1;
    suffix 3-1; suffix 3+1; form-1 suffix 2; form-1 form+1; form-1 form form+1; form-2 form-1 form;
    form form+1 form+2; form-2 form; form form+2"""
_WITH_POS = """lemma; lemma-1 lemma; lemma lemma+1; lemma-2 lemma; lemma lemma+2; lemma-3 lemma;
    lemma lemma+3; POS; POS-1; POS+1; POS-2; POS+2; POS-1 POS; POS POS+1; POS-1 POS POS+1;
    POS-2 POS-1 POS; POS POS+1 POS+2; POS-1 lemma; lemma POS+1; lemma-1 POS; POS lemma+1; lemma POS;
    class-1 class; class class+1; class-1 class class+1; class-1 lemma; lemma class+1; lemma-1 class;
    class lemma+1"""
_WITH_PARSE = """relation; relation POS head POS; head lemma lemma; head lemma relation; lemma relation;
    relation head side; dependents lemma; dependents"""
_WITH_CLUSTERS = """cluster; cluster-1; cluster+1; cluster-1 cluster; cluster cluster+1; broad cluster;
    broad cluster-1 broad cluster; broad cluster broad cluster+1; cluster-1 POS; POS-1 cluster;
    lemma-1 cluster; cluster lemma+1; cluster-1 lemma; lemma cluster+1; cluster POS; cluster shape"""
_PLACES = {
    **{-3: "third previous ", -2: "second previous ", -1: "previous ", 0: ""},
    **{1: "next ", 2: "second next ", 3: "third next "},
}
_TERM = re.compile(
    r"((?:head |broad )?\w+(?: \d)?)([+-]\d)?",
)


def _templates(text: str) -> list[Template]:
    return [
        tuple((name, int(offset or 0)) for name, offset in _TERM.findall(part))
        for part in text.split(";")
    ]


def _shape(form: str) -> str:
    classes = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in form
    )
    return re.sub(r"(.)\1+", r"\1", "".join(classes))[:5]


def _cut(part: slice) -> Callable[[str], str]:
    return lambda text: text[part]


@dataclass
class WordFeatures:
    corpus: Corpus
    columns: dict[str, Column]
    templates: list[Template]

    @classmethod
    def of(cls, corpus: Corpus, lexicons: Sequence[Lexicon], bare: bool) -> "WordFeatures":
        """With `bare`, from the word forms alone."""
        index, forms = np.arange(len(corpus)), corpus.norm_form
        first, last = (
            index == corpus.offsets[corpus.sentence],
            index + 1 == corpus.offsets[corpus.sentence + 1],
        )
        columns = {
            "bias": Column.filled("", len(corpus)),
            "form": forms,
            "shape": corpus.form.map(_shape),
            "position": Column(first + 2 * last, ["inside", "first", "last", "alone"]),
        }
        templates = _templates(_BARE) + _templates(_GUESSING_POS if bare else _WITH_POS)
        for name in {name for template in templates for name, _ in template if "fix " in name}:
            size = int(name[-1])
            columns[name] = forms.map(_cut(slice(size) if name[0] == "p" else slice(-size, None)))
        if not bare:
            # In fine tagsets, such as VBD and VBZ, the first letter is the word class.
            columns |= {
                "lemma": corpus.norm_lemma,
                "POS": corpus.pos,
                "class": corpus.pos.map(_cut(slice(1))),
            }
        if not bare and (corpus.head >= 0).any():
            columns |= _tree_columns(corpus)
            templates += _templates(_WITH_PARSE)
        for lexicon in [lexicon for lexicon in lexicons if lexicon.kind == CLUSTERS][:1]:
            columns["cluster"] = lexicon.look_up(corpus)
            columns["broad cluster"] = columns["cluster"].map(_cut(slice(6)))
            templates += [
                t for t in _templates(_WITH_CLUSTERS) if all(name in columns for name, _ in t)
            ]
        return cls(corpus, columns, templates)

    def add(self, name: str, column: Column, in_context: bool = True) -> None:
        self.columns[name] = column
        partner = "POS" if "POS" in self.columns else "shape"
        self.templates.append(((name, 0),))
        if in_context:
            self.templates += [
                ((name, -1),),
                ((name, 1),),
                ((name, 0), (partner, 0)),
                ((name, 0), (name, 1)),
            ]

    def keys(self, words: Array) -> Iterator[Array]:
        """For each template, the key of its value at each of these words."""
        at = {offset: self.corpus.neighbour(words, offset) for offset in range(-3, 4)}
        for template in self.templates:
            yield mix(
                str(template),
                *(take(self.columns[name].keys, at[offset]) for name, offset in template),
            )

    def describe(self, template: int, word: int) -> str:
        terms = []
        for name, offset in self.templates[template]:
            other = self.corpus.neighbour(np.array([word]), offset)[0]
            value = self.columns[name][other] if other >= 0 else "(sentence edge)"
            terms.append(f"{_PLACES[offset]}{name}: {value or 'none'}")
        return "; ".join(terms)


def _tree_columns(corpus: Corpus) -> dict[str, Column]:
    index, attached = np.arange(len(corpus)), np.flatnonzero(corpus.head >= 0)
    head = np.where(corpus.head < 0, index, corpus.head)
    return {
        "relation": corpus.norm_deprel,
        "head lemma": corpus.norm_lemma.select(head),
        "head POS": corpus.pos.select(head),
        "head side": Column(np.clip(head - index, -3, 3) + 3, [f"{d:+}" for d in range(-3, 4)]),
        "dependents": concatenated(
            len(corpus), (corpus.head[attached], corpus.norm_deprel.select(attached))
        ),
    }
