"""The sources of candidates that are learned from the annotation, and their union with others."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, group, mix
from varide_core.candidates.expressions import find_seen, seen_matcher
from varide_core.candidates.shapes import Shapes
from varide_core.corpus.column import Column
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.lexicon.matcher import Matcher
from varide_core.packing import storable

SEEN, VARIANT, SHAPE, TAGS = "seen", "variant", "shape", "tags"


def closed_classes(corpus: Corpus) -> Array:
    """The keys of the POS of function words: UD's, and any that few lemmas share."""
    pos = corpus.pos
    tokens = np.bincount(pos.codes, minlength=len(pos.values))
    lemmas = np.bincount(
        pos.codes[group(mix(pos.codes, corpus.norm_lemma.codes))[1]], minlength=len(tokens)
    )
    tags = Column.of(pos.values)
    return tags.keys[
        tags.test(("DET", "ADP", "PRON", "PART").__contains__)
        | (lemmas < 1.5 * np.sqrt(tokens)) & (tokens > 200)
    ]


@storable
@dataclass
class Proposers:
    seen: Matcher
    variants: Matcher
    """Seen expressions with any word of the same POS in place of each function word, or with none."""
    shapes: Shapes
    tags: Matcher
    """Sequences of POS, which need no parse and survive a wrong one."""
    closed: Array

    @classmethod
    def learn(cls, corpus: Corpus, annotated: Spans, max_gap: int) -> "Proposers":
        closed, lemmas, pos = closed_classes(corpus), corpus.norm_lemma.keys, corpus.pos.keys
        is_function = among(pos[annotated.words], closed)
        content = annotated.reduce(np.add, (~is_function).astype(int))
        loose = (content >= 2) & (content < annotated.lengths)
        keys = np.where(is_function, mix(pos[annotated.words]), lemmas[annotated.words])
        kept = loose[annotated.owner]
        variants = Matcher.of(
            np.append(keys[kept], keys[kept & ~is_function]),
            np.append(annotated.lengths[loose], content[loose]),
            min(3, max_gap),
        )
        sequences = [tuple(pos[list(words)].tolist()) for words in annotated]
        gaps: dict[tuple[int, ...], list[int]] = {}
        for sequence, gap in zip(sequences, annotated.gap.tolist(), strict=True):
            gaps.setdefault(sequence, []).append(gap)
        common = {
            sequence: seen for sequence, seen in gaps.items() if len(seen) * 3000 > len(annotated)
        }
        tags = Matcher.of(
            np.array([key for sequence in common for key in sequence], np.uint64),
            [len(sequence) for sequence in common],
            np.array(
                [_usual_gap(sequence, seen, max_gap) for sequence, seen in common.items()], int
            ),
        )
        return cls(
            seen_matcher(corpus, annotated, max_gap),
            variants,
            Shapes.learn(corpus, annotated),
            tags,
            closed,
        )

    def propose(self, corpus: Corpus) -> dict[str, Spans]:
        return {
            SEEN: find_seen(corpus, self.seen),
            VARIANT: self.variants.match(corpus, [corpus.norm_lemma.keys, mix(corpus.pos.keys)])[0],
            SHAPE: self.shapes.find(corpus),
            TAGS: self.tags.match(corpus, [corpus.pos.keys])[0],
        }


def _usual_gap(sequence: tuple[int, ...], gaps: list[int], max_gap: int) -> int:
    """The gap that covers most uses. Longer sequences match in many more ways, so get less."""
    return int(min(np.quantile(gaps, 0.8, method="lower"), 3 if len(sequence) == 2 else 1, max_gap))


def unite(proposals: dict[str, Spans]) -> tuple[Spans, Column]:
    """Each span once, in text order, with the names of its sources."""
    spans = Spans.concatenate(proposals.values())
    codes, first = group(spans.keys)
    flags = np.zeros(len(first), np.int64)
    np.bitwise_or.at(
        flags,
        codes,
        1 << np.repeat(np.arange(len(proposals)), [len(part) for part in proposals.values()]),
    )
    order = np.lexsort((spans.last[first], spans.first[first]))
    flags = flags[order]
    names = Column.describing(
        flags,
        lambda row: "|".join(name for bit, name in enumerate(proposals) if flags[row] >> bit & 1),
    )
    return spans.select(first[order]), names
