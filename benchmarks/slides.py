"""The CRF slides' tables, with our figures: `python -m benchmarks.slides [--dev]`.

`--dev` scores on Sequoia's dev part and on a fifth of STREUSLE's training part.
"""

import sys

import numpy as np

from benchmarks.data import english_lexicons, french_lexicons, sequoia, streusle, table
from varide_core.corpus.column import Column
from varide_core.corpus.labels import Labels
from varide_core.evaluation.scores import annotated_mwes
from varide_core.evaluation.segmentation import link_f1, unit_score
from varide_core.models.settings import LEXICON_USES, Settings
from varide_core.models.tagger import Tagger

DEV = "--dev" in sys.argv
FRENCH_SLIDES = {"none": (96.52, ""), "concatenated": (97.33, 94.42), "per-category": (96.6, "")}


def english_score(lexicons, use=LEXICON_USES[0]):
    training, test = streusle()
    if DEV:
        parts = np.array_split(np.arange(training.sentence_count), 5)
        training, test = training.select(np.concatenate(parts[:-1])), training.select(parts[-1])
    tagger = Tagger.train(training, Labels.of(training), Settings("crf", lexicon_use=use), lexicons)
    return f"{100 * link_f1(annotated_mwes(test), tagger.find(test)[0]):.2f}"


def english():
    lexicons = english_lexicons()
    yield "none", 50.44, 55.57, english_score([])
    yield "WordNet and SemCor", 55.23, 56.64, english_score(lexicons[:2])
    for use in LEXICON_USES:
        theirs = (59.76, 61.95) if use == "concatenated" else ("", "")
        yield f"all, {use}", *theirs, english_score(lexicons, use)


def french():
    (training, dev, test), lexicons = sequoia(), french_lexicons()
    test = dev if DEV else test
    for use in ("none", *LEXICON_USES):
        settings = Settings("crf", lexicon_use=use.replace("none", "concatenated"), joint=True)
        given = lexicons * (use != "none")
        alone = Tagger.train(training, Labels(training.read), settings, given)
        accuracy = (alone.parts_of_speech(test, alone.find(test)[1]).keys == test.xpos.keys).mean()
        joint = Tagger.train(training, Labels.of(training), settings, given)
        path = joint.decode(test, joint.find(test)[1])
        units = unit_score(test, Column(path, joint.scheme.tags).tolist())
        theirs = FRENCH_SLIDES.get(use, ("", ""))
        yield use, theirs[0], f"{100 * accuracy:.2f}", theirs[1], f"{100 * units.f1:.2f}"


if __name__ == "__main__":
    table(
        ["STREUSLE, lexicons", "Slides' CRF", "Perceptron", "VarIDE"],
        ([*map(str, row)] for row in english()),
    )
    table(
        ["Sequoia, lexicons", "Slides, POS", "VarIDE, POS", "Slides, joint", "VarIDE, joint"],
        ([*map(str, row)] for row in french()),
    )
