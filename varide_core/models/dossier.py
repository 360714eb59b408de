"""Every source's candidates in one list, with the figures that the ranker weighs."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from varide_core.arrays import Array, among, find, group, logit, take
from varide_core.candidates.proposers import Proposers, unite
from varide_core.candidates.universal import CONSTRUCTIONS, find_constructions
from varide_core.corpus.categories import KNOWN
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.features import evidence
from varide_core.features.anatomy import Anatomy
from varide_core.features.association import Counts, pair_and_parts
from varide_core.features.evidence import Figure
from varide_core.lexicon.lexicon import CLUSTERS, GRAMMARS, Lexicon
from varide_core.models.chain import Chain
from varide_core.models.linear import Figures
from varide_core.models.probes import Reading
from varide_core.models.suggestions import Suggestions
from varide_core.models.tagger import Tagger
from varide_core.models.variants import SOURCE, squash

CONSTRUCTION, CRF, SEED, ANNOTATION = "construction", "crf", "seed", "annotation"
COLLOCATION = "collocation"
LEXICON = "lexicon "
"""Followed by the lexicon's name."""
_CRF_EAGERNESS = 1.5  # as a proposer, the CRF should miss little
_SHOWN_KINDS = ("expression", "head", "other words", "shape")

Counted = dict[str, tuple[Array, Array]]
"""For each kind in `Anatomy.kinds`: its idiomatic and its labelled occurrences."""


@dataclass
class Opinions:
    """What other models say of a corpus."""

    variants: Suggestions
    tagger: Tagger | None = None
    chain: Chain | None = None
    seed: Suggestions | None = None
    reading: Reading | None = None


