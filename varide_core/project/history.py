"""The decision log as a table, and the progress that it shows."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from varide_core.project.annotation import Annotation
from varide_core.project.listing import OPEN, Listing
from varide_core.project.steps import ACCEPT, REDO, REJECT, UNDO, Step

_COLUMNS = [
    *("when", "who", "verdict", "expression", "category", "note", "undone"),
    *("file", "sentence", "words", "confidence", "step"),
]


def history_table(annotation: Annotation) -> pd.DataFrame:
    """One row for each decision, newest first."""
    shelf = annotation.shelf

    rows = [
        (
            *(e.step.at, e.step.annotator, e.change.verdict, shelf.corpus.expression(e.words)),
            *(e.change.category, e.change.note, e.step.uid in annotation.undone),
            *(shelf.document(e.change.file).name, e.change.sentence),
            *(",".join(map(str, e.change.words)), e.change.confidence, e.step.uid),
        )
        for e in sorted(annotation.all_entries(), key=lambda e: (-e.turn, -e.change.sentence))
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"confidence": float, "undone": bool})


def reverting(annotation: Annotation, annotator: str, uids: Iterable[str]) -> list[Step]:
    """Steps that take back these steps of one's own, or bring back those taken back."""
    return [
        Step(annotator, kind=REDO if uid in annotation.undone else UNDO, target=uid)
        for uid in dict.fromkeys(uids)
        if annotation.steps[uid].annotator == annotator
    ]


def progress_table(history: pd.DataFrame, window: int = 50, points: int = 300) -> pd.DataFrame:
    """Accepts and rejects in order, with rates over the last `window` of them."""
    made = history[history["verdict"].isin([ACCEPT, REJECT]) & ~history["undone"]][::-1]
    accepted = (made["verdict"] == ACCEPT).astype(float)
    agreed = (
        ((made["confidence"] >= 0.5) == accepted).where(made["confidence"].notna()).astype(float)
    )
    table = pd.DataFrame(
        {
            "when": pd.to_datetime(made["when"]),
            "decisions": np.arange(1, len(made) + 1),
            "Accepted": accepted.rolling(window, min_periods=1).mean(),
            "The model agreed beforehand": agreed.rolling(window, min_periods=1).mean(),
        }
    )
    return table[:: -max(len(table) // points, 1)][::-1]


def expected_left(listing: Listing) -> float:
    """How many of the open suggestions are MWEs, if their confidences are right."""
    return float(np.nansum(listing.rows.confidence[listing.having(OPEN)]))
