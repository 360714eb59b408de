"""Retraining a project. The app runs this module as a low-priority process of its own."""

import hashlib
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from varide_core.errors import VarideError
from varide_core.models.model import Model, train
from varide_core.models.queue import Training
from varide_core.packing import storable
from varide_core.project.project import Project


@storable
@dataclass
class Learned:
    model: Model
    training: Training
    steps: int
    """How much of the log it learned from."""
    seconds: float


def _cache_name(viewer: str | None) -> str:
    return (
        "model" if viewer is None else f"model-{hashlib.sha256(viewer.encode()).hexdigest()[:16]}"
    )


def last_learned(project: Project, viewer: str | None) -> Learned | None:
    return project.cache.get(_cache_name(viewer), project.inputs)


def retrain(project: Project, viewer: str | None = None) -> Learned:
    started, annotation = time.monotonic(), project.annotation(viewer)
    labels = annotation.labels
    model, suggestions = train(project.shelf.corpus, labels, project.settings)
    seconds = time.monotonic() - started
    learned = Learned(model, Training.of(suggestions, labels), annotation.version, seconds)
    project.cache.put(_cache_name(viewer), project.inputs, learned)
    return learned


if __name__ == "__main__":
    try:
        retrain(Project(Path(sys.argv[1])), *sys.argv[2:])
    except (VarideError, OSError) as error:
        sys.exit(str(error))
