import re

import numpy as np
import pytest

from tests.building import ENGLISH, blanked, corpus_of, joined, mwes_in, places, read_tsv, saved
from tests.commands import varide
from varide_core.arrays import among, logit
from varide_core.candidates.proposers import closed_classes
from varide_core.candidates.universal import find_constructions
from varide_core.corpus.categories import EDITION_2
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import read_corpus, read_document
from varide_core.corpus.spans import Spans
from varide_core.corpus.writer import annotate
from varide_core.evaluation.scores import annotated_mwes, evaluate
from varide_core.features import association
from varide_core.features.anatomy import Anatomy
from varide_core.features.evidence import association_figures
from varide_core.lexicon.reading import parse_lexicon
from varide_core.models.calibration import calibration_error
from varide_core.models.forest import Forest
from varide_core.models.linear import Figures
from varide_core.models.model import Resources, train
from varide_core.models.queue import DEFAULT_ORDER, build_queue, train_for_review
from varide_core.models.reasons import Likeness, reasons
from varide_core.models.rivals import resolve
from varide_core.models.settings import Settings
from varide_core.project.categories import proposable


def test_on_persian_dev_it_beats_nb_finds_unseen_mwes_and_explains_exactly(corpora):
    training, dev = (
        read_corpus([corpora / "parseme-1.1/FA" / name]) for name in ("train.cupt", "dev.cupt")
    )
    full, nb = (
        train(training, Labels.of(training), Settings(method))[0].suggest(dev)
        for method in ("full", "nb")
    )
    report, gold = evaluate(dev, full.mwes(), training), Labels.of(dev)
    assert report.mwe_based.f1 > max(0.86, evaluate(dev, nb.mwes()).mwe_based.f1 + 0.1)
    assert report.part("Unseen").f1 > 0.7
    assert among(gold.annotated()[0].keys, full.spans.keys).mean() > 0.95
    rated = np.flatnonzero(full.confidence > 0.05)
    assert calibration_error(full.confidence[rated], gold.label(dev, full.spans)[rated]) < 0.08
    totals = [sum(weight for _, weight in reasons(dev, full, row)) for row in rated]
    assert totals == pytest.approx(logit(full.confidence[rated]), abs=1e-3)


def test_tagging_is_repeatable_and_blind_to_the_files_annotation(english_model, tmp_path):
    varide("train", ENGLISH, "-o", tmp_path / "again")
    varide("tag", english_model, ENGLISH, "-o", tmp_path / "one")
    bare = saved(tmp_path / "bare.cupt", blanked(ENGLISH.read_bytes()))
    varide("tag", tmp_path / "again", bare, "-o", tmp_path / "other")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()
    assert len(mwes_in((tmp_path / "one").read_bytes())) > 100


def test_a_simulation_learns_from_nothing_and_never_peeks(tmp_path):
    gold = saved(tmp_path / "gold.cupt", joined(ENGLISH, 150))
    varide("simulate", "--gold", gold, "--decisions", 60, "-o", tmp_path / "one")
    cards, document = read_tsv(tmp_path / "one"), read_document(gold)
    assert len(set(places(cards))) == 60
    assert (cards["verdict"] == "accept").sum() > 30
    shown = {
        tuple(document.corpus.offsets[s - 1] + w - 1 for w in words) for s, words in places(cards)
    }
    kept = [mwe for mwe in annotated_mwes(document.corpus) if mwe.words in shown]
    assert len(kept) < len(document.corpus.mwes)
    gold.write_bytes(annotate(document, kept, True))
    varide("simulate", "--gold", gold, "--decisions", 60, "-o", tmp_path / "other")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()


def test_a_seed_model_serves_a_corpus_with_no_annotation(english_model, tmp_path):
    bare = saved(tmp_path / "bare.cupt", blanked(ENGLISH.read_bytes()))
    varide("train", bare, "--seed", english_model, "-o", tmp_path / "m")
    varide("candidates", tmp_path / "m", bare, "-o", tmp_path / "queue")
    assert "take place" in set(read_tsv(tmp_path / "queue")["expression"][:100])


def test_the_forest_scores_as_scikit_learn_does(monkeypatch):
    from sklearn.ensemble import HistGradientBoostingClassifier as Boosting

    fitted, fit = [], Boosting.fit
    monkeypatch.setattr(Boosting, "fit", lambda *given: fitted.append(given[0]) or fit(*given))
    figures = np.random.default_rng(0).normal(size=(2000, 5)).astype(np.float32)
    forest = Forest.fit(
        Figures(figures, [0, 0, 1, 1, 1], [0] * 5), figures[:, 0] * figures[:, 1] > 0, 0
    )
    assert forest.explain(figures).sum(axis=1) == pytest.approx(
        fitted[0].decision_function(figures), abs=1e-4
    )


def test_competing_spans_resolve_but_one_verb_may_have_two_nouns():
    corpus = corpus_of("take//VERB a//DET walk//NOUN and//CCONJ bath//NOUN")
    spans, confidence = Spans.of([(0, 2), (0, 1, 2), (0, 4)]), np.array([0.9, 0.6, 0.7])
    assert resolve(corpus, spans, confidence, 0.3, np.zeros(0, np.uint64)).tolist() == [
        True,
        False,
        True,
    ]


