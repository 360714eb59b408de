"""Several annotators: conflicts, blind files, offline copies and newer parses."""

import shutil
from dataclasses import replace

import pytest

from tests.building import cupt, mwes_in, saved
from tests.commands import varide
from varide_core.errors import VarideError
from varide_core.project.desk import Desk
from varide_core.project.export import ExportOptions, NotReleasable, export_files
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.steps import Change, Step
from varide_core.project.team import disputes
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


READ = Change(1, 2, "read")


def blindly(path, *decisions):
    Project(path).set_blind(Project(path).files[0], True)
    for who, *changes in decisions:
        decide(path, who, *changes)
    Project(path).set_blind(Project(path).files[0], False)


def test_reading_disputes_only_what_the_reader_could_not_see(path, tmp_path):
    decide(path, "Ana", ACCEPT)
    theirs = shutil.copy(path, tmp_path / "ben.varide")
    decide(theirs, "Ben", READ)
    decide(path, "Ana", Change(1, 2, "accept", (3,), "IRV"))
    varide("merge", path, theirs)
    decide(path, "Cy", READ)
    blindly(path)
    assert exported(path) == {(2, (1, 2), "VID"), (2, (3,), "TODO")}


def test_insisting_does_not_settle_a_blind_disagreement(path):
    blindly(path, ("Ana", ACCEPT), ("Ben", READ))
    decide(path, "Ana", ACCEPT)
    assert exported(path) == {(2, (1, 2), "TODO")}


@pytest.mark.parametrize("edited", [False, True])
def test_two_spans_for_one_mwe_are_one_dispute(path, edited):
    longer = Change(1, 2, "accept", (1, 2, 3), "VID")
    if edited:
        decide(path, "Ana", ACCEPT)
        decide(path, "Ben", REJECT, longer)
    else:
        blindly(path, ("Ana", ACCEPT), ("Ben", longer))
    (dispute,) = disputes(Project(path).annotation()).values()
    assert [side["mwes"] for side in dispute["sides"]] == [
        (((1, 2), "VID"),),
        (((1, 2, 3), "VID"),),
    ]
    decide(path, "Cy", ACCEPT, replace(longer, verdict="reject"), kind="adjudicate")
    assert exported(path) == {(2, (1, 2), "VID")}


def test_a_verb_shared_by_two_peoples_mwes_is_no_dispute(path):
    blindly(path, ("Ana", ACCEPT), ("Ben", Change(1, 2, "accept", (1, 3), "VID")))
    assert exported(path) == {(2, (1, 2), "VID"), (2, (1, 3), "VID")}


@pytest.mark.parametrize("order", [1, -1])
def test_copies_of_a_read_file_merge_alike_in_any_order(tmp_path, order):
    import_files(path := tmp_path / "p.varide", [("t.cupt", cupt("a b"))])
    for name, text in [("ben", "a@1:VID b@1"), ("cy", "a b")][::order]:
        varide("merge", path, saved(tmp_path / f"{name}.cupt", cupt(text)))
    assert exported(path) == {(1, (1, 2), "TODO")}
    assert "written as TODO" in varide("export", path, "-o", tmp_path / "out").err


def test_ones_own_older_word_from_a_laptop_does_not_win(path, tmp_path):
    decide(
        laptop := shutil.copy(path, tmp_path / "l.varide"),
        "Ana",
        ACCEPT,
        at="2026-01-01T10:00:00+00:00",
    )
    decide(path, "Ana", REJECT, at="2026-01-02T10:00:00+00:00")
    varide("merge", path, laptop)
    assert not exported(path)


def test_a_colleagues_mark_as_read_can_be_taken_back(path):
    decide(path, "Ana", READ)
    decide(path, "Ben", Change(1, 2, "unread"))
    assert not Project(path).annotation().labels.read.any()


def test_late_decisions_and_undos_follow_a_replaced_file(path, tmp_path):
    decide(path, "Ana", ACCEPT, uid="first")
    theirs = shutil.copy(path, tmp_path / "copy.varide")
    for text in (["x", "a b c", "d e f"], ["d e f", "y", "a b c"]):
        varide("import", path, saved(tmp_path / "new.cupt", cupt(*text)), "--replace", "t")
    desk = Desk(Project(path))
    desk.learner.close()
    desk.record([Step("Ben", (Change(1, 1, "accept", (2, 3), "IRV"),))])
    with pytest.raises(VarideError, match="was replaced"):
        desk.record([Step("Ben", (Change(1, 3, "read"),))])
    assert exported(path) == {(1, (1, 2), "VID"), (3, (2, 3), "IRV")}
    decide(theirs, "Ana", kind="undo", target="first")
    varide("merge", path, theirs)
    assert exported(path) == {(3, (2, 3), "IRV")}


@pytest.mark.parametrize(
    "newer", [cupt("a//X b"), cupt("a//X b", unmarked="_"), cupt("a//X@1:VID b@1")]
)
@pytest.mark.parametrize("status", ["auto", "suggestions"])
def test_a_newer_parse_keeps_the_files_mwes_as_what_they_were(tmp_path, newer, status):
    import_files(path := tmp_path / "p.varide", [("t.cupt", cupt("a@1:VID b@1"))], status)
    varide("import", path, saved(tmp_path / "new.cupt", newer), "--replace", "t")
    (document,) = Project(path).shelf.documents
    assert [len(document.corpus.mwes), len(document.suggested)] == [
        status == "auto",
        status != "auto",
    ]
