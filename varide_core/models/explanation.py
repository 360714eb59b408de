"""What naive Bayes saw in a candidate, and in a language."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from varide_core.arrays import Array, among, sigmoid
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.spans import Spans
from varide_core.features.profile import IRRELEVANT, Feature
from varide_core.features.wording import FAMILIES, describe_abs, describe_rel, describe_use
from varide_core.models.variants import VariantModel


@dataclass
class ProfileLine:
    feature: Feature
    abs: str
    rel: str
    weight: float
    """The log-odds that its ABS and REL values add together."""


@dataclass
class Explanation:
    posterior: float
    uses: int
    """How many annotated uses of the expression it was compared with."""
    lines: list[ProfileLine]

    def strongest(self, sign: int, count: int = 4) -> list[tuple[str, float]]:
        """What weighs most for (`sign=1`) or against (`sign=-1`), in words."""
        reasons: dict[str, float] = {}
        for line in sorted(self.lines, key=lambda line: -sign * line.weight):
            if len(reasons) == count or sign * line.weight < 0.1:
                break
            # That something is absent here, as elsewhere, tells a reader nothing.
            if line.rel == "false" or line.abs not in (IRRELEVANT, "0") or not line.feature.role:
                text = describe_use(line.feature, line.abs, line.rel, self.uses)
                reasons.setdefault(text, line.weight)
        return list(reasons.items())


def explain(model: VariantModel, corpus: Corpus, spans: Spans, trained: Spans) -> list[Explanation]:
    """`trained` holds the occurrences that the model has as references."""
    profiles, comparison = model.profile(corpus, spans, among(spans.keys, trained.keys))
    posteriors = sigmoid(model.classifier.log_odds(profiles, comparison))
    explanations = []
    for row, posterior in enumerate(posteriors.tolist()):
        lines: dict[Feature, ProfileLine] = {}
        for seen in model.classifier.observe(profiles, comparison, row, own_roles_only=True):
            if seen.kind == "ABS":
                rel = IRRELEVANT if seen.feature.is_comparable else "n/a"
                lines[seen.feature] = ProfileLine(seen.feature, seen.value, rel, seen.weight)
            else:
                lines[seen.feature].rel = seen.value
                lines[seen.feature].weight += seen.weight
        explanations.append(Explanation(posterior, int(comparison.uses[row]), [*lines.values()]))
    return explanations


def informative_features(model: VariantModel) -> pd.DataFrame:
    """Each feature value with its counts, the most informative first."""
    columns = [
        "name",
        "meaning",
        "family",
        "kind",
        "code",
        "value",
        "weight",
        "literal",
        "idiomatic",
    ]
    table = pd.DataFrame(
        [
            (
                f"{kind}_{feature.name} = {value}",
                (describe_abs if kind == "ABS" else describe_rel)(feature, value),
                *(FAMILIES[feature.family], kind, feature.code, value, weight, literal, idiomatic),
            )
            for kind, feature, value, weight, literal, idiomatic in model.classifier.observations()
        ],
        columns=columns,
    ).astype({"weight": float, "literal": int, "idiomatic": int})
    # A ratio alone would put values seen once on top: weigh it by how much of a class has it.
    totals = np.maximum(model.classifier.class_counts[:, 0], 1)
    shares = table[["literal", "idiomatic"]].to_numpy() / totals
    table["information"] = ((shares[:, 1] - shares[:, 0]) * table["weight"]).clip(lower=0)
    return table.sort_values("information", ascending=False, kind="stable", ignore_index=True)


def having(
    model: VariantModel,
    corpus: Corpus,
    spans: Spans,
    trained: Spans,
    kind: str,
    code: str,
    value: str,
) -> Array:
    """Which of the spans have this value of a feature."""
    profiles, comparison = model.profile(corpus, spans, among(spans.keys, trained.keys))
    feature, rows = Feature.decode(code), np.arange(len(spans))
    has_role = profiles.role.test(feature.role.__eq__)
    if kind == "REL":
        false = among(rows, comparison.false_row[comparison.false_feature.test(code.__eq__)])
        compared = among(rows, profiles.role_row[has_role & (comparison.uses > 0)])
        return false if value == "false" else compared & ~false
    listed = profiles.feature.test(code.__eq__)
    if value == feature.default:
        return among(rows, profiles.role_row[has_role]) & ~among(rows, profiles.row[listed])
    return among(rows, profiles.row[listed & profiles.value.test(value.__eq__)])
