"""Naive Bayes over sparse ABS/REL profiles, smoothed as NLTK's is (half a count per value).

An ABS of -1 is a value like any other. A REL of -1 is no evidence, and is left out of both the
counts and the product: in training only idiomatic hapaxes have it, so it would leak the label.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from varide_core.arrays import Array, find, take, text_keys
from varide_core.corpus.column import Column
from varide_core.features.profile import IRRELEVANT, Feature, Profiles
from varide_core.features.references import Comparison
from varide_core.features.wording import FAMILIES
from varide_core.packing import storable

TOPICS = list(dict.fromkeys(FAMILIES.values()))


class Observation(NamedTuple):
    """One value of one feature, and what it says."""

    kind: str
    feature: Feature
    value: str
    weight: float
    """The log of how much likelier the value is in idiomatic than in literal uses."""
    literal: int
    idiomatic: int


class _Values(NamedTuple):
    counts: Array
    weights: Array


def _index(table: Array, column: Column) -> Array:
    return find(table, text_keys(column.values))[column.codes]


@storable
@dataclass
class NaiveBayes:
    """Every count has shape (2, n): literal uses first, then idiomatic ones."""

    features: list[str]
    roles: Column
    """The role of each feature."""
    items: list[str]
    item_feature: Array
    class_counts: Array
    role_counts: Array
    item_counts: Array
    compared_counts: Array
    false_counts: Array

    @classmethod
    def fit(
        cls, features: list[Feature], profiles: Profiles, comparison: Comparison, labels: Array
    ) -> "NaiveBayes":
        """Candidates whose label is neither 0 nor 1 are left out."""

        def count(rows: Array, index: Array, size: int) -> Array:
            known = (labels[rows] >= 0) & (index >= 0)
            cells = labels[rows][known] * size + index[known]
            return np.bincount(cells, minlength=2 * size).reshape(2, size)

        codes = [feature.code for feature in features]
        keys, roles = text_keys(codes), Column.of([feature.role for feature in features])
        role, compared = _index(text_keys(roles.values), profiles.role), comparison.uses > 0
        items = profiles.item
        item_counts = count(profiles.row, items.codes, len(items.values))
        item_feature = np.zeros(len(items.values), np.int64)
        item_feature[items.codes] = _index(keys, profiles.feature)
        met = np.flatnonzero(item_counts.any(axis=0) & (item_feature >= 0))
        return cls(
            codes,
            roles,
            [items.values[item] for item in met.tolist()],
            item_feature[met],
            np.bincount(labels[labels >= 0], minlength=2)[:, None],
            count(profiles.role_row, role, len(roles.values)),
            item_counts[:, met],
            count(profiles.role_row[compared], role[compared], len(roles.values)),
            count(comparison.false_row, _index(keys, comparison.false_feature), len(codes)),
        )

    @cached_property
    def _decoded(self) -> list[Feature]:
        return [Feature.decode(code) for code in self.features]

    @cached_property
    def _keys(self) -> tuple[Array, Array, Array]:
        return text_keys(self.features), text_keys(self.roles.values), text_keys(self.items)

    @cached_property
    def _values(self) -> dict[str, _Values]:
        def weigh(counts: Array, totals: Array, bins: Array) -> _Values:
            likelihood = np.log((counts + 0.5) / (totals + 0.5 * np.maximum(bins, 1)))
            return _Values(counts, (likelihood[1] - likelihood[0]) * (bins > 0))

        size, totals = len(self.features), self.class_counts
        listed = np.stack([np.bincount(self.item_feature, row, size) for row in self.item_counts])
        has_default = np.array([feature.default != IRRELEVANT for feature in self._decoded])
        default = (self.role_counts[:, self.roles.codes] - listed) * has_default
        absent = totals - listed - default
        bins = np.bincount(self.item_feature, minlength=size) + default.any(0) + absent.any(0)
        comparable = np.array([feature.is_comparable for feature in self._decoded])
        compared = self.compared_counts[:, self.roles.codes] * comparable
        true = compared - self.false_counts
        rel_bins = true.any(0).astype(int) + self.false_counts.any(0)
        return {
            "item": weigh(self.item_counts, totals, bins[self.item_feature]),
            "unseen": weigh(np.zeros((2, size)), totals, bins),
            "default": weigh(np.where(has_default, default, absent), totals, bins),
            "absent": weigh(absent, totals, bins),
            "true": weigh(true, compared, rel_bins),
            "false": weigh(self.false_counts, compared, rel_bins),
        }

    @property
    def prior(self) -> float:
        literal, idiomatic = self.class_counts[:, 0] + 0.5
        return float(np.log(idiomatic / literal))

    def log_odds(self, profiles: Profiles, comparison: Comparison) -> Array:
        """The log of P(idiomatic) / P(literal), for each candidate."""
        return self.prior + self.evidence(profiles, comparison).sum(axis=1)

    def evidence(self, profiles: Profiles, comparison: Comparison) -> Array:
        """The log-odds that each of `TOPICS` adds. The shape is (candidates, topics)."""
        weight = {name: values.weights for name, values in self._values.items()}
        feature_keys, role_keys, item_keys = self._keys
        width = len(TOPICS)
        topic = np.array([TOPICS.index(FAMILIES[feature.family]) for feature in self._decoded])

        def total(rows: Array, topics: Array, amounts: Array, height: int) -> Array:
            return np.bincount(rows * width + topics, amounts, height * width).reshape(-1, width)

        def by_role(amounts: Array) -> Array:
            table = total(self.roles.codes, topic, amounts, len(role_keys))
            return take(table, _index(role_keys, profiles.role))

        of_roles = by_role(weight["default"] - weight["absent"])
        of_roles += by_role(weight["true"]) * (comparison.uses > 0)[:, None]
        feature, item = _index(feature_keys, profiles.feature), _index(item_keys, profiles.item)
        listed = np.where(item >= 0, take(weight["item"], item), take(weight["unseen"], feature))
        false, size = _index(feature_keys, comparison.false_feature), len(profiles)
        return (
            np.bincount(topic, weight["absent"], width)
            + total(
                profiles.role_row[:, None].repeat(width),
                np.tile(np.arange(width), len(of_roles)),
                of_roles.ravel(),
                size,
            )
            + total(profiles.row, topic[feature], listed - take(weight["default"], feature), size)
            + total(
                comparison.false_row,
                topic[false],
                take(weight["false"] - weight["true"], false),
                size,
            )
        )

    def _observe(self, kind: str, feature: int, value: str, table: str, at: int) -> Observation:
        counts, weights = self._values[table]
        literal, idiomatic = int(counts[0, at]), int(counts[1, at])
        return Observation(kind, self._decoded[feature], value, weights[at], literal, idiomatic)

    @cached_property
    def _item_index(self) -> dict[str, int]:
        return {item: at for at, item in enumerate(self.items)}

    def observe(
        self, profiles: Profiles, comparison: Comparison, row: int, own_roles_only: bool = False
    ) -> Iterator[Observation]:
        """One candidate's profile written out. With `prior`, the weights add up to its log-odds."""
        entries = np.flatnonzero(profiles.row == row).tolist()
        listed = {profiles.feature[at]: profiles.value[at] for at in entries}
        own = np.flatnonzero(profiles.role_row == row).tolist()
        uses = {profiles.role[at]: comparison.uses[at] for at in own}
        false = set(comparison.false_feature.select(comparison.false_row == row).tolist())
        wanted = self.roles.test(lambda role: role in uses or not own_roles_only)
        for at in np.flatnonzero(wanted).tolist():
            code, feature = self.features[at], self._decoded[at]
            if feature.role not in uses:
                yield self._observe("ABS", at, IRRELEVANT, "absent", at)
            elif code not in listed:
                yield self._observe("ABS", at, feature.default, "default", at)
            elif (item := self._item_index.get(f"{code}\t{listed[code]}")) is None:
                yield self._observe("ABS", at, listed[code], "unseen", at)
            else:
                yield self._observe("ABS", at, listed[code], "item", item)
            if uses.get(feature.role) and feature.is_comparable:
                value = "false" if code in false else "true"
                yield self._observe("REL", at, value, value, at)

    def observations(self) -> Iterator[Observation]:
        """Every value that training met, -1 aside."""
        for item, at in enumerate(self.item_feature.tolist()):
            yield self._observe("ABS", at, self.items[item].rpartition("\t")[2], "item", item)
        for at, feature in enumerate(self._decoded):
            for kind, value, table in (
                ("ABS", feature.default, "default"),
                ("REL", "true", "true"),
                ("REL", "false", "false"),
            ):
                if value != IRRELEVANT and self._values[table].counts[:, at].any():
                    yield self._observe(kind, at, value, table, at)
