import gzip
import io

import pytest
from openpyxl import Workbook

from tests.building import corpus_of
from varide_core.errors import FormatError
from varide_core.lexicon.lexicon import Lexicon
from varide_core.lexicon.reading import parse_lexicon, read_lexicon

TEXT = corpus_of("She took/take a long look", "He kicked/kick the bucket", "the café au lait")
ROWS = [("take look", "LVC.full"), ("kick the bucket", "VID"), ("café au lait", "NID")]


def matches(lexicon, corpus=TEXT):
    spans, categories = lexicon.match(corpus)
    return sorted(zip(map(corpus.expression, spans), categories.tolist(), strict=True))


def lines(separator, *top):
    return "\n".join([*top, *map(separator.join, ROWS), ""])


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


SHEETS = {
    "tabs": lines("\t").encode(),
    "commas, with a header": lines(",", "Expression,Category").encode("utf-8-sig"),
    "semicolons, with a title": lines(";", "My idioms;", ";", "MWE;Type")
    .replace("\n", "\r\n")
    .encode(),
    "UTF-16": lines("\t").encode("utf-16"),
    "capitals": lines(",").upper().encode(),
    "category first": "\n".join(f"{name},{text}" for text, name in ROWS).encode(),
    "gzipped": gzip.compress(lines("\t").encode()),
    "Excel": workbook(["My idioms"], [], ["Expression", "Category"], *ROWS),
}


@pytest.mark.parametrize("way", SHEETS)
def test_a_sheet_reads_the_same_however_it_was_saved(way):
    assert matches(parse_lexicon("list", [("list", SHEETS[way])])) == sorted(ROWS)


@pytest.mark.parametrize(
    ("data", "bad_line", "category"),
    [
        ("café au lait,.N+z1:ms\nchats,chat.N:mp\nbroken\nvite,.ADV\n", 3, "N"),
        ('{"lemmas": ["café", "au", "lait"], "label": "NN"}\n{"oops"\n', 2, "NN"),
        ("café au lait\tnc\tcafé au lait\tms\nchats\tnc\tchat\tmp\nle\tdet\tle\tms\nx\n", 4, "nc"),
        ("café_au_lait n 1 1 @ 1 0 07919572\ncat n 8 5 @ 8 1 02121620\nx\n", 3, "noun"),
        ("café au lait,NID\n,VID\n", 2, "NID"),
    ],
)
def test_an_unreadable_entry_is_reported_with_its_line(data, bad_line, category):
    lexicon = parse_lexicon("words", [("words", data.encode())])
    assert matches(lexicon) == [("café au lait", category)]
    assert [problem.split(":")[0] for problem in lexicon.problems] == [f"words, line {bad_line}"]


def test_a_lexicon_with_no_entry_is_refused():
    with pytest.raises(FormatError, match="no entry"):
        parse_lexicon("words", [("words", b"\n\n")])


def test_local_grammars():
    corpus = corpus_of("on 4 July 1776 in New York", "about 10 000 came")
    assert matches(Lexicon.of_grammars(), corpus) == [
        ("10 000", "number"),
        ("4 july 1776", "date"),
        ("new york", "name"),
    ]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("wordnet-3.0", "kick the bucket"),
        ("mwelex-1.0/vpc.json", "smooth back"),
        ("mwelex-1.0/LVCs.json", "take walk"),
        ("lefff-3.4/lefff-3.4.mlex", "parce que"),
        ("dela-fr/dict-fr-DELA", "pomme de terre"),
    ],
)
def test_published_lexicons(corpora, name, sentence):
    lexicon = read_lexicon(corpora / "lexicons" / name)
    assert sentence in dict(matches(lexicon, corpus_of(sentence)))
    assert len(lexicon.problems) < len(lexicon) / 1000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "kick the bucket,idiom\ntake look,LVC\n",
            [("kick the bucket", "idiom"), ("take look", "LVC")],
        ),
        ("take look\ngive up\nterm\nby far\n", [("take look", "")]),
        ("Lemma,Expression,POS,Category\ntake,take look,VERB,VID\n", [("take look", "VID")]),
        ("No,Idiom text,Category\n1,take look,VID\n", [("take look", "VID")]),
        ('MWE,Note,Category\ntake look,"as in\nthe café",VID\n', [("take look", "VID")]),
        ("take look,TODO\nthe café,NotMWE\n", [("take look", "")]),
        ("The café\ntake look,VID\na b,VID\n", [("take look", "VID")]),
        ("to kick one's bucket\n", [("kick bucket", "")]),
    ],
)
def test_a_sheets_header_and_notation_are_told_from_its_entries(text, expected):
    assert matches(parse_lexicon("list", [("list", text.encode())])) == expected


def test_an_unclosed_quotation_mark_is_named():
    with pytest.raises(FormatError, match="line 2: .*not closed"):
        parse_lexicon("list", [("list", b'a b,VID\n"c d,VID\ne f,VID\n')])
