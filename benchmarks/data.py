"""The public corpora, found through VARIDE_CORPORA."""

import os
import sys
from pathlib import Path

import numpy as np

from varide_core.corpus.reading import read_corpus, read_document
from varide_core.lexicon.lexicon import Lexicon
from varide_core.lexicon.reading import read_lexicon

if "VARIDE_CORPORA" not in os.environ:
    sys.exit("Set VARIDE_CORPORA to the folder of public corpora.")
CORPORA = Path(os.environ["VARIDE_CORPORA"])
LEXICONS = CORPORA / "lexicons"
DEV_ONLY = ("FR", "DE", "ES", "IT", "HU", "SL", "TR")
LANGUAGES = ("EN", "FA", "GA", *DEV_ONLY)


def parseme_files(language):
    """Training files, and the test file."""
    folder = CORPORA / ("parseme-1.2" if language == "GA" else "parseme-1.1") / language
    names = ["dev"] if language in DEV_ONLY else ["train", "dev"] if language == "GA" else ["train"]
    return [folder / f"{name}.cupt" for name in names], folder / "test.cupt"


def parseme(language):
    training, test = parseme_files(language)
    return read_corpus(training), read_corpus([test])


def _split(path, lists):
    document = read_document(path)
    ids = document.sentence_ids
    wanted = (listed.read_text().split() for listed in lists)
    return [document.corpus.select(np.flatnonzero(np.isin(ids, part))) for part in wanted]


def streusle():
    folder = CORPORA / "streusle-2.0"
    return _split(folder / "streusle.tags", [folder / f"{p}.sentids" for p in ("train", "test")])


def sequoia():
    folder = CORPORA / "sequoia-9.2"
    lists = [folder / "splits" / f"{part}.ids" for part in ("train", "dev", "test")]
    return _split(folder / "sequoia.surf.parseme.frsemcor", lists)


def english_lexicons():
    """WordNet and SemCor come first."""
    lists = LEXICONS / "mwelex-1.0"
    others = sorted(set(lists.glob("*.json")) - {lists / "semcor_mwes.json"})
    paths = [LEXICONS / "wordnet-3.0", lists / "semcor_mwes.json", *others, *lists.glob("*.gz")]
    return [*map(read_lexicon, paths), Lexicon.of_grammars()]


def french_lexicons():
    paths = LEXICONS / "lefff-3.4" / "lefff-3.4.mlex", LEXICONS / "dela-fr" / "dict-fr-DELA"
    return [*map(read_lexicon, paths), Lexicon.of_grammars()]


def table(header, rows):
    """Print a Markdown table, a row as soon as it is ready."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
