"""Encoding a project's sentences while people review. The app runs this module in the background."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from varide_core.encoder.vectors import Encoder
from varide_core.project.background import Background, run_plainly


class Encoding:
    """One run of one encoder over a project. Sentences that are in the cache cost nothing."""

    def __init__(self, project: Path, encoder: str) -> None:
        self.encoder, self.share, self.problem, self.is_done = encoder, 0.0, "", not encoder
        self._background = Background()
        if encoder:
            threading.Thread(target=self._run, args=[project], daemon=True).start()

    def _run(self, project: Path) -> None:
        spare_cores = max((os.cpu_count() or 1) // 2, 1)
        cause = self._background.run(__name__, [str(project.resolve())], self._hear, spare_cores)
        self.problem = cause and f"Encoding stopped, so suggestions do without it. {cause}"
        self.is_done = not cause

    def _hear(self, line: str) -> None:
        with suppress(ValueError):
            self.share = float(line)

    @property
    def is_running(self) -> bool:
        return not (self.is_done or self.problem)

    def stop(self) -> None:
        self._background.stop()


def _encode(path: Path) -> None:
    from varide_core.project.project import Project

    project = Project(path)
    Encoder(project.encoder).vectors(project.shelf.corpus, lambda done, _: print(done, flush=True))


if __name__ == "__main__":
    run_plainly(lambda: _encode(Path(sys.argv[1])))
