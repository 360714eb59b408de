"""Where the sentences of a replaced file went. The log itself is never rewritten."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from varide_core.arrays import Array
from varide_core.project.steps import Change, Step
from varide_core.project.store import StoredFile


def forwarding_option(file: int, places: Array) -> dict[str, Any]:
    """For the old file, as runs: from this sentence on, add this much; or None, if they are gone."""
    shifts = np.where(places < 0, np.inf, places - np.arange(len(places)))
    starts = np.flatnonzero(np.append(True, shifts[1:] != shifts[:-1])).tolist()
    runs = [[at + 1, None if places[at] < 0 else int(shifts[at])] for at in starts]
    return {"replaced by": {"file": file, "runs": runs}}


class Forwarding:
    def __init__(self, removed: Iterable[StoredFile]) -> None:
        self._moves = {
            f.id: f.options["replaced by"] for f in removed if "replaced by" in f.options
        }

    def follow(self, step: Step) -> Step:
        return (
            replace(step, changes=tuple(map(self._follow, step.changes))) if self._moves else step
        )

    def is_left_behind(self, change: Change) -> bool:
        return self._follow(change).file in self._moves

    def _follow(self, change: Change) -> Change:
        while move := self._moves.get(change.file):
            runs = move["runs"]
            shift = runs[bisect_right(runs, change.sentence, key=lambda run: run[0]) - 1][1]
            if shift is None:
                break
            change = replace(change, file=move["file"], sentence=change.sentence + shift)
        return change
