import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.building import cupt, mwes_in
from varide_core.corpus.writer import mark_suggestions
from varide_core.errors import FormatError
from varide_core.project.export import ExportOptions, export_files
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.steps import Change, Step


def project_of(folder, data, **options):
    import_files(folder / "p.varide", [("text.cupt", data)], **options)
    return Project(folder / "p.varide")


def exported(project, *changes, **options):
    project.store.save(steps=[Step("Ana", (change,)) for change in changes])
    return export_files(project, project.annotation(), ExportOptions(**options))["text.cupt"]


def test_every_real_file_comes_back_the_same_and_an_accept_changes_only_its_cells(
    corpora, tmp_path
):
    paths = [path for path in corpora.rglob("*.cupt") if "validator" not in path.parts]
    assert len(paths) > 20
    for at, path in enumerate(paths):
        data = path.read_bytes()
        project = project_of(tmp_path / str(at), data)
        assert exported(project) == data
        sentence = int((project.shelf.corpus.lengths[1:] > 9).argmax()) + 2
        after = exported(project, Change(1, sentence, "accept", (1, 9), "VID"))
        lines = zip(data.split(b"\n"), after.split(b"\n"), strict=True)
        changed = [
            (old.rpartition(b"\t")[0], new.rpartition(b"\t")[0]) for old, new in lines if old != new
        ]
        assert len(changed) == 2
        assert all(old == new for old, new in changed)
        assert mwes_in(after) - mwes_in(data) == {(sentence, (1, 9), "VID")}


def test_metadata_follows_its_mwe(tmp_path):
    def noted(data, *notes):
        lines = "".join(
            f'# metadata = {{"mweid": "{n}", "annotator": "{who}"}}\n' for n, who in notes
        )
        return data.replace(b"# text", lines.encode() + b"# text")

    project = project_of(tmp_path, noted(cupt("a@1:VID b@1 c@2:IRV d@2"), (1, "x"), (2, "y")))
    assert exported(project, Change(1, 1, "reject", (1, 2))) == noted(
        cupt("a b c@1:IRV d@1"), (1, "y")
    )


def test_the_choices_for_unread_sentences(tmp_path):
    project = project_of(tmp_path, cupt("a@* b@*", "c d e", unmarked="_"))
    assert exported(project, Change(1, 2, "accept", (1, 3), "VID")) == cupt(
        "a b", "c@1:VID d@_ e@1"
    )
    assert exported(project, unread="none") == cupt("a b", "c@1:VID d e@1")
    assert exported(project, unread="omit") == cupt("a b")


def test_rejections_and_doubts_are_written_only_on_request(tmp_path):
    project = project_of(tmp_path, cupt("a@1:VID b@1", "c@1:VID d@1", "e@1:NotMWE f@1"))
    changes = Change(1, 1, "reject", (1, 2)), Change(1, 2, "unsure", (1, 2))
    assert exported(project, *changes) == cupt("a b", "c@1:VID d@1", "e@1:NotMWE f@1")
    assert exported(project, working=True) == cupt(
        "a@1:NotMWE b@1", "c@1:TODO d@1", "e@1:NotMWE f@1"
    )


def test_a_models_output_arrives_as_suggestions_and_is_not_exported(tmp_path):
    project = project_of(tmp_path, mark_suggestions(cupt("a@1:VID b@1 c"), True))
    assert list(project.shelf.documents[0].suggested) == [(0, 1)]
    assert exported(project) == cupt("a b c", unmarked="_")


def test_a_refused_import_leaves_the_project_as_it_was(tmp_path):
    project = project_of(tmp_path, cupt("a b"))
    before = project.path.read_bytes()
    with pytest.raises(FormatError, match=r"bad\.cupt, line 4"):
        import_files(project.path, [("good.cupt", cupt("c")), ("bad.cupt", cupt("d@7"))])
    assert project.path.read_bytes() == before


def test_stems_are_made_unique_and_a_second_copy_is_noticed(tmp_path):
    project = project_of(tmp_path, cupt("a"))
    again = cupt("a").replace(b"\n", b"\r\n")
    messages = import_files(project.path, [("../TEXT.CUPT", cupt("b")), ("again.cupt", again)])
    assert "has it already as text.cupt" in messages[-1]
    project = Project(project.path)
    assert list(export_files(project, project.annotation(), ExportOptions())) == [
        "text.cupt",
        "TEXT-2.cupt",
    ]


START = cupt("a@1:VID b@1;2:IRV c@2 d", "e@_ f@1:VID g@_ h@_", "i j k l")
sentences = st.integers(1, 3)
spans = st.sets(st.integers(1, 4), min_size=1, max_size=2).map(lambda words: tuple(sorted(words)))
accepts = st.builds(
    Change, st.just(1), sentences, st.just("accept"), spans, st.sampled_from(["VID", "MVC"])
)
rejects = st.builds(Change, st.just(1), sentences, st.just("reject"), spans)
readings = st.builds(Change, st.just(1), sentences, st.just("read"))
actions = st.one_of(
    st.tuples(accepts | rejects | readings),
    st.tuples(rejects, accepts),  # an edit
    st.lists(accepts | rejects, min_size=2, max_size=5).map(tuple),  # a bulk step
    st.sampled_from(["undo", "undo", "redo"]),
)


@given(st.lists(actions, max_size=15))
def test_any_sequence_of_steps_exports_as_a_simple_model_says(tmp_path_factory, sequence):
    project = project_of(tmp_path_factory.mktemp("p"), START)
    live, done, undone = project.annotation(), [], []

    def act(action):
        stacks = live.stacks["Ana"]
        if isinstance(action, tuple):
            step = Step("Ana", action)
            done.append(action)
            undone.clear()
        else:
            source, target = (done, undone) if action == "undo" else (undone, done)
            if not source:
                return
            step = Step("Ana", kind=action, target=getattr(stacks, action)[-1])
            target.append(source.pop())
        project.store.save(steps=[step, step])  # as when a browser resends
        live.apply([step])

    for action in sequence:
        act(action)
    expected, read = {(s, words): name for s, words, name in mwes_in(START)}, {1, 3}
    for change in (change for action in done for change in action):
        read |= {change.sentence} if change.verdict == "read" else set()
        expected.pop((change.sentence, change.words), None)
        if change.verdict == "accept":
            expected[change.sentence, change.words] = change.category
    data = exported(project)
    assert mwes_in(data) == {(*place, name) for place, name in expected.items()}
    assert (b"\t*\n" if 2 not in read else b"\t_\n") not in data.split(b"\n\n")[1] + b"\n"
    assert live.labels.accepted == project.annotation().labels.accepted
    assert len(live.labels.accepted) == len(expected)
    while done:
        act("undo")
    assert exported(project) == START
