"""Boosted trees as arrays, whose score splits exactly among the topics of their features."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from varide_core.arrays import Array
from varide_core.features.evidence import TOPICS
from varide_core.models.calibration import FOLDS
from varide_core.models.linear import Figures
from varide_core.packing import storable

_DEPTH, _TREES, _RATE = 4, 70, 0.08
_SPLITS = 2**_DEPTH - 1
_ROWS_AT_ONCE, _MOST_EXAMPLES = 4096, 50_000


@storable
@dataclass
class Forest:
    """Full binary trees: node `i` has the children `2i + 1` and `2i + 2`."""

    feature: Array
    threshold: Array
    credit: Array
    """Shape (trees, leaves, topics + 1): what the path to a leaf adds; last, the tree's mean."""

    @classmethod
    def fit_held_out(
        cls, figures: Figures, labels: Array, taught: Array, folds: Array
    ) -> tuple["Forest", Array]:
        """One forest for each fold, averaged; and `explain` by those that did not see each row."""

        def fit_without(fold: int) -> "Forest":
            seen = np.flatnonzero(taught & (folds != fold))
            seen = seen[:: len(seen) // _MOST_EXAMPLES + 1]
            return cls.fit(replace(figures, values=figures.values[seen]), labels[seen], fold)

        # scikit-learn resets the warning filters, which is not thread-safe, and then warns of that.
        with warnings.catch_warnings(record=True), ThreadPoolExecutor(2) as pool:
            forests = list(pool.map(fit_without, range(FOLDS)))
        whole, evidence = cls.average(forests), np.zeros((len(folds), len(TOPICS) + 1), np.float32)
        for fold, forest in enumerate([*forests, whole]):
            evidence[folds == fold] = forest.explain(figures.values[folds == fold])
        return whole, evidence

    @classmethod
    def fit(cls, figures: Figures, labels: Array, seed: int) -> "Forest":
        from sklearn.ensemble import HistGradientBoostingClassifier

        model = HistGradientBoostingClassifier(
            learning_rate=_RATE,
            max_iter=_TREES,
            max_depth=_DEPTH,
            max_leaf_nodes=10,
            l2_regularization=5.0,
            max_features=0.25,
            max_bins=48,
            monotonic_cst=figures.signs,
            early_stopping=False,
            random_state=seed,
        )
        with threadpool_limits(1, "openmp"):  # on a busy machine, its threads wait for each other
            model.fit(figures.values, labels)
        forest = cls(
            np.zeros((_TREES, _SPLITS), np.int32),
            np.full((_TREES, _SPLITS), np.inf),
            np.zeros((_TREES, _SPLITS + 1, len(TOPICS) + 1), np.float32),
        )
        # scikit-learn has no public view of these trees; a test compares our scores with its own.
        for tree, (predictor,) in enumerate(model._predictors):
            forest._copy(
                tree, predictor.nodes.tolist(), predictor.nodes.dtype.names, figures.topics
            )
        forest.credit[0, :, -1] += model._baseline_prediction.item()
        return forest

    def _copy(
        self, tree: int, rows: list[tuple[float, ...]], names: tuple[str, ...], topics: list[int]
    ) -> None:
        nodes: list[dict[str, Any]] = [dict(zip(names, row, strict=True)) for row in rows]
        for node in reversed(nodes):  # children come after their parent
            if not node["is_leaf"]:
                sides = nodes[node["left"]], nodes[node["right"]]
                node["value"] = sum(side["value"] * side["count"] for side in sides) / node["count"]
        start = np.zeros(self.credit.shape[2])
        start[-1] = nodes[0]["value"]
        pending = [(nodes[0], 0, start)]
        for node, place, credit in pending:
            if place >= _SPLITS:
                self.credit[tree, place - _SPLITS] = credit
            elif node["is_leaf"]:  # an infinite threshold sends everything left
                pending.append((node, 2 * place + 1, credit))
            else:
                self.feature[tree, place], self.threshold[tree, place] = (
                    node["feature_idx"],
                    node["num_threshold"],
                )
                for offset, side in ((1, nodes[node["left"]]), (2, nodes[node["right"]])):
                    moved = credit.copy()
                    moved[topics[node["feature_idx"]]] += side["value"] - node["value"]
                    pending.append((side, 2 * place + offset, moved))

    @classmethod
    def average(cls, forests: list["Forest"]) -> "Forest":
        feature, threshold, credit = (
            np.concatenate([getattr(f, name) for f in forests])
            for name in ("feature", "threshold", "credit")
        )
        return cls(feature, threshold, credit / len(forests))

    def explain(self, figures: Array) -> Array:
        """Shape (rows, topics + 1). A row's sum is its log-odds."""
        result = np.zeros((len(figures), self.credit.shape[2]), np.float32)
        for start in range(0, len(figures), _ROWS_AT_ONCE):
            columns = np.ascontiguousarray(figures[start : start + _ROWS_AT_ONCE].T)
            rows = np.arange(columns.shape[1])
            for feature, threshold, credit in zip(
                self.feature, self.threshold, self.credit, strict=True
            ):
                goes_right, place = (
                    columns[feature] > threshold[:, None],
                    np.zeros(len(rows), np.int64),
                )
                for _ in range(_DEPTH):
                    place = 2 * place + 1 + goes_right[place, rows]
                result[start : start + _ROWS_AT_ONCE] += credit.take(place - _SPLITS, axis=0)
        return result
