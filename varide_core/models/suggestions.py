"""Scored candidates: what every model hands to the queue, to `tag` and to evaluation."""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array
from varide_core.corpus.codes import Mwe
from varide_core.corpus.column import Column
from varide_core.corpus.spans import Spans
from varide_core.packing import storable


@storable
@dataclass
class Suggestions:
    spans: Spans
    category: Column
    confidence: Array
    chosen: Array
    """Whether the model, left to itself, would annotate the candidate."""
    source: Column
    """Who proposed it, as names joined by `|`."""
    measures: dict[str, Array]
    """Further figures by name, such as `nb`; NaN where a candidate has none."""

    @classmethod
    def concatenate(cls, parts: list["Suggestions"]) -> "Suggestions":
        names = dict.fromkeys(name for part in parts for name in part.measures)
        return cls(
            Spans.concatenate(part.spans for part in parts),
            Column.concatenate(part.category for part in parts),
            np.concatenate([np.zeros(0), *(part.confidence for part in parts)]),
            np.concatenate([np.zeros(0, bool), *(part.chosen for part in parts)]),
            Column.concatenate(part.source for part in parts),
            {name: np.concatenate([part.measure(name) for part in parts]) for name in names},
        )

    @classmethod
    def unscored(
        cls, spans: Spans, category: Column, confidence: Array | float, source: str
    ) -> "Suggestions":
        size = len(spans)
        sources = Column.filled(source, size)
        return cls(spans, category, np.zeros(size) + confidence, np.zeros(size, bool), sources, {})

    def __len__(self) -> int:
        return len(self.spans)

    def measure(self, name: str) -> Array:
        if name in self.measures:
            return self.measures[name]
        return np.full(len(self), np.nan, np.float32)

    def select(self, rows: Array) -> "Suggestions":
        return Suggestions(
            self.spans.select(rows),
            self.category.select(rows),
            self.confidence[rows],
            self.chosen[rows],
            self.source.select(rows),
            {name: values[rows] for name, values in self.measures.items()},
        )

    def ranked(self) -> "Suggestions":
        return self.select(np.lexsort((self.spans.last, self.spans.first, -self.confidence)))

    def mwes(self) -> list[Mwe]:
        chosen = zip(
            self.spans.select(self.chosen), self.category.select(self.chosen).tolist(), strict=True
        )
        return [Mwe(words, category) for words, category in chosen]
