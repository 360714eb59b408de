"""Tiny corpora for tests."""

import re

import pandas as pd

from varide_core.corpus.mending import STANDARD_HEADER
from varide_core.corpus.reading import parse_document
from varide_core.ui.server import SITE

ENGLISH = SITE / "assets" / "samples" / "english.cupt"
FRENCH = SITE / "assets" / "samples" / "french.cupt"


def cupt(*sentences, unmarked="*"):
    """Each word is `form/lemma/POS/head/relation/feats`, as far as needed, then `@codes`."""
    lines = [STANDARD_HEADER]
    for number, sentence in enumerate(sentences, 1):
        lines.append(f"# source_sent_id = . . s{number}")
        rows = []
        for position, word in enumerate(sentence.split(), 1):
            text, _, codes = word.partition("@")
            form, lemma, pos, head, relation, feats = (text.split("/") + [""] * 5)[:6]
            cells = [form, lemma or form.lower(), pos, "", feats, head, relation, "", ""]
            rows.append([str(position), *(cell or "_" for cell in cells), codes or unmarked])
        lines += ["# text = " + " ".join(row[1] for row in rows), *map("\t".join, rows), ""]
    return "\n".join([*lines, ""]).encode()


def corpus_of(*sentences, **options):
    return parse_document("tiny.cupt", cupt(*sentences, **options)).corpus


def mwes_in(data):
    """{(sentence, positions, category)}, read without the code under test."""
    found = {}
    for number, block in enumerate(re.split(r"\n\n+", data.decode().strip()), 1):
        rows = [line.split("\t") for line in block.split("\n") if line and line[0] != "#"]
        for position, row in enumerate((row for row in rows if row[0].isdigit()), 1):
            for code in row[10].split(";") if row[10] not in "*_" else ():
                key, _, category = code.partition(":")
                found.setdefault((number, key), (category, []))[1].append(position)
    return {(number, tuple(words), name) for (number, _), (name, words) in found.items()}


def joined(path, sentences):
    """The first sentences of a file."""
    return b"\n\n".join(path.read_bytes().split(b"\n\n")[:sentences]) + b"\n\n"


def blanked(data):
    return re.sub(rb"(?m)^(\d.*\t)[^\t\n]+$", rb"\1_", data)


def saved(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def read_tsv(path):
    return pd.read_csv(path, sep="\t", dtype={"words": str}, keep_default_na=False)


def places(table):
    return [(row.sentence, tuple(map(int, row.words.split(",")))) for row in table.itertuples()]
