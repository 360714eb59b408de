import errno
import os

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.building import ENGLISH, corpus_of, cupt, mwes_in, places, read_tsv, saved
from tests.commands import varide
from tests.server import card_key, go_to, wait_until_saved
from varide_core.encoder import weights
from varide_core.encoder.network import Network
from varide_core.encoder.vectors import Encoder
from varide_core.errors import VarideError


def everything(encoder, corpus):
    return encoder.vectors(corpus)[np.arange(len(corpus))]


@pytest.mark.parametrize(
    "sentence", ["She unexpectedly gave up", "Он принял решение", "او تصمیم بزرگی گرفت"]
)
def test_a_words_vector_is_the_mean_of_its_own_pieces(small_encoder, sentence):
    from transformers import AutoModel, AutoTokenizer

    folder, words = weights.locate(small_encoder), sentence.split()
    pieces = AutoTokenizer.from_pretrained(folder)(
        words, is_split_into_words=True, return_tensors="pt"
    )
    states = AutoModel.from_pretrained(folder)(**pieces, output_hidden_states=True).hidden_states[
        4
    ][0]
    owners = np.array(pieces.word_ids())
    expected = [states.detach().numpy()[owners == word].mean(axis=0) for word in range(len(words))]
    found = everything(Encoder(small_encoder), corpus_of("Another sentence", sentence))[2:]
    assert len(owners) > len(words) + 2 or sentence.isascii()
    assert found == pytest.approx(np.array(expected), abs=0.01)


def test_long_sentences_and_words_without_pieces_are_not_cut_off(small_encoder):
    vectors = everything(Encoder(small_encoder), corpus_of("word " * 1200 + "\u200b cat", "a cat"))
    assert np.isfinite(vectors).all()
    assert np.argmax(vectors[:-2] @ vectors[-1]) == 1201


def test_only_new_sentences_are_encoded_even_after_a_full_disk(small_encoder, monkeypatch):
    first, asked, encode = (
        everything(Encoder(small_encoder), corpus_of("a b", "c")),
        [],
        Network.encode,
    )
    monkeypatch.setattr(
        Network, "encode", lambda self, given: asked.extend(given) or encode(self, given)
    )
    assert (everything(Encoder(small_encoder), corpus_of("c", "a b")) == first[[2, 0, 1]]).all()
    assert not asked

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as failing, pytest.raises(VarideError, match="disk has room"):
        failing.setattr(os, "fsync", full)
        Encoder(small_encoder).vectors(corpus_of("c", "d"))
    assert (everything(Encoder(small_encoder), corpus_of("e", "c"))[1] == first[2]).all()
    assert asked == [["d"], ["e"]]


@pytest.mark.parametrize("method", ["full", "crf"])
def test_a_model_never_scores_without_its_encoder(small_encoder, tmp_path, method, monkeypatch):
    (folder := tmp_path / "encoder").symlink_to(weights.locate(small_encoder))
    monkeypatch.setattr("pathlib.Path.resolve", lambda path: path)
    varide("train", ENGLISH, "-o", tmp_path / "m", "--encoder", folder, "--method", method)
    folder.unlink()
    tag = "tag", tmp_path / "m", ENGLISH, "-o", tmp_path / "out"
    assert "varide download" in varide(*tag, expect=2).err
    varide(*tag, "--encoder", small_encoder)
    gold = mwes_in(ENGLISH.read_bytes())
    assert len(mwes_in((tmp_path / "out").read_bytes()) & gold) > 0.8 * len(gold)
    monkeypatch.setattr(weights, "find_spec", lambda name: None)
    assert "needs torch and transformers" in varide(*tag, expect=2).err


def test_the_check_finds_a_missed_mwe_with_the_encoder_too(small_encoder, tmp_path):
    use = "take//VERB/0@1:VID place//NOUN/1@1"
    text = saved(tmp_path / "t.cupt", cupt("take//VERB/0 place//NOUN/1", *[use] * 9))
    varide("check", text, "--encoder", small_encoder, "-o", tmp_path / "out")
    assert places(read_tsv(tmp_path / "out"))[0] == (1, (1, 2))
    assert Encoder(small_encoder).is_ready(corpus_of(use))


def test_the_app_asks_before_downloading_and_outlives_a_failure(small_encoder, server, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    page = server.add("P", ENGLISH).start().open("review", "Ana")

    def switch_on(name):
        page.get_by_role("textbox", name="Encoder").fill(name)
        page.keyboard.press("Enter")
        page.wait_for_timeout(1000)
        page.get_by_text("Use the encoder").click()

    card_key(page)
    go_to(page, "Settings")
    switch_on("nobody/nothing")
    page.get_by_role("button", name="Download and switch on").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    switch_on(small_encoder)
    expect(page.get_by_text(f"Using {small_encoder}")).to_be_visible()
    go_to(page, "Review")
    card_key(page)
    expect(page.locator(".news")).to_contain_text("weigh their meaning")
    page.keyboard.press("a")
    expect(page.get_by_text("Nearest accepted")).to_be_visible()
    expect(page.get_by_text("Nearest rejected")).to_be_visible()
    wait_until_saved(page)
    page.get_by_role("link", name="More like this").click()
    expect(page.locator(".facts")).to_contain_text("50 to review")
