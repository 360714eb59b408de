import json

import pandas as pd
import pytest

from tests.building import ENGLISH, cupt, mwes_in
from tests.commands import varide


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "english.model"
    varide("train", ENGLISH, "-o", path, "--method", "nb")
    return path


@pytest.mark.parametrize("system", ["MTLB-STRUCT.open", "Seen2Seen.closed"])
def test_evaluate_prints_the_official_results(corpora, system):
    irish = corpora / "parseme-1.2" / "GA"
    training = "--train", irish / "train.cupt", "--train", irish / "dev.cupt"
    output = irish / "systems" / system
    result = varide(
        "evaluate", "--gold", irish / "test.cupt", "--pred", output / "test.system.cupt", *training
    )
    assert result.out == (output / "results.txt").read_text()


def test_evaluate_names_the_first_sentence_that_differs(tmp_path):
    (tmp_path / "gold").write_bytes(cupt("a", "b c", "d"))
    for text, cause in (
        (cupt("a", "b x", "y"), "line 8: sentence 2 (s2)"),
        (cupt("a", "b c"), "3 (s3)"),
    ):
        (tmp_path / "pred").write_bytes(text)
        assert (
            cause
            in varide(
                "evaluate", "--gold", tmp_path / "gold", "--pred", tmp_path / "pred", expect=2
            ).err
        )


def test_tag_and_candidates_agree(model, tmp_path):
    varide("tag", model, ENGLISH, "-o", tmp_path / "out.cupt")
    varide("candidates", model, ENGLISH, "-o", tmp_path / "out.tsv")
    queue = pd.read_csv(tmp_path / "out.tsv", sep="\t", dtype={"words": str})
    tagged = mwes_in((tmp_path / "out.cupt").read_bytes())
    assert queue["confidence"].is_monotonic_decreasing
    top = queue[: len(tagged)].itertuples()
    assert tagged == {(r.sentence, tuple(map(int, r.words.split(","))), r.category) for r in top}
    scores = varide("evaluate", "--gold", ENGLISH, "--pred", tmp_path / "out.cupt", "--json").out
    assert json.loads(scores)["Global"]["mwe_based"]["recall"] > 0.9


def test_import_then_export(tmp_path):
    assert "150 read, 110 unread" in varide("import", tmp_path / "English", ENGLISH).err
    varide("export", tmp_path / "English.varide", "-o", tmp_path / "out")
    assert (tmp_path / "out" / "english.cupt").read_bytes() == ENGLISH.read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "train BAD -o OUT",
        "tag MODEL BAD -o OUT",
        "candidates MODEL BAD -o OUT",
        "evaluate --gold BAD --pred BAD",
        "import OUT BAD",
    ],
)
def test_bad_input_gets_one_message_and_no_output(model, tmp_path, command):
    names = {"BAD": tmp_path / "bad.cupt", "OUT": tmp_path / "out.varide", "MODEL": model}
    arguments = [names.get(word, word) for word in command.split()]
    assert "bad.cupt" in varide(*arguments, expect=2).err
    names["BAD"].write_bytes(cupt("a@1"))
    assert "bad.cupt, line 4: MWE 1 has no category" in varide(*arguments, expect=2).err
    assert list(tmp_path.iterdir()) == [names["BAD"]]


def test_no_command_overwrites_its_input(model, tmp_path):
    (text := tmp_path / "text.cupt").write_bytes(ENGLISH.read_bytes())
    for command in (["train"], ["tag", model], ["candidates", model]):
        assert "also an input" in varide(*command, text, "-o", text, expect=2).err
    varide("import", tmp_path / "p.varide", text)
    assert "imported" in varide("export", tmp_path / "p.varide", "-o", tmp_path, expect=2).err
    assert text.read_bytes() == ENGLISH.read_bytes()


def test_no_command_overwrites_a_project_or_takes_it_for_a_text(tmp_path):
    varide("import", tmp_path / "English v1.2", ENGLISH)
    before = (project := tmp_path / "English v1.2.varide").read_bytes()
    for command in ("train", "convert", "check"):
        assert "is a project" in varide(command, ENGLISH, "-o", project, expect=2).err
        assert "is a project" in varide(command, project, "-o", tmp_path / "out", expect=2).err
        assert "is a folder" in varide(command, ENGLISH, "-o", tmp_path, expect=2).err
    assert project.read_bytes() == before


def test_a_workspace_named_too_early_is_not_ignored(tmp_path):
    assert "after “access”" in varide("--workspace", tmp_path, "access", expect=2).err


def test_a_models_output_stays_marked_through_folia(model, tmp_path):
    varide("tag", model, ENGLISH, "-o", tmp_path / "t.cupt")
    varide("convert", tmp_path / "t.cupt", "-o", tmp_path / "t.xml")
    assert "0 MWEs" in varide("import", tmp_path / "p", tmp_path / "t.xml").err


def test_tagging_raw_text_without_a_pipeline_says_so(model, tmp_path):
    (tmp_path / "t.txt").write_text("It took place.")
    assert (
        "only cut into words"
        in varide("tag", model, tmp_path / "t.txt", "-o", tmp_path / "out").err
    )