class Dossier:
    def __init__(
        self,
        corpus: Corpus,
        proposers: Proposers,
        lexicons: Sequence[Lexicon],
        opinions: Opinions,
        extra: dict[str, Spans] | None = None,
    ) -> None:
        """`extra` are further candidates, by source."""
        self.corpus, self.opinions = corpus, opinions
        constructions, kinds = find_constructions(corpus)
        proposals = {
            SOURCE: opinions.variants.spans,
            **proposers.propose(corpus),
            CONSTRUCTION: constructions,
        }
        self.matches = [lexicon.match(corpus) for lexicon in lexicons if lexicon.kind != CLUSTERS]
        listed = [lexicon for lexicon in lexicons if lexicon.kind != CLUSTERS]
        for lexicon, (spans, _) in zip(listed, self.matches, strict=True):
            name = LEXICON + lexicon.name.replace("|", " ")
            proposals[name] = Spans.concatenate([proposals.get(name, Spans.of([])), spans])
        self._is_vouching = [lexicon.kind != GRAMMARS for lexicon in listed]
        if opinions.tagger and opinions.chain:
            path = opinions.tagger.decode(corpus, opinions.chain, _CRF_EAGERNESS)
            proposals[CRF] = Spans.of(mwe.words for mwe in opinions.tagger.scheme.mwes(path))
        if opinions.seed:
            proposals[SEED] = opinions.seed.spans.select(opinions.seed.confidence > 0.02)
        self.spans, self.sources = unite(proposals | (extra or {}))
        self.parts = Anatomy(corpus, self.spans, proposers.closed)
        self.construction = self._look_up(constructions, kinds, -1)
        self.measures: dict[str, Array] = {}

    def _look_up(self, spans: Spans, values: Array, missing: float = np.nan) -> Array:
        first = group(spans.keys)[1]
        return take(values[first], find(spans.keys[first], self.spans.keys), missing)

    def proposed_by(self, *prefixes: str) -> Array:
        return self.sources.test(
            lambda names: any(name.startswith(prefixes) for name in names.split("|"))
        )

    @cached_property
    def given_category(self) -> Column:
        """A lexicon's category where it is a PARSEME one, a seed model's, or the construction's."""
        given = Column(
            self.construction + 1, ["", *(kind.category for kind in CONSTRUCTIONS.values())]
        )
        seed = self.opinions.seed
        for spans, names in [*([(seed.spans, seed.category)] if seed else []), *self.matches]:
            named = names.map(
                lambda text: next((n for n in text.split("|") if n.lower() in KNOWN), "")
            )
            found = Column(
                self._look_up(spans, named.codes, len(named.values)), [*named.values, ""]
            )
            given = given.where(found.test(bool), found)
        return given

    def weigh(self, counted: Counted, counts: Counts) -> tuple[Figures, dict[str, Array]]:
        """The figures, and by topic the log-odds to start from, which need no training."""
        attraction = evidence.association_figures(self.parts, counts)
        others = [
            (evidence.START, np.full(len(self.spans), 3, np.int8), 0),
            *((evidence.ASSOCIATION, values, 0) for values in attraction.values()),
            *evidence.structure_figures(self.parts),
            *self._model_figures(),
            *self._encoder_figures(),
        ]
        rates = (
            figure for kind, own in counted.items() for figure in evidence.rate_figures(kind, *own)
        )
        figures = Figures.of(
            itertools.chain(others, rates), len(self.spans), len(others) + 3 * len(counted)
        )
        for kind in _SHOWN_KINDS:
            self.measures[f"{kind} yes"], self.measures[f"{kind} total"] = counted[kind]
        pair = pair_and_parts(self.corpus, self.parts.head, self.parts.partner)
        self.measures["together"] = counts.raw(*pair).astype(np.float32)
        self.measures["head place"] = (self.parts.head - self.spans.first).astype(np.float32)
        self.measures["construction"] = self.construction.astype(np.float32)
        return figures, self._prior(counted, attraction)

    def _model_figures(self) -> Iterator[Figure]:
        variants, tagger, chain = self.opinions.variants, self.opinions.tagger, self.opinions.chain
        log_odds = self._look_up(
            variants.spans, variants.measures.get("held-out nb", variants.measure("nb log-odds"))
        )
        has_profile = ~np.isnan(log_odds)
        self.measures["nb"] = self._look_up(variants.spans, variants.measure("nb")).astype(
            np.float32
        )
        yield evidence.PROFILE, np.nan_to_num(squash(log_odds)) / 2, +1
        yield (
            evidence.PROFILE,
            np.where(has_profile, logit(self._look_up(variants.spans, variants.confidence)), 0) / 2,
            +1,
        )
        yield evidence.PROFILE, has_profile, 0
        for spans, _ in self.matches:
            yield evidence.LEXICON, 2.0 * among(self.spans.keys, spans.keys), +1
        if tagger and chain:
            chain = replace(chain)  # a copy, whose cached messages go when this is done
            whole = self.measures["crf"] = tagger.scheme.probability(chain, self.spans).astype(
                np.float32
            )
            inside = (
                logit(chain.marginals()[:, tagger.scheme.in_mwe].sum(axis=1))[self.spans.words] / 3
            )
            yield evidence.CRF, np.log(whole + 1e-4) / 3 + 2, +1
            yield evidence.CRF, self.spans.reduce(np.minimum, inside), +1
            yield evidence.CRF, self.spans.reduce(np.maximum, inside), +1

    def _encoder_figures(self) -> Iterator[Figure]:
        if self.opinions.reading is None:
            return
        spans, scores = self.spans, self.opinions.reading.scores / 3
        inside, continues, goes_on = scores.T
        for reduction in (np.minimum, np.maximum):
            yield evidence.ENCODER, spans.reduce(reduction, inside[spans.words]), +1
        yield evidence.ENCODER, inside[self.parts.head], +1
        yield evidence.ENCODER, inside[self.parts.partner], +1
        yield evidence.ENCODER, goes_on[spans.first] - continues[spans.first], 0
        yield evidence.ENCODER, continues[spans.last] - goes_on[spans.last], 0
        # A likely word next to the span, in the text or in the tree, may be missing from it.
        item, near = self.parts.outside_dependents()
        best = np.full(len(spans), -2, np.float32)
        np.maximum.at(best, spans.owner[item], inside[near])
        yield evidence.ENCODER, best, 0
        for edge, step in ((spans.first, -1), (spans.last, 1)):
            yield evidence.ENCODER, take(inside, self.corpus.neighbour(edge, step), -2), 0

    def _prior(self, counted: Counted, attraction: dict[str, Array]) -> dict[str, Array]:
        base = take(
            np.array([kind.log_odds for kind in CONSTRUCTIONS.values()]), self.construction, -5.0
        )
        is_free = (base < -2) * 1.0  # where the construction alone says little, the words must
        drawn = (
            0.7 * attraction["weakest link"]
            + 1.5 * attraction["partner's loyalty"]
            + 0.5 * attraction["head"]
        )
        # Common verbs make light-verb constructions, but they also stand beside everything.
        is_beside = self.construction == list(CONSTRUCTIONS).index("neighbour")
        drawn -= is_beside * 0.7 * np.maximum(attraction["head"], 0)
        # With no construction to vouch for a pair, being frequent must not count: “of the” is.
        is_other = self.construction < 0
        drawn = np.where(is_other, 0.7 * np.minimum(attraction["attraction"], 3), drawn)
        drawn += self.proposed_by(COLLOCATION) * 0.5 * np.minimum(attraction["together"], 2)
        prior = {
            evidence.START: base,
            evidence.ASSOCIATION: is_free * drawn,
            evidence.SHAPE: is_free * -0.5 * np.log1p(self.spans.gap),
        }
        total = unlisted = base + prior[evidence.ASSOCIATION] + prior[evidence.SHAPE]
        for (spans, _), vouches in zip(self.matches, self._is_vouching, strict=True):
            is_listed = among(self.spans.keys, spans.keys) & vouches
            total = np.where(
                is_listed, np.maximum(total + 1, 0.5 - np.log1p(self.spans.gap)), total
            )
        prior[evidence.LEXICON] = total - unlisted
        if seed := self.opinions.seed:
            self.measures["seed"] = self._look_up(seed.spans, seed.confidence)
            prior[evidence.SEED] = np.nan_to_num(
                0.8 * (logit(self.measures["seed"]) - total), nan=-1
            )
        yes, uses = counted["expression"]
        if_seen = 2.5 + is_other * np.maximum(2 - drawn, 0)  # its words need no other voucher
        prior[evidence.EXPRESSION] = if_seen * (yes > 0) + np.log((yes + 1) / (uses - yes + 1))
        return {topic: values.astype(np.float32) for topic, values in prior.items()}
