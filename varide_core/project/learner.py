"""When to retrain, and what the last retraining changed."""

import threading
import time

import numpy as np

from varide_core.arrays import among, find, take
from varide_core.corpus.corpus import Corpus
from varide_core.features.wording import plural
from varide_core.project.background import Background
from varide_core.project.project import Project
from varide_core.project.trainer import Learned, last_learned

_QUIET_SECONDS = 3.0  # a pause in the annotator's work
_BUSY_STEPS = 10  # with no pause, this many decisions are worth learning from


class Learner:
    def __init__(self, project: Project, viewer: str | None, steps: int) -> None:
        self._project, self._viewer = project, viewer
        self.learned = last_learned(project, viewer)
        self.generation = 0
        """How many models this learner has taken up."""
        self.news = self.problem = ""
        self._steps, self._tried = steps, self.learned.steps if self.learned else -1
        self._last_step = self._last_run = -np.inf
        self._requested = self._running = False
        self._encoder = self.learned.model.encoder if self.learned else ""
        self._background = Background()
        self._wake = threading.Event()
        if project.files:
            threading.Thread(target=self._watch, daemon=True).start()

    @property
    def is_training(self) -> bool:
        waiting = self.learned is None and not self.problem and bool(self._project.files)
        return self._running or self._requested or waiting

    def notice(self, steps: int) -> None:
        """The log now has this many steps."""
        if steps != self._steps:
            self._steps, self._last_step = steps, time.monotonic()

    def request(self) -> None:
        self._requested = True
        self._wake.set()

    def close(self) -> None:
        self._background.stop()

    def _is_due(self) -> bool:
        now, new = time.monotonic(), self._steps - self._tried
        # Resting as long as the last training took keeps a laptop cool on a large corpus.
        rested = now - self._last_run > (self.learned.seconds if self.learned else 0)
        paused = now - self._last_step > _QUIET_SECONDS
        return self._requested or (new != 0 and rested and (paused or new >= _BUSY_STEPS))

    def _watch(self) -> None:
        while not self._background.is_stopped:
            if (encoding := self._project.encoding()).is_done and encoding.encoder != self._encoder:
                self._encoder, self._requested = encoding.encoder, True
            if self._is_due():
                self._running, self._requested, self._tried = True, False, self._steps
                self._retrain()
                self._running, self._last_run = False, time.monotonic()
            self._wake.wait(0.5)
            self._wake.clear()

    def _retrain(self) -> None:
        arguments = [str(self._project.path.resolve()), *filter(None, [self._viewer])]
        if cause := self._background.run("varide_core.project.trainer", arguments):
            self.problem = f"Retraining failed; your decisions are safe. {cause}"
        elif new := last_learned(self._project, self._viewer):
            self.news = _news(self._project.shelf.corpus, self.learned, new)
            self.learned, self.problem = new, ""
            self.generation += 1


def _news(corpus: Corpus, old: Learned | None, new: Learned) -> str:
    after = new.training.suggestions
    if old is None:
        return f"Learned from {plural(len(new.training.accepted), 'annotated MWE')}."
    if new.model.encoder and not old.model.encoder:
        return "The sentences are encoded: suggestions now weigh their meaning too."
    before = old.training.suggestions
    earlier = find(before.spans.keys, after.spans.keys)
    decided = np.append(new.training.accepted.keys, new.training.rejected.keys)
    undecided = ~among(after.spans.keys, decided)
    moves = (after.confidence - take(before.confidence, earlier)) * undecided
    news = (
        "Retrained on the latest decisions: "
        f"{plural(int((undecided & (earlier < 0)).sum()), 'new candidate')}, "
        f"{(moves[earlier >= 0] > 0.1).sum():,} clearly up, {(moves < -0.1).sum():,} clearly down."
    )
    if len(moves) and abs(moves[most := int(abs(moves).argmax())]) > 0.1:
        was, now = after.confidence[most] - moves[most], after.confidence[most]
        news += f" Most: “{corpus.expression(after.spans[most])}”, {was:.0%} → {now:.0%}."
    return news
