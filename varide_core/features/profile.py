"""The ABS features of the VarIDE paper's Table 2, stored sparsely.

A feature belongs to a *role*: a component's name, or "" for the whole candidate. A profile
lists only the values that differ from the family's default. The features of a role that a
candidate lacks are -1.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from varide_core.arrays import Array, group, mix, offsets_of
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus, is_missing
from varide_core.corpus.spans import Spans
from varide_core.features.syntax import LINKS, tree_path

IRRELEVANT = "-1"
_WHOLE_CANDIDATE = (
    *("LemmNorm", "typeMWE", "insertALL"),
    *("distSyn_VerbNoun", "typeSyn_VerbNoun", "distSyn_2elts", "typedistSyn_2elts"),
)
_VERB = re.compile(r"VERB|V|VB.?", re.I)
_NOUN = re.compile(r"NOUN|N|NN.?|NC", re.I)


class Feature(NamedTuple):
    family: str
    role: str = ""
    detail: str = ""

    @classmethod
    def decode(cls, code: str) -> "Feature":
        return cls(*code.split("\t"))

    @property
    def code(self) -> str:
        return "\t".join(self)

    @property
    def name(self) -> str:
        """The paper's name, without ABS or REL."""
        return "_".join(filter(None, self))

    @property
    def default(self) -> str:
        return {"insert": "false", "depSyn": "0"}.get(self.family, IRRELEVANT)

    @property
    def is_comparable(self) -> bool:
        """Whether it has a REL twin: not if uses of one expression agree on it by definition."""
        return self.family not in ("LemmNorm", "typeMWE") and (
            self.family != "lemma" or "_" in self.role
        )


@dataclass
class Profiles:
    """Entry `i` says that candidate `row[i]` has `feature[i]` = `value[i]`."""

    lemm_norms: Array
    row: Array
    feature: Column
    value: Column
    role_row: Array
    role: Column

    def __len__(self) -> int:
        return len(self.lemm_norms)

    @cached_property
    def item(self) -> Column:
        return self.feature.combine(self.value, "\t")

    @cached_property
    def entry_role(self) -> Column:
        return self.feature.map(lambda code: Feature.decode(code).role)


def scan_features(corpus: Corpus, roles: list[str]) -> list[Feature]:
    """Every feature that this language's tags, morphology and relations give rise to."""
    tags = sorted(corpus.pos.compact().values)
    attributes = sorted(corpus.morphology[1].values)
    relations = sorted(name for name in corpus.norm_deprel.values if not is_missing(name))
    features = [*map(Feature, _WHOLE_CANDIDATE), *(Feature("insert", "", tag) for tag in tags)]
    for role in sorted(filter(None, roles)):
        features.append(Feature("lemma", role))
        features += [Feature("morph", role, attribute) for attribute in attributes]
        features += [Feature("depSyn", role, relation) for relation in relations]
    return features


def build_profiles(corpus: Corpus, spans: Spans, categories: Column) -> Profiles:
    lemm_norms, everyone = corpus.lemm_norms(spans), np.arange(len(spans))
    sorted_lemmas = Column.describing(
        lemm_norms, lambda row: ",".join(sorted(corpus.norm_lemma[word] for word in spans[row]))
    )
    named, roles = _name_components(corpus, spans)
    rows, features, values = zip(
        _whole("LemmNorm", everyone, sorted_lemmas),
        _whole("typeMWE", everyone, categories),
        *_insertions(corpus, spans),
        *_distances(corpus, spans),
        *_components(corpus, spans.owner[named], spans.words[named], roles),
        strict=True,
    )
    return Profiles(
        lemm_norms,
        np.concatenate(rows),
        Column.concatenate(features),
        Column.concatenate(column.compact() for column in values),
        np.concatenate([everyone, spans.owner[named]]),
        Column.concatenate([Column.filled("", len(spans)), roles]),
    )


_Entries = tuple[Array, Column, Column]


def _whole(family: str, rows: Array, values: Column) -> _Entries:
    return rows, Column.filled(Feature(family).code, len(rows)), values


def _is_unique(keys: Array) -> Array:
    codes, _ = group(keys)
    return np.bincount(codes)[codes] == 1


def _name_components(corpus: Corpus, spans: Spans) -> tuple[Array, Column]:
    """A component goes by its POS (case 1), else POS and relation (2), else has no name (3)."""
    pos = corpus.pos.select(spans.words)
    with_relation = pos.combine(corpus.norm_deprel.select(spans.words), "_")
    roles = pos.where(~_is_unique(mix(spans.owner, pos.codes)), with_relation)
    named = np.flatnonzero(_is_unique(mix(spans.owner, roles.codes)))
    return named, roles.select(named).compact()


def _insertions(corpus: Corpus, spans: Spans) -> Iterator[_Entries]:
    rows, words = spans.inserted()
    offsets = offsets_of(spans.gap)
    keys = np.zeros(len(spans), np.uint64)
    np.add.at(keys, rows, mix(corpus.pos.keys[words], np.arange(len(rows)) - offsets[rows]))
    tags = corpus.pos.select(words).tolist()
    sequences = Column.describing(keys, lambda row: "-".join(tags[offsets[row] : offsets[row + 1]]))
    yield _whole("insertALL", np.arange(len(spans)), sequences)
    once = group(mix(rows, corpus.pos.codes[words]))[1]
    features = corpus.pos.select(words[once]).map(lambda tag: Feature("insert", "", tag).code)
    yield rows[once], features, Column.filled("true", len(once))


def _distances(corpus: Corpus, spans: Spans) -> Iterator[_Entries]:
    def only(tag: re.Pattern[str]) -> Array:
        has = corpus.pos.select(spans.words).test(tag.fullmatch)
        single = spans.reduce(np.add, has.astype(int)) == 1
        return np.where(single, spans.reduce(np.add, spans.words * has), -1)

    pair = np.where(spans.lengths == 2, spans.first, -1)
    for distance, kind, one, other in (
        ("distSyn_VerbNoun", "typeSyn_VerbNoun", only(_VERB), only(_NOUN)),
        ("distSyn_2elts", "typedistSyn_2elts", pair, spans.last),
    ):
        rows = np.flatnonzero((one >= 0) & (other >= 0))
        between, link = tree_path(corpus, one[rows], other[rows])
        linked = link >= 0
        numbers = [str(number) for number in range(between.max(initial=0) + 1)]
        yield _whole(distance, rows[linked], Column(between[linked], numbers))
        yield _whole(kind, rows[linked], Column(link[linked], LINKS))


def _components(corpus: Corpus, rows: Array, words: Array, roles: Column) -> Iterator[_Entries]:
    def features(family: str, which: Array, details: Column) -> Column:
        return roles.select(which).combine(details, "\t").map(lambda rest: f"{family}\t{rest}")

    lemmas = roles.map(lambda role: Feature("lemma", role).code)
    yield rows, lemmas, corpus.norm_lemma.select(words)
    which, items = corpus.morphology_of(words)
    _, attributes, values = corpus.morphology
    yield rows[which], features("morph", which, attributes.select(items)), values.select(items)
    which, dependents = corpus.dependents(words)
    once = group(mix(which, corpus.norm_deprel.codes[dependents]))[1]
    relations = features("depSyn", which[once], corpus.norm_deprel.select(dependents[once]))
    yield rows[which[once]], relations, Column.filled("1", len(once))
