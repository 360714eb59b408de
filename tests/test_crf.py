from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.building import ENGLISH, FRENCH, blanked, corpus_of, cupt, mwes_in, saved
from tests.commands import varide
from varide_core.corpus.codes import Mwe
from varide_core.corpus.labels import Labels
from varide_core.corpus.reading import read_corpus
from varide_core.corpus.spans import Spans
from varide_core.corpus.tags import TAGS, grammar, to_mwes, to_tags
from varide_core.evaluation.segmentation import link_f1, unit_score
from varide_core.lexicon.reading import parse_lexicon
from varide_core.models.chain import Chain
from varide_core.models.settings import LEXICON_USES, Settings
from varide_core.models.tagger import Tagger


def is_well_formed(tags):
    starts, follows, ends = grammar(one_word=True)
    codes = [TAGS.index(tag) for tag in tags]
    return starts[codes[0]] and ends[codes[-1]] and follows[codes[:-1], codes[1:]].all()


spans = st.sets(st.integers(0, 9), min_size=1, max_size=4).map(lambda words: tuple(sorted(words)))


@given(st.lists(spans, max_size=4, unique=True))
def test_spans_come_back_from_their_tags_or_are_reported(listed):
    tags, lost = to_tags(10, [Mwe(words, "VID") for words in listed])
    assert is_well_formed(tags)
    assert sorted(mwe.words for mwe in to_mwes(tags) + lost) == sorted(listed)


def test_every_short_tag_sequence_comes_back_from_its_spans():
    sequences = [list(tags) for tags in product(TAGS, repeat=5) if is_well_formed(tags)]
    assert list("BbiIW") in sequences
    for tags in sequences:
        assert to_tags(5, to_mwes(tags)) == (tags, [])


@given(st.integers(0, 1000))
def test_the_chain_equals_trying_every_path(seed):
    random = np.random.default_rng(seed)
    emissions, moves = random.normal(size=(6, 3)), random.normal(size=(3, 3))
    chain = Chain(emissions, moves, np.array([0, 2, 6]))
    paths = np.array(list(product(range(3), repeat=4)))
    scores = emissions[np.arange(2, 6), paths].sum(1) + moves[paths[:, :-1], paths[:, 1:]].sum(1)
    shares = np.exp(scores) / np.exp(scores).sum()
    assert (chain.best_paths(3)[0][:, 2:] == paths[np.argsort(-scores)[:3]]).all()
    assert chain.marginals()[3, 1] == pytest.approx(shares[paths[:, 1] == 1].sum())
    first, other, gap = np.eye(3, dtype=bool)
    whole = chain.probability(Spans.of([(2, 4)]), first, other, gap, ~other)
    assert whole == pytest.approx(
        shares[(paths[:, :3] == [0, 2, 1]).all(1) & (paths[:, 3] != 1)].sum()
    )


def test_link_f1_is_the_mean_with_weak_links_kept_and_dropped():
    gold = [Mwe((0, 1, 2), "weak"), Mwe((0, 1), "MWE")]
    assert link_f1(gold, [Mwe((0, 1), "MWE")]) == pytest.approx((2 / 3 + 1) / 2)


def test_a_unit_needs_both_its_span_and_its_pos():
    gold = corpus_of("une//DET pomme//NOUN/0@1:NID de//ADP/2@1 terre//NOUN/2@1 cuit//VERB/2")
    score = unit_score(gold, ["DET-B", "NOUN-B", "NOUN-I", "NOUN-I", "ADJ-B"])
    assert (score.correct, score.predicted, score.gold) == (2, 3, 3)


def test_the_command_finds_gappy_mwes_with_categories_and_reports_what_tags_cannot_say(tmp_path):
    overlap = "make//VERB@1:VID;2:VID a//NOUN@1 b//NOUN@2"
    lesson = [f"we give//VERB@1:VPC.full w{n}//NOUN up//ADP@1 ." for n in range(12)]
    training = saved(tmp_path / "train.cupt", cupt(*lesson, *["we sleep//VERB ."] * 5, overlap))
    assert (
        "cannot express 1" in varide("train", training, "-o", tmp_path / "m", "--method", "crf").err
    )
    text = saved(tmp_path / "text.cupt", cupt("we give//VERB hope//NOUN up//ADP ."))
    varide("tag", tmp_path / "m", text, "-o", tmp_path / "out")
    assert mwes_in((tmp_path / "out").read_bytes()) == {(1, (2, 4), "VPC.full")}


def test_the_joint_tagger_writes_pos_from_bare_words(tmp_path):
    varide("train", FRENCH, "-o", tmp_path / "m", "--method", "crf", "--joint")
    gold = read_corpus([FRENCH])
    sentences = np.split(np.array(gold.form.tolist()), gold.offsets[1:-1])[:40]
    bare = saved(tmp_path / "bare.cupt", cupt(*map(" ".join, sentences)))
    varide("tag", tmp_path / "m", bare, "-o", tmp_path / "out", "--joint")
    tagged = read_corpus([tmp_path / "out"])
    assert (tagged.pos.keys == gold.pos.keys[: len(tagged)]).mean() > 0.9


@pytest.mark.parametrize("use", LEXICON_USES)
def test_every_use_of_a_lexicon_gives_well_formed_tags(use):
    corpus = read_corpus([ENGLISH])
    lexicon = parse_lexicon("list", [("list.txt", b"take place\tVID\ngive up\tVPC.full\n")])
    tagger = Tagger.train(corpus, Labels.of(corpus), Settings("crf", lexicon_use=use), [lexicon])
    found, chain = tagger.find(corpus)
    tags = np.array(tagger.scheme.tags)[tagger.decode(corpus, chain)]
    assert all(map(is_well_formed, np.split(tags, corpus.offsets[1:-1])))
    assert "take place" in {corpus.expression(mwe.words) for mwe in found}


def test_a_model_carries_its_lexicon_and_finds_entries_that_training_never_saw(tmp_path):
    listed = [f"x a{n}@1:VID b{n}@1 y" for n in range(20)] + [f"x c{n} d{n} y" for n in range(20)]
    lexicon = saved(tmp_path / "list.txt", "".join(f"a{n} b{n}\n" for n in range(20)) + "p q\n")
    training = saved(tmp_path / "train.cupt", cupt(*listed))
    varide("train", training, "-o", tmp_path / "m", "--method", "crf", "--lexicon", lexicon)
    lexicon.unlink()
    text = saved(tmp_path / "text.cupt", blanked(cupt("x p q y", "x r s y")))
    varide("tag", tmp_path / "m", text, "-o", tmp_path / "out")
    assert mwes_in((tmp_path / "out").read_bytes()) == {(1, (2, 3), "VID")}
