"""Decoding a linear chain, for all sentences at once. CRFsuite cannot constrain its own decoding."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.spans import Spans

FORBIDDEN = -1e4


@dataclass
class Chain:
    """Scores are logs, with `FORBIDDEN` for what may not be."""

    emissions: Array
    """Shape (words, tags)."""
    transitions: Array
    offsets: Array

    @cached_property
    def _steps(self) -> list[Array]:
        """The first words of all sentences, then the second words, and so on; longest first."""
        lengths = np.diff(self.offsets)
        order = np.argsort(-lengths, kind="stable")
        counts = np.searchsorted(-lengths[order], -np.arange(lengths.max(initial=0)))
        return [self.offsets[order[:count]] + step for step, count in enumerate(counts.tolist())]

    def best_paths(self, count: int = 1) -> tuple[Array, Array]:
        """The `count` best taggings, shape (count, words), and their scores by sentence."""
        size, tags = self.emissions.shape
        score = np.full((size, tags, count), 10 * FORBIDDEN, np.float32)
        back = np.zeros((size, tags, count), np.int16)
        into = np.repeat(self.transitions, count, axis=0).T.astype(np.float32)
        for step, words in enumerate(self._steps):
            if step == 0:
                score[words, :, 0] = self.emissions[words]
                continue
            options = score[words - 1].reshape(len(words), 1, -1) + into
            back[words] = chosen = _top(options, count)
            score[words] = np.take_along_axis(options, chosen, 2) + self.emissions[words, :, None]
        state, ends = np.zeros((size, count), np.int64), self.offsets[1:] - 1
        final = score[ends].reshape(len(ends), tags * count)
        state[ends] = _top(final, count)
        for words in reversed(self._steps[1:]):
            state[words - 1] = np.take_along_axis(
                back[words].reshape(len(words), -1), state[words], 1
            )
        return (state // count).T, np.take_along_axis(final, state[ends], 1).T

    @cached_property
    def _messages(self) -> tuple[Array, Array, Array]:
        """Forward and backward probabilities, and the emissions scaled to keep them near 1."""
        moves = np.exp(self.transitions)
        scaled = np.exp(
            (self.emissions - self.emissions.max(axis=1, keepdims=True)).astype(np.float64)
        )
        forward, backward = np.empty_like(scaled), np.ones_like(scaled)
        for step, words in enumerate(self._steps):
            reached = scaled[words] * (_times(forward[words - 1], moves) if step else 1)
            total = np.maximum(reached.sum(axis=1, keepdims=True), 1e-200)
            forward[words], scaled[words] = reached / total, scaled[words] / total
        for words in reversed(self._steps[1:]):
            backward[words - 1] = _times(scaled[words] * backward[words], moves.T)
        return forward, backward, scaled

    def marginals(self) -> Array:
        return self._messages[0] * self._messages[1]

    def probability(
        self, spans: Spans, first: Array, other: Array, gap: Array, after: Array
    ) -> Array:
        """The probability that each span's words, its gaps and the next word have tags in these masks."""
        (forward, backward, scaled), moves = self._messages, np.exp(self.transitions)
        is_end = np.zeros(len(forward), bool)
        is_end[self.offsets[1:] - 1] = True
        result, live = np.zeros(len(spans)), np.arange(len(spans))
        mass, word, item = forward[spans.first] * first, spans.first, spans.offsets[:-1] + 1
        while len(live):
            done = word == spans.last[live]
            following = np.minimum(word + 1, len(forward) - 1)
            moved = _times(mass, moves) * scaled[following]
            closed = (moved[done] * after * backward[following[done]]).sum(axis=1)
            result[live[done]] = np.where(is_end[word[done]], mass[done].sum(axis=1), closed)
            live, word, item = live[~done], following[~done], item[~done]
            is_member = spans.words[item] == word
            mass, item = moved[~done] * np.where(is_member[:, None], other, gap), item + is_member
        return result


def _times(rows: Array, matrix: Array) -> Array:
    """Not BLAS, whose rounding depends on how many rows there are: shards must agree to the bit."""
    return np.einsum("ij,jk->ik", rows, matrix)


def _top(scores: Array, count: int) -> Array:
    if count == 1:
        return scores.argmax(axis=-1)[..., None]
    return np.argsort(-scores, axis=-1)[..., :count]
