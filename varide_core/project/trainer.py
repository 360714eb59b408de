"""Retraining a project. The app runs this module as a low-priority process of its own."""

import hashlib
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from varide_core.evaluation.consistency import Checked, find_errors
from varide_core.models.model import Model
from varide_core.models.queue import Training, train_for_review
from varide_core.packing import storable
from varide_core.project.background import run_plainly
from varide_core.project.project import Project
from varide_core.project.resources import resources


@storable
@dataclass
class Learned:
    model: Model
    training: Training
    checked: Checked
    """The consistency check is done here too, so that its page never waits for it."""
    steps: int
    """How much of the log it learned from."""
    seconds: float


def _cache_name(project: Project, viewer: str | None) -> str:
    """Where files are annotated blind, each annotator has a model of their own."""
    if viewer is None or not project.blind_files:
        return "model"
    return f"model-{hashlib.sha256(viewer.encode()).hexdigest()[:16]}"


def last_learned(project: Project, viewer: str | None) -> Learned | None:
    return project.cache.get(_cache_name(project, viewer), project.inputs)


def retrain(project: Project, viewer: str | None = None) -> Learned:
    started, annotation = time.monotonic(), project.annotation(viewer)
    corpus, settings, at_hand = project.shelf.corpus, project.settings, resources(project)
    model, training = train_for_review(corpus, annotation.labels, settings, at_hand)
    findings = find_errors(corpus, annotation.labels, settings.max_gap, at_hand.encoder)
    checked = Checked.of(findings, corpus, annotation.labels)
    learned = Learned(model, training, checked, annotation.version, time.monotonic() - started)
    project.cache.put(_cache_name(project, viewer), project.inputs, learned)
    return learned


if __name__ == "__main__":
    run_plainly(lambda: retrain(Project(Path(sys.argv[1])), *sys.argv[2:]))
