"""Damaged and oversized input gets a message, never a traceback, and changes nothing."""

import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.building import ENGLISH, cupt, joined, saved
from tests.commands import varide
from tests.test_formats import zipped
from tests.test_lexicons import SHEETS
from varide_core import limits
from varide_core.corpus.formats.folia_writer import to_folia
from varide_core.corpus.reading import parse_document
from varide_core.corpus.validation import validate
from varide_core.errors import VarideError
from varide_core.lexicon.reading import parse_lexicon
from varide_core.models import model_file
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.steps import Change, Step

CUPT = joined(ENGLISH, 3)
CORPORA = {
    "t.cupt": CUPT,
    "t.xml": to_folia(parse_document("t.cupt", CUPT)),
    "t.parsemetsv": b"1-2\tdu\t_\t_\n1\tde\t_\t1:ID\n2\tle\tnsp\t1\n\n1\tx\t_\t_\n",
    "t.tags": "1\ta\ta\tNN\tB\t0\t\t\ts\n2\tb\tb\tNN\tĪ\t1\t_\t\ts\n\n".encode(),
    "t.txt": b"Some text. More of it.\n\nAnother paragraph.",
    "t.cupt.gz": gzip.compress(CUPT, mtime=0),
    "t.zip": zipped(t=CUPT),
}
LEXICONS = {
    **{name: SHEETS[name] for name in ("tabs", "semicolons, with a title", "Excel")},
    "DELA": b"pomme de terre,.N:fs\nchats,chat.N:mp\n",
    "JSON": b'{"lemmas": ["give", "up"], "label": "V"}\n{"words": ["in", "all"]}\n',
}
junk = st.sampled_from(
    [
        b"",
        b"\t",
        b"\n",
        b"\n\n",
        b"_",
        b"#",
        b"-",
        b"0",
        b"99",
        b";",
        b":",
        b'"',
        b"<",
        b"\xff",
        "²".encode(),
    ]
)
damage = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), junk), min_size=1, max_size=3)


def damaged(data, edits):
    for share, length, text in edits:
        at = int(share * len(data))
        data = data[:at] + text + data[at + length :]
    return data


@pytest.mark.parametrize("name", CORPORA)
@settings(max_examples=150)
@given(edits=damage)
def test_a_damaged_corpus(name, edits):
    data = damaged(CORPORA[name], edits)
    validate(name, data, release=True)
    try:
        document = parse_document(name, data)
    except VarideError as error:
        assert str(error).startswith("t")
        return
    again = parse_document("t.cupt", document.source.tobytes()).corpus
    assert (again.form.tolist(), list(again.mwes)) == (
        document.corpus.form.tolist(),
        list(document.corpus.mwes),
    )
    assert len(parse_document("t.xml", to_folia(document)).corpus) == len(again)


@pytest.mark.parametrize("name", LEXICONS)
@given(edits=damage)
def test_a_damaged_lexicon(name, edits):
    try:
        assert len(parse_lexicon("words", [("words", damaged(LEXICONS[name], edits))]))
    except VarideError as error:
        assert str(error).startswith("words")


@given(edits=damage)
def test_a_damaged_model_is_refused_unless_nothing_that_counts_changed(english_model, edits):
    whole = model_file.load_model(english_model)
    try:
        model = model_file.parse_model("m", damaged(english_model.read_bytes(), edits))
    except VarideError as error:
        assert "damaged" in str(error)
    else:
        assert (model.ranker.linear.flag_weights == whole.ranker.linear.flag_weights).all()


@given(share=st.floats(0, 1), cut=st.booleans())
def test_a_damaged_project_is_refused_untouched_or_exports_what_it_should(
    tmp_path_factory, share, cut
):
    folder = tmp_path_factory.mktemp("p")
    import_files(path := folder / "p.varide", [("t.cupt", ENGLISH.read_bytes())])
    Project(path).store.save(steps=[Step("Ana", (Change(1, 1, "accept", (1, 2), "VID"),))])
    varide("export", path, "-o", folder / "whole")
    data, at = path.read_bytes(), int(share * path.stat().st_size)
    copy = saved(
        folder / "copy.varide", data := data[:at] + (b"" if cut else b"x" * 64 + data[at + 64 :])
    )
    if varide("export", copy, "-o", folder / "out", expect=None).status != 2:
        assert (folder / "out/t.cupt").read_bytes() == (folder / "whole/t.cupt").read_bytes()
    assert copy.read_bytes() == data


def test_files_from_a_newer_version_are_refused(english_model, tmp_path, monkeypatch):
    varide("import", path := tmp_path / "p.varide", ENGLISH)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "a newer VarIDE" in varide("export", path, "-o", tmp_path / "out", expect=2).err
    monkeypatch.setattr(model_file, "FORMAT_VERSION", 0)
    assert (
        "a newer VarIDE"
        in varide("tag", english_model, ENGLISH, "-o", tmp_path / "out", expect=2).err
    )


def too_large(path):
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)


OVERSIZED = {
    "big.cupt": (too_large, "more than 500 MB"),
    "bomb.gz": (
        lambda path: saved(path, gzip.compress(b"a" * 10**7) * 300),
        "unpacks to more than",
    ),
    "many.zip": (
        lambda path: saved(path, zipped(**dict.fromkeys(map(str, range(5001)), b"a"))),
        "5000 files",
    ),
    "long.cupt": (lambda path: saved(path, cupt("a " * 5001)), "more than 5000 words"),
    "long.txt": (lambda path: saved(path, "a " * 10_000_001), "20,000,000 characters"),
    "deep.xml": (lambda path: saved(path, "<FoLiA>" + "<div>" * 100_000), "nested more than"),
    "entity.xml": (
        lambda path: saved(
            path, '<!DOCTYPE FoLiA [<!ENTITY e SYSTEM "other.txt">]><FoLiA>&e;</FoLiA>'
        ),
        "entities",
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps the process's memory as Linux does")
@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_refused_within_2_gb(tmp_path, name):
    import resource

    make, cause = OVERSIZED[name]
    make(tmp_path / name)
    result = subprocess.run(
        [sys.executable, "-m", "varide_core", "import", tmp_path / "p", tmp_path / name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "p.varide").exists()
