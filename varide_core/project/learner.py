"""When to retrain, and what the last retraining changed."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from varide_core.arrays import among, find, take
from varide_core.corpus.corpus import Corpus
from varide_core.features.wording import plural
from varide_core.project.project import Project
from varide_core.project.trainer import Learned, last_learned
from varide_core.tagging.workers import ONE_THREAD

_QUIET_SECONDS = 3.0  # a pause in the annotator's work
_BUSY_STEPS = 10  # with no pause, this many decisions are worth learning from


def start_in_background(module: str, *arguments: str) -> "subprocess.Popen[str]":
    """Run one of our modules at low priority. A thread would slow every save several times."""
    process = subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | ONE_THREAD | {"PYTHONUTF8": "1"},
        stderr=subprocess.PIPE,
        encoding="utf-8",
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 15)
    return process


def failure(process: "subprocess.Popen[str]") -> str:
    """Wait for the process; why it failed, or "" if it did not."""
    complaint = process.communicate()[1].strip().rpartition("\n")[2]
    return (complaint or "it was stopped, perhaps for lack of memory") if process.returncode else ""


class Learner:
    def __init__(self, project: Project, viewer: str | None, steps: int) -> None:
        self._project, self._viewer = project, viewer
        self.learned = last_learned(project, viewer)
        self.generation = 0
        """How many models this learner has taken up."""
        self.news = self.problem = ""
        self._steps, self._tried = steps, self.learned.steps if self.learned else -1
        self._last_step = self._last_run = -np.inf
        self._requested = self._running = self._closed = False
        self._process: subprocess.Popen[str] | None = None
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
        self._closed = True
        if self._process:
            self._process.kill()
            self._process.wait()

    def _is_due(self) -> bool:
        now, new = time.monotonic(), self._steps - self._tried
        # Resting as long as the last training took keeps a laptop cool on a large corpus.
        rested = now - self._last_run > (self.learned.seconds if self.learned else 0)
        paused = now - self._last_step > _QUIET_SECONDS
        return self._requested or (new != 0 and rested and (paused or new >= _BUSY_STEPS))

    def _watch(self) -> None:
        while not self._closed:
            if self._is_due():
                self._running, self._requested, self._tried = True, False, self._steps
                self._retrain()
                self._running, self._last_run = False, time.monotonic()
            self._wake.wait(0.5)
            self._wake.clear()

    def _retrain(self) -> None:
        arguments = [str(self._project.path.resolve()), *filter(None, [self._viewer])]
        try:
            self._process = start_in_background("varide_core.project.trainer", *arguments)
            cause = failure(self._process)
        except OSError as error:
            cause = str(error)
        if cause:
            self.problem = f"Retraining failed: {cause}. Your decisions are safe; try again."
        elif not self._closed and (new := last_learned(self._project, self._viewer)):
            self.news = _news(self._project.shelf.corpus, self.learned, new)
            self.learned, self.problem = new, ""
            self.generation += 1


def _news(corpus: Corpus, old: Learned | None, new: Learned) -> str:
    after = new.training.suggestions
    if old is None:
        return f"Learned from {plural(len(new.training.accepted), 'annotated MWE')}."
    before = old.training.suggestions
    earlier = find(before.spans.keys, after.spans.keys)
    decided = np.append(new.training.accepted.keys, new.training.rejected.keys)
    undecided = ~among(after.spans.keys, decided)
    moves = (after.confidence - take(before.confidence, earlier)) * undecided
    news = (
        f"Retrained on {plural(max(new.steps - old.steps, 0), 'more decision')}: "
        f"{plural(int((undecided & (earlier < 0)).sum()), 'new candidate')}, "
        f"{(moves[earlier >= 0] > 0.1).sum():,} clearly up, {(moves < -0.1).sum():,} clearly down."
    )
    if len(moves) and abs(moves[most := int(abs(moves).argmax())]) > 0.1:
        was, now = after.confidence[most] - moves[most], after.confidence[most]
        news += f" Most: “{corpus.expression(after.spans[most])}”, {was:.0%} → {now:.0%}."
    return news
