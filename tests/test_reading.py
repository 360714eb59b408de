import re
import unicodedata

import conllu
import pytest

from tests.building import FRENCH, cupt
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import parse_document, read_document
from varide_core.errors import FormatError

CLEAN = FRENCH.read_text(encoding="utf-8")


def seen(data, encoding="utf-8"):
    corpus = parse_document("f.cupt", data, encoding).corpus
    columns = corpus.norm_form, corpus.norm_lemma, corpus.pos
    arrays = corpus.head, corpus.offsets, corpus.read
    return [part.tolist() for part in (*columns, *arrays)], Labels.of(corpus).accepted


def padded(text):
    return "\n".join(line + "\t" * (11 - line.count("\t")) for line in text.split("\n"))


SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "Notepad's UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "spaces on blank lines": CLEAN.replace("\n\n", "\n \t\n").encode(),
    "trailing tabs": padded(CLEAN).encode(),
    "quoted cells": padded(re.sub(r"(?m)^(# text.*,.*)$", r'"\1"', CLEAN)).encode(),
    "title": f"My corpus, version 2\n\n{CLEAN}".encode(),
    "no header": CLEAN.partition("\n")[2].encode(),
    "lower-case categories": CLEAN.replace(":LVC.full", ":lvc.full").encode(),
}
KEPT = {
    "no final newline": CLEAN.rstrip().encode(),
    "extra blank lines": CLEAN.replace("\n\n", "\n\n\n").encode(),
    "no blank lines": CLEAN.replace("\n\n", "\n").encode(),
    "repeated header": CLEAN.replace("\n\n", f"\n\n{CLEAN.splitlines()[0]}\n").encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
}


@pytest.mark.parametrize("way", [*SAVED, *KEPT])
def test_a_file_as_people_save_it_reads_like_the_clean_one(way):
    data = (SAVED | KEPT)[way]
    assert seen(data) == seen(CLEAN.encode())
    assert parse_document("f", data).source.tobytes() == KEPT.get(way, CLEAN.encode())


def test_another_encoding_is_named_and_can_be_set():
    data = CLEAN.encode("cp1252")
    with pytest.raises(FormatError, match=r"f\.cupt, line \d+: this is not utf-8.*--encoding"):
        seen(data)
    assert seen(data, "windows-1252") == seen(CLEAN.encode())


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (b"2\tb\tb", b"2\tb", 5, "10 columns where 11"),
        (b"2\tb", b"x\tb", 5, "not a word's number"),
        (b"2\tb", b"7\tb", 5, "word 7 stands where word 2"),
        (b"1:VID", b"1", 4, "no category"),
        (b"1:VID", b"one:VID", 4, "not an MWE code"),
        (b"\t1\n", b"\t1:IRV\n", 5, "two categories"),
        (b"\t", b" ", 4, "not separated by tabs"),
        (b" FORM", b" WORD", 1, "no FORM column"),
    ],
)
def test_a_malformed_file_is_refused_with_line_and_cause(old, new, line, cause):
    data = cupt("a@1:VID b@1 c").replace(old, new)
    for title, shift in ((b"", 0), (b"A title\n\n", 2)):
        with pytest.raises(FormatError, match=f"f.cupt, line {line + shift}: .*{cause}"):
            seen(title + data)


def test_missing_tags_and_lemmas_fall_back():
    data = b"1\tNew York\t_\t_\tNNP\t_\t0\troot\t_\t_\n2\t#\t#\tSYM\tX\t_\t1\tdep\t_\t_\n"
    corpus = parse_document("plain.conllu", data).corpus
    assert corpus.pos.tolist() == ["NNP", "SYM"]
    assert corpus.norm_lemma.tolist() == ["new york", "#"]
    assert not corpus.read.any()


def test_columns_may_change_inside_a_file():
    data = cupt("a@1:VID b@1") + b"# global.columns = ID PARSEME:MWE FORM\n1\t1:IRV\tc\n\n"
    corpus = parse_document("f", data).corpus
    assert Labels.of(corpus).accepted == {(0, 1): "VID", (2,): "IRV"}
    assert corpus.form.tolist() == ["a", "b", "c"]


def test_a_broken_tree_costs_only_its_own_syntax():
    document = parse_document("f", cupt("a///2 b///1", "c///9 d///1", "e///2 f///0"))
    assert document.corpus.head.tolist() == [-1, -1, -1, -1, 5, -1]
    assert "line 4: a broken tree" in document.notes[0]


@pytest.mark.parametrize("name", ["parseme-1.1/EN/train.cupt", "parseme-2.0/train_PT.cupt"])
def test_the_reader_agrees_with_conllu(corpora, name):
    corpus = read_document(corpora / name).corpus
    sentences = conllu.parse((corpora / name).read_text(encoding="utf-8"))
    words = [word for sentence in sentences for word in sentence if isinstance(word["id"], int)]
    assert corpus.sentence_count == len(sentences)
    for column in ("form", "lemma", "upos", "deprel"):
        assert getattr(corpus, column).tolist() == [word[column] for word in words]
    local = corpus.head - corpus.offsets[corpus.sentence] + 1
    assert (local * (corpus.head >= 0)).tolist() == [word["head"] for word in words]