def test_similar_expressions_share_a_word():
    corpus = corpus_of(
        "take//VERB@1:VID walk//NOUN@1", "give//VERB@1:VID up//ADP@1", "take//VERB stroll//NOUN"
    )
    assert Likeness(corpus, corpus.mwes).similar((4, 5)) == ["take walk"]


def test_mwes_added_by_hand_do_not_make_everything_look_idiomatic():
    corpus = read_corpus([ENGLISH])
    gold = Labels.of(corpus).accepted
    added = dict(sorted(gold.items(), key=lambda item: -len(item[0]))[:15])
    found = train(corpus, Labels(np.zeros(corpus.sentence_count, bool), added), Settings())[1]
    in_read = corpus.read[corpus.sentence[found.spans.first]]
    assert (found.confidence[in_read] > 0.2).sum() < 2.5 * len(gold)


def first_cards(corpus, accepted, count):
    labels = Labels(np.zeros(corpus.sentence_count, bool), accepted)
    queue = build_queue(corpus, labels, train_for_review(corpus, labels, Settings(), None)[1], 20)
    return queue.rows.select(queue.order(np.flatnonzero(queue.is_open), DEFAULT_ORDER, count))


def test_the_other_uses_of_a_first_expression_lead_the_queue_after_retraining():
    corpus = corpus_of(*(f"w{n} pull the strings" for n in range(41)), unmarked="_")
    cards = first_cards(corpus, {(1, 3): "VID"}, 40)
    assert [*map(corpus.expression, cards.spans)] == ["pull strings"] * 40
    assert cards.confidence.min() > 0.2


def test_in_unparsed_text_frequent_pairs_do_not_crowd_out_the_expressions_added(corpora):
    gold = read_corpus([corpora / "parseme-1.1/FR/dev.cupt"])
    corpus, added = gold.bare(), dict(sorted(Labels.of(gold).accepted.items())[:12])
    cards = first_cards(corpus, added, 20)
    assert Labels.of(gold).label(gold, cards.spans).sum() >= 10
    assert "de la" not in map(corpus.expression, cards.spans)


def test_counts_that_share_a_cell_cannot_make_a_rare_pair_look_certain(monkeypatch):
    monkeypatch.setattr(association, "_CELLS", 1 << 12)  # as crowded as after millions of words
    corpus = read_corpus([ENGLISH])
    parts = Anatomy(corpus, find_constructions(corpus)[0], closed_classes(corpus))
    counts = association.Counts(association.Cooccurrence.of(corpus), len(corpus))
    figures = association_figures(parts, counts)
    shares = [name for name in figures if re.search("loyalty|form|relation", name)]
    assert len(shares) == 5
    assert max(figures[name].max() for name in shares) < 1


def test_a_corpus_with_other_tags_than_uds_has_a_queue_from_the_start(corpora, tmp_path):
    gold = saved(tmp_path / "gold.cupt", joined(corpora / "parseme-1.1/SL/dev.cupt", 1000))
    varide("simulate", "--gold", gold, "--decisions", 50, "-o", tmp_path / "out")
    assert (read_tsv(tmp_path / "out")["verdict"] == "accept").sum() >= 15


def test_a_parse_in_ud_1_gets_the_suggestions_of_the_same_parse_in_ud_2(english_model, tmp_path):
    old = ENGLISH.read_bytes()
    for new_name, old_name in (("obj", "dobj"), ("nsubj:pass", "nsubjpass")):
        old = old.replace(f"\t{new_name}\t".encode(), f"\t{old_name}\t".encode())
    assert old != ENGLISH.read_bytes()
    for name, text in (("new", ENGLISH), ("old", saved(tmp_path / ENGLISH.name, old))):
        varide("candidates", english_model, text, "-o", tmp_path / name)
    assert (tmp_path / "old").read_bytes() == (tmp_path / "new").read_bytes()
    assert corpus_of("rely//VERB/0/root luck//NOUN/1/nmod").norm_deprel[1] == "obl"


def test_a_first_idiom_does_not_lend_its_category_to_reflexives_or_to_other_patterns():
    corpus = corpus_of(
        "il//PRON/2/nsubj semble//VERB/0/root",
        "se//PRON/2/obj/Reflex=Yes trouve//VERB/0/root",
        "de//ADP/2/case plus//ADV/0/root",
        unmarked="_",
    )
    lexicon = parse_lexicon("list", [("list.txt", b"de plus\n")], "utf-8")
    labels = Labels(corpus.read, {(0, 1): "VID"})
    found = train(corpus, labels, Settings(), Resources([lexicon]))[1]
    categories = dict(zip(found.spans, found.category.tolist(), strict=True))
    assert (categories[2, 3], categories[4, 5]) == ("IRV", "MWE")
    assert proposable("VPC.full", EDITION_2) == "IVPC.full"
