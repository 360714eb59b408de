"""Several annotators: conflicts, blind files, offline copies and newer parses."""

import shutil

import pytest

from tests.building import cupt, mwes_in, saved
from tests.commands import varide
from varide_core.project.export import ExportOptions, NotReleasable, export_files
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.steps import Change, Step
from varide_core.project.trainer import last_learned, retrain

SENTENCES = "a b c", "d e f", "g h i"
ACCEPT, REJECT = Change(1, 2, "accept", (1, 2), "VID"), Change(1, 2, "reject", (1, 2))


@pytest.fixture
def path(tmp_path):
    import_files(tmp_path / "p.varide", [("t.cupt", cupt(*SENTENCES, unmarked="_"))])
    return tmp_path / "p.varide"


def decide(path, who, *changes, **options):
    Project(path).store.save(steps=[Step(who, changes, **options)])


def exported(path, **options):
    project = Project(path)
    return mwes_in(export_files(project, project.annotation(), ExportOptions(**options))["t.cupt"])


def test_a_conflict_is_kept_and_never_exported_as_settled(path):
    decide(path, "Ana", ACCEPT)
    decide(path, "Ben", REJECT)
    assert exported(path) == {(2, (1, 2), "TODO")}
    with pytest.raises(NotReleasable, match="sentence 2"):
        exported(path, release=True, unread="none")
    decide(path, "Cy", ACCEPT, kind="adjudicate")
    assert exported(path, release=True, unread="none") == {(2, (1, 2), "VID")}


def test_in_a_blind_file_neither_decisions_nor_their_model_reach_a_colleague(path):
    Project(path).set_blind(Project(path).files[0], True)
    decide(path, "Ana", ACCEPT)
    project = Project(path)
    assert len(retrain(project, "Ana").training.accepted) == 1
    assert last_learned(project, "Ben") is None
    assert not project.annotation("Ben").labels.accepted
    assert not len(retrain(project, "Ben").training.accepted)


def test_a_colleagues_project_merges_once_with_rejections_and_names(path, tmp_path):
    theirs = shutil.copy(path, tmp_path / "ben.varide")
    decide(path, "Ana", ACCEPT)
    decide(theirs, "Ben", REJECT, Change(1, 3, "accept", (2, 3), "IRV"))
    assert "2 new decisions merged. The project has 1 conflict" in varide("merge", path, theirs).err
    assert "0 new decisions" in varide("merge", path, theirs).err
    assert exported(path) == {(2, (1, 2), "TODO"), (3, (2, 3), "IRV")}
    assert [step.annotator for step in Project(path).store.steps()] == ["Ana", "Ben"]


def test_an_annotated_copy_merges_by_sentence_unless_its_text_differs(path, tmp_path):
    decide(path, "Ana", ACCEPT)
    other = saved(tmp_path / "ben.cupt", cupt("g@1:IRV h@1 i", "d x f"))
    assert "the text differs" in varide("merge", path, other, expect=2).err
    assert exported(path) == {(2, (1, 2), "VID")}
    varide("merge", path, saved(other, cupt("g@1:IRV h@1 i", "d e f")))
    assert exported(path) == {(2, (1, 2), "TODO"), (3, (1, 2), "IRV")}


def test_a_newer_parse_keeps_decisions_and_lists_those_whose_words_changed(path, tmp_path):
    decide(path, "Ana", ACCEPT, Change(1, 3, "accept", (1, 3), "IRV"))
    newer = saved(tmp_path / "new.cupt", cupt("d//VERB e f", "g h h i", "a b c", unmarked="_"))
    told = varide("import", path, newer, "--replace", "t.cupt").err
    assert "sentence 3 (s3) changed: Ana's accept IRV of “g i”" in told
    assert exported(path) == {(1, (1, 2), "VID")}
    assert Project(path).shelf.corpus.pos[0] == "VERB"
