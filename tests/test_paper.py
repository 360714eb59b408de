"""The VarIDE paper's section 2, with its Tables 1 and 2."""

import numpy as np
import pytest

from tests.building import ENGLISH, corpus_of
from tests.reference import nltk_classifier, written_out
from varide_core.arrays import sigmoid
from varide_core.candidates.patterns import extract, learn_patterns, pattern_matcher
from varide_core.corpus.labels import IDIOMATIC, Labels
from varide_core.corpus.reading import read_corpus
from varide_core.evaluation.scores import evaluate
from varide_core.features.profile import Feature
from varide_core.models.calibration import calibration_error
from varide_core.models.explanation import explain
from varide_core.models.settings import Settings
from varide_core.models.variants import VariantModel

TABLE_1 = [
    "decisions/decision/NOUN@1:LVC.full made/make/VERB@1",
    "make//VERB@1:LVC.full decisions/decision/NOUN@1",
    *["make//VERB@1:LVC.full an//DET adjustment//NOUN@1"] * 2,
    *["make//VERB@1:LVC.full adjustments/adjustment/NOUN@1"] * 2,
    "make//VERB@1:VID the//DET Adjustments/adjustment/PROPN@1",
    "the//DET vote//NOUN@1:LVC.full will//AUX be//AUX taken/take/VERB@1",
    "we//PRON can//AUX take//VERB@1:VID it//PRON@1",
    "take//VERB@1:VID it//PRON@1 from//ADP me//PRON",
    "He//PRON made/make/VERB@1:VID it//PRON@1",
    "pics//NOUN turned/turn/VERB@1:VPC.full out//ADP@1 ok//ADJ",
    "It//PRON turns/turn/VERB@1:VPC.full out//ADP@1 fine//ADJ",
    "It//PRON turns/turn/VERB@1:VPC.full out//ADV@1 that//SCONJ",
]


def trained(corpus, **settings):
    return VariantModel.train(corpus, Labels.of(corpus), Settings("nb", **settings))


def proposed(*sentences, **settings):
    corpus = corpus_of(*sentences)
    found = trained(corpus_of(*TABLE_1), **settings)[0].suggest(corpus)
    return [(corpus.expression(words), found.category[at]) for at, words in enumerate(found.spans)]


def test_table_1():
    corpus = corpus_of(*TABLE_1)
    assert {p.pos_norm: set(p.orders) for p in learn_patterns(corpus, corpus.mwes)} == {
        ("NOUN", "VERB"): {("NOUN", "VERB"), ("VERB", "NOUN")},
        ("PRON", "VERB"): {("VERB", "PRON")},
        ("ADP", "VERB"): {("VERB", "ADP")},
    }


def test_orders_are_extrapolated_within_a_pos_norm_only():
    assert proposed(
        "adjustments/adjustment/NOUN were//AUX made/make/VERB",
        "it//PRON takes/take/VERB",
        "Vote//PROPN taken/take/VERB",
    ) == [("adjustment make", "LVC.full")]


def test_the_gap_limit_and_the_number_of_patterns_are_settings():
    gapped = [f"take//VERB {'x//X ' * gap} it//PRON" for gap in (20, 21)]
    assert len(proposed(*gapped)) == 1
    assert len(proposed(*gapped, max_gap=21)) == 2
    assert not proposed(*gapped, patterns=1)


def test_an_annotation_that_extraction_misses_is_added_back():
    corpus = corpus_of(*TABLE_1, f"take//VERB@1:VID {'x//X ' * 25} it//PRON@1")
    assert corpus.mwes[len(corpus.mwes) - 1] in set(trained(corpus)[1].spans)


def test_a_repeated_word_does_not_explode():
    corpus = corpus_of("no//X@1:VID " + "no//X@1 " * 9, "no//X " * 2000)
    found = extract(corpus, pattern_matcher(learn_patterns(corpus, corpus.mwes), 20))
    assert 2000 < len(found) <= 4 * len(corpus)


