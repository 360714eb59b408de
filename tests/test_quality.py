"""The consistency check, validation, release export and agreement."""

import json

import pytest

from tests.building import cupt, mwes_in, places, read_tsv, saved
from tests.commands import varide
from varide_core.corpus.release import to_release
from varide_core.corpus.validation import ERROR, validate


def test_check_finds_each_kind_of_error_and_says_why(tmp_path):
    usual = "take//VERB/0/root@1:LVC.full a//DET/3/det look//NOUN/1/obj@1"
    literal = "see//VERB/0/root a//DET/3/det dog//NOUN/1/obj"
    errors = {
        "missed": "take//VERB/0/root a//DET/3/det look//NOUN/1/obj",
        "category": usual.replace("LVC.full", "VID"),
        "span": usual.replace("det", "det@1"),
        "doubtful": "see//VERB/0/root@1:VID a//DET/3/det dog//NOUN/1/obj@1",
    }
    text = saved(tmp_path / "t.cupt", cupt(*errors.values(), *[usual, literal] * 14))
    varide("check", text, "-o", tmp_path / "out")
    table = read_tsv(tmp_path / "out")
    assert table["confidence"].is_monotonic_decreasing
    found = dict(zip(table["kind"][:4], (sentence for sentence, _ in places(table)), strict=False))
    assert found == {"missed": 1, "category": 2, "span": 3, "doubtful": 4}
    assert "annotated in 15 of its 15 other uses" in set(table["reason"])


def test_part_of_a_longer_mwe_is_neither_missed_nor_counted_against_its_expression(tmp_path):
    short, long = "y//PRON/2@1:VID a//VERB/0@1", "il//PRON/3@1:VID y//PRON/3@1 a//VERB/0@1"
    text = saved(tmp_path / "t.cupt", cupt("y//PRON/2 a//VERB/0", *[short, long] * 6))
    varide("check", text, "-o", tmp_path / "out")
    missed = read_tsv(tmp_path / "out").query("kind == 'missed'")
    assert missed["reason"].tolist() == ["annotated in 6 of its 6 other uses"]


def test_the_release_verdicts_equal_those_of_parsemes_validator(corpora):
    rows = (corpora / "validator" / "verdicts.tsv").read_text().splitlines()[1:]
    assert len(rows) > 10
    for name, verdict, line, *_ in (row.split("\t") for row in rows):
        result = varide(
            "validate", corpora / "validator" / name, "--release", expect=int(verdict == "invalid")
        )
        assert not line.isdecimal() or f"line {line}: error" in result.out


def test_validate_lists_every_problem_and_only_warns_of_a_new_category(tmp_path):
    assert "warning: Mine is not" in varide("validate", saved(tmp_path / "a", cupt("a@1:Mine"))).out
    out = varide("validate", saved(tmp_path / "b", cupt("a@1", "b@x")), expect=1).out
    assert [line.split(":")[0] for line in out.splitlines()] == ["b, line 4", "b, line 8"]


def test_every_real_file_is_released_with_its_mwes_or_says_what_it_needs(corpora):
    needing = 0
    paths = [path for path in corpora.rglob("*.cupt") if "validator" not in path.parts]
    for path in paths:
        released, needs = to_release(path.name, path.read_bytes())
        needing += bool(needs)
        assert needs or mwes_in(released) == {
            m for m in mwes_in(path.read_bytes()) if m[2] != "NotMWE"
        }
    assert needing < len(paths) / 4


def test_a_release_export_mends_the_format_and_waits_for_unread_sentences(tmp_path):
    data = cupt("cafe\u0301@1:VID b@1 c@2:NotMWE", "d@_").replace(
        b"source_sent_id = . . s1", b"sent_id = s1"
    )
    varide("import", tmp_path / "p", saved(tmp_path / "t.cupt", data))
    export = "export", tmp_path / "p", "-o", tmp_path / "out", "--release"
    assert "1 sentence(s) are unread" in varide(*export, expect=2).err
    assert not (tmp_path / "out").exists()
    varide(*export, "--unread", "none")
    released = (tmp_path / "out" / "t.cupt").read_bytes()
    assert released == cupt("café@1:VID b@1 c", "d")
    assert not [problem for problem in validate("t", released, True) if problem.level == ERROR]


def test_agreement_equals_a_case_worked_out_on_paper(tmp_path):
    def copy(name, categories):
        marked = (f"v//VERB@1:{c} n//NOUN@1" if c != "-" else "v//VERB n//NOUN" for c in categories)
        return saved(tmp_path / name, cupt(*marked))

    # Ten verbs: both say yes to 4 and no to 3; only A says yes to 2, only B to 1.
    a, b = copy("a", "XXYYXX----"), copy("b", "XXYX--Y---")
    assert json.loads(varide("agreement", a, b, "--json").out) == pytest.approx(
        {
            "F-measure on spans": 2 * 4 / (6 + 5),
            "Kappa on spans": (0.7 - 0.5) / (1 - 0.5),
            "Kappa on categories": (0.75 - 0.5) / (1 - 0.5),
        }
    )


def test_two_spans_for_one_mwe_disagree_even_in_an_unread_sentence(tmp_path):
    a, b = (
        saved(tmp_path / name, cupt("x@1:VID y@1", text, unmarked="_"))
        for name, text in (("a", "p@1:VID q@1 r"), ("b", "p@1:VID q@1 r@1"))
    )
    assert json.loads(varide("agreement", a, b, "--json").out)["F-measure on spans"] == 0.5


def test_agreement_and_evaluate_give_the_same_span_f(corpora):
    a, b = (corpora / "parseme-1.2/GA/systems").glob("*/test.system.cupt")
    scores = json.loads(varide("evaluate", "--gold", a, "--pred", b, "--json").out)
    agreed = json.loads(varide("agreement", a, b, "--json").out)
    assert agreed["F-measure on spans"] == scores["Global"]["mwe_based"]["f1"] > 0
