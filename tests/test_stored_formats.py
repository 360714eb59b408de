"""What a released version stored must open in every later one, with the same result.

Each folder of `fixtures` was written by the release that introduced its format. Never rewrite one.
"""

import shutil
from pathlib import Path

import pytest

from tests.building import read_tsv
from tests.commands import varide
from varide_core.models import model_file
from varide_core.project import store
from varide_core.project.project import Project
from varide_core.project.resources import resources

FIXTURES = Path(__file__).parent / "fixtures"


def test_the_current_formats_have_a_fixture():
    assert (FIXTURES / f"project-{store.FORMAT_VERSION}").is_dir()
    assert (FIXTURES / f"model-{model_file.FORMAT_VERSION}").is_dir()


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("project-*")), ids=lambda path: path.name)
def test_a_stored_project_opens_whole(folder, tmp_path):
    path = shutil.copy(folder / "project.varide", tmp_path / "p.varide")
    varide("export", path, "-o", tmp_path, "--working")
    assert (tmp_path / "text.cupt").read_bytes() == (folder / "exported.cupt").read_bytes()
    annotation = Project(path).annotation()
    assert [e.change.note for e in annotation.all_entries() if e.change.note] == ["a note"]
    assert len(annotation.stacks["Ana"].redo) == 1
    assert [lexicon.name for lexicon in resources(Project(path)).lexicons] == ["list.txt"]


@pytest.mark.parametrize(
    "model", sorted(FIXTURES.glob("model-*/*.model")), ids=lambda path: path.stem
)
def test_a_stored_model_scores_as_it_did(model, tmp_path):
    varide("candidates", model, model.with_name("text.cupt"), "-o", tmp_path / "out")
    now, then = (
        read_tsv(path).sort_values(["sentence", "words"], ignore_index=True)
        for path in (tmp_path / "out", model.with_suffix(".tsv"))
    )
    assert now[["sentence", "words", "category"]].equals(then[["sentence", "words", "category"]])
    assert now["confidence"].tolist() == pytest.approx(then["confidence"].tolist(), abs=1e-3)