IMPERATIVE = "Mood=Imp|VerbForm=Fin"
CASES = {
    1: [
        f"Take//VERB/0/root/{IMPERATIVE}@1:LVC.full a//DET/3/det "
        "photo//NOUN/1/obj/Number=Sing@1 of//ADP/5/case subject//NOUN/3/nmod",
        "I//PRON/2/nsubj/Gender=Masc took/take/VERB/0/root/Mood=Ind|VerbForm=Fin@1:LVC.full "
        "some//DET/4/det photos/photo/NOUN/2/obj/Number=Plur@1 !//PUNCT/2/punct",
        f"take//VERB/0/root/{IMPERATIVE}@1:LVC.full four//NUM/4/nummod new//ADJ/4/amod "
        "photos/photo/NOUN/1/obj/Number=Plur@1",
    ],
    2: [
        "let//VERB/0/root@1:VID you//PRON/1/obj know//VERB/1/xcomp/VerbForm=Inf@1",
        "Let//VERB/0/root@1:VID me//PRON/1/obj know//VERB/1/xcomp/VerbForm=Inf@1",
        "take//VERB/0/root@1:LVC.full photo//NOUN/1/advcl@1",
    ],
    3: [
        f"It//PRON/{verb}/expl@1:VID is/be/AUX/{verb}/aux@1 {inserted} raining/rain/VERB/0/root@1 "
        f"cats/cat/NOUN/{verb}/obj@1 and//CCONJ/{verb + 3}/cc@1 dogs/dog/NOUN/{verb}/obj@1"
        for verb, inserted in ((3, ""), (4, "sometimes//ADV/4/advmod"))
    ],
}
TABLE_2 = {
    1: {
        "LemmNorm": ("photo,take", "n/a"),
        "typeMWE": ("LVC.full", "n/a"),
        "insertALL": ("DET", "true"),
        "insert_DET": ("true", "true"),
        "insert_VERB": ("false", "true"),
        "distSyn_VerbNoun": ("0", "true"),
        "distSyn_2elts": ("0", "true"),
        "typeSyn_VerbNoun": ("direct", "true"),
        "typedistSyn_2elts": ("direct", "true"),
        "lemma_NOUN": ("photo", "n/a"),
        "morph_VERB_VerbForm": ("Fin", "true"),
        "morph_VERB_Mood": ("Imp", "true"),
        "morph_VERB_Gender": ("-1", "true"),
        "morph_NOUN_Number": ("Sing", "false"),
        # The table gives the noun its incoming “obj”; the text says outgoing relations.
        "depSyn_NOUN_obj": ("0", "true"),
        "depSyn_VERB_obj": ("1", "true"),
        "depSyn_NOUN_punct": ("0", "true"),
    },
    2: {
        "LemmNorm": ("know,let", "n/a"),
        "insertALL": ("PRON", "true"),
        "distSyn_VerbNoun": ("-1", "true"),
        "typedistSyn_2elts": ("direct", "true"),
        "lemma_VERB_xcomp": ("know", "true"),
        "morph_VERB_xcomp_VerbForm": ("Inf", "true"),
        "depSyn_VERB_xcomp_advcl": ("0", "true"),
        "lemma_NOUN": None,
        "morph_VERB_VerbForm": None,
    },
    3: {
        "LemmNorm": ("and,be,cat,dog,it,rain", "n/a"),
        "insertALL": ("", "false"),
        "insert_VERB": ("false", "true"),
        "distSyn_VerbNoun": ("-1", "true"),
        "distSyn_2elts": ("-1", "true"),
        "lemma_NOUN": None,
        "lemma_NOUN_obj": None,
    },
}


def first_profile(*sentences):
    corpus = corpus_of(*sentences)
    lines = explain(trained(corpus)[0], corpus, corpus.mwes, corpus.mwes)[0].lines
    return {line.feature.name: (line.abs, line.rel) for line in lines}


@pytest.mark.parametrize("case", CASES)
def test_table_2(case):
    profile = first_profile(*CASES[case])
    assert {name: profile.get(name) for name in TABLE_2[case]} == TABLE_2[case]


def test_a_hapax_is_not_compared_with_itself():
    assert {rel for _, rel in first_profile(CASES[1][0]).values()} == {"-1", "n/a"}


def test_rel_and_the_posteriors_equal_a_plain_computation_with_nltk():
    corpus = read_corpus([ENGLISH])
    model, own = trained(corpus)
    labels = Labels.of(corpus).label(corpus, own.spans)
    profiles, comparison = model.profile(corpus, own.spans, labels == IDIOMATIC)
    features = written_out(model.classifier, profiles, comparison)
    for row, values in enumerate(features):
        same = (profiles.lemm_norms == profiles.lemm_norms[row]) & (labels == IDIOMATIC)
        others = [features[other] for other in np.flatnonzero(same) if other != row]
        for feature in map(Feature.decode, model.classifier.features):
            name = feature.name
            peers = [o for o in (values, *others) if o.get(f"ABS_lemma_{feature.role}") != "-1"]
            if len(peers) < 2 or peers[0] is not values or not feature.is_comparable:
                assert f"REL_{name}" not in values
                continue
            attested = any(other[f"ABS_{name}"] == values[f"ABS_{name}"] for other in peers[1:])
            assert values[f"REL_{name}"] == str(attested).lower()
    reference = nltk_classifier(features, labels)
    expected = [reference.prob_classify(values) for values in features]
    log_odds = [(p.logprob(1) - p.logprob(0)) * np.log(2) for p in expected]
    assert own.measures["nb log-odds"] == pytest.approx(log_odds, abs=1e-6)
    assert sigmoid(np.array(log_odds)) == pytest.approx(own.measures["nb"])


@pytest.mark.parametrize(("language", "overall", "seen"), [("EN", 0.26, 0.57), ("FA", 0.67, 0.88)])
def test_scores_and_calibration_on_the_papers_corpora(corpora, language, overall, seen):
    folder = corpora / "parseme-1.1" / language
    training, test = (read_corpus([folder / name]) for name in ("train.cupt", "test.cupt"))
    found = trained(training)[0].suggest(test)
    report = evaluate(test, found.mwes(), training)
    assert report.mwe_based.f1 >= overall
    assert report.part("Seen").f1 >= seen
    assert calibration_error(found.confidence, Labels.of(test).label(test, found.spans)) <= 0.10
