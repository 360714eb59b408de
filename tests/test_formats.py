"""Formats other than `.cupt`, in and out."""

import gzip
import io
import zipfile

import conllu
import pandas as pd
import pytest
from openpyxl import load_workbook

from tests.building import FRENCH, cupt, mwes_in, saved
from tests.commands import varide
from varide_core.corpus.formats.folia_writer import to_folia
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import parse_document, read_document, read_documents
from varide_core.corpus.validation import ERROR, validate
from varide_core.lexicon.reading import parse_lexicon
from varide_core.project import tables
from varide_core.project.desk import Desk
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.trainer import retrain
from varide_core.spreadsheets import to_delimited, to_excel


def content(document):
    corpus = document.corpus
    return [form.strip() for form in corpus.form.tolist()], Labels.of(corpus).accepted


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_folia_parsemetsv_and_cupt_give_the_same_annotations(corpora):
    documents = (
        read_document(corpora / "flat" / f"pt.{end}") for end in ("folia.xml", "parsemetsv", "cupt")
    )
    folia, tsv, plain = (mwes_in(document.source.tobytes()) for document in documents)
    assert len(plain) == 53
    assert folia == tsv == plain


def test_parsemetsv_takes_the_parse_that_stands_beside_it(corpora):
    corpus = read_document(corpora / "parseme-1.0/SV/train.parsemetsv").corpus
    assert corpus.read.all()
    assert len(corpus.mwes) == 56
    assert (corpus.head >= 0).mean() > 0.9


@pytest.mark.parametrize("name", ["EN/train", "FA/train", "FR/dev"])
def test_cupt_comes_back_from_folia(corpora, name):
    document = read_document(corpora / "parseme-1.1" / f"{name}.cupt")
    assert content(parse_document("f.xml", to_folia(document))) == content(document)


def test_folia_is_valid_and_keeps_annotators_comments_and_unread_sentences(tmp_path):
    import folia.main as folia

    note = '{"kind": "mweinfo", "mweid": "1", "annotator": "Ana", "nested": [{"text": "a <pun>"}]}'
    data = cupt("a@1:VID b c@1", "d@_").replace(
        b"# text = a", f"# metadata = {note}\n# text = a".encode()
    )
    varide("convert", saved(tmp_path / "t.cupt", data), "-o", tmp_path / "t.xml")
    folia.validate(str(tmp_path / "t.xml"))
    (entity,) = folia.Document(file=str(tmp_path / "t.xml"), loadsetdefinitions=False).select(
        folia.Entity
    )
    assert (entity.cls, entity.annotator, [str(w) for w in entity.wrefs()]) == (
        "VID",
        "Ana",
        ["a", "c"],
    )
    back = read_document(tmp_path / "t.xml")
    assert back.corpus.read.tolist() == [True, False]
    assert b'"annotator": "Ana"' in back.source.tobytes()
    assert b"a <pun>" in back.source.tobytes()


def test_streusle_tags_keep_gaps_and_weak_links():
    rows = zip("ABCDE", ["B", "o", "Ī-motion", "Ĩ", "O"], strict=True)
    text = "".join(
        f"{n}\t{word}\t{word}\tNN\t{tag}\t0\t\t\ts1\n" for n, (word, tag) in enumerate(rows, 1)
    )
    assert content(parse_document("f.tags", text.encode()))[1] == {(0, 2): "MWE", (0, 2, 3): "weak"}


def test_archives_open_and_their_paths_stay_names(tmp_path):
    plain = content(read_document(FRENCH))
    assert content(parse_document("F.CUPT.GZ", gzip.compress(FRENCH.read_bytes()))) == plain
    archive = saved(
        tmp_path / "é a.zip", zipped(**{"../../a.cupt": FRENCH.read_bytes(), "x/b.cupt": cupt("b")})
    )
    assert [document.name for document in read_documents([archive])] == ["a.cupt", "b.cupt"]
    varide("import", tmp_path / "p", archive)
    varide("export", tmp_path / "p", "-o", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.cupt", "b.cupt"]


RAW = "She didn't give up.  It's “fine”,\treally.\n\nHe is in the garden. He took a look at it.\n"


@pytest.mark.parametrize("parsed", [False, True])
def test_raw_text_becomes_valid_conllu_that_reproduces_it(request, parsed):
    chosen = request.getfixturevalue("pipeline") if parsed else ""
    document = parse_document("t.txt", RAW.encode(), pipeline=chosen)
    data, rebuilt = document.source.tobytes(), ""
    assert not [problem for problem in validate("t", data) if problem.level == ERROR]
    for sentence in conllu.parse(data.decode()):
        for word in sentence:
            misc = word["misc"] or {}
            space = "" if misc.get("SpaceAfter") else misc.get("SpacesAfter", " ")
            rebuilt += word["form"] + space.replace(r"\s", " ").replace(r"\n", "\n").replace(
                r"\t", "\t"
            )
    assert rebuilt == RAW
    assert not document.corpus.read.any()
    assert bool(document.notes) != parsed


def test_spacys_english_trees_become_ud(pipeline):
    corpus = parse_document("t.txt", RAW.encode(), pipeline=pipeline).corpus
    arcs = {(corpus.form[h], corpus.deprel[w], corpus.form[w]) for w, h in enumerate(corpus.head)}
    wanted = [
        ("give", "compound:prt", "up"),
        ("garden", "cop", "is"),
        ("garden", "case", "in"),
        ("took", "obj", "look"),
    ]
    assert arcs >= set(wanted)


def test_a_model_trained_on_cupt_tags_raw_text(pipeline, english_model, tmp_path):
    text = saved(tmp_path / "t.txt", "The meeting took place on Monday.")
    varide("tag", english_model, text, "--pipeline", pipeline, "-o", tmp_path / "out")
    assert mwes_in((tmp_path / "out").read_bytes()) == {(1, (3, 4), "VID")}


def test_a_projects_lexicon_imports_again_and_candidates_carry_their_profiles(tmp_path):
    import_files(tmp_path / "p.varide", [("f.cupt", FRENCH.read_bytes())])
    retrain(project := Project(tmp_path / "p.varide"))
    desk = Desk(project)
    desk.learner.close()
    table, corpus = tables.lexicon_table(desk.listing()), project.shelf.corpus
    assert table["occurrences"].sum() == len(corpus.mwes)
    for write in (to_delimited, to_excel):
        lexicon = parse_lexicon("l", [("l", write(table))])
        assert len(set(lexicon.match(corpus)[0]) & set(corpus.mwes)) > 0.8 * len(corpus.mwes)
        assert set(lexicon.categories.values) == set(table["category"])
    candidates = tables.profiled_candidates(desk)
    assert set(candidates["REL_insertALL"]) == {"true", "false", "-1"}


def test_no_cell_runs_as_a_formula():
    table = pd.DataFrame({"text": ["=1+1", "@a", "-x", "plain", "-1"], "number": [-1.5] * 5})
    assert to_delimited(table).decode("utf-8-sig").split()[1:] == [
        "'=1+1,-1.5",
        "'@a,-1.5",
        "'-x,-1.5",
        "plain,-1.5",
        "-1,-1.5",
    ]
    cell = load_workbook(io.BytesIO(to_excel(table))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
