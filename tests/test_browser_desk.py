"""Editing, reading through and reviewing by expression, in Chromium."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.building import ENGLISH, cupt, mwes_in
from tests.server import card_key, download, go_to, wait_until_saved
from varide_core.corpus.mending import STANDARD_HEADER
from varide_core.corpus.reading import read_document
from varide_core.project.steps import Change, Step


def labels_of(server, name="P"):
    return server.project(name).annotation().labels


def hard_sentences(corpora):
    """Four real sentences of each kind."""
    kinds = {
        "EN/train": lambda block, mwes: any(m.words[-1] - m.words[0] >= len(m.words) for m in mwes),
        "ES/dev": lambda block, mwes: (
            len({w for m in mwes for w in m.words}) < sum(len(m.words) for m in mwes)
        ),
        "HU/dev": lambda block, mwes: any(len(m.words) == 1 for m in mwes),
        "FR/dev": lambda block, mwes: any(
            "-" in block.rows.get(block.word_lines[w] - 1, {}).get("ID", "")
            for m in mwes
            for w in m.words
        ),
        "FA/dev": lambda block, mwes: len(mwes) > 1,
    }
    for name, wanted in kinds.items():
        document = read_document(corpora / "parseme-1.1" / f"{name}.cupt")
        blocks = map(document.block, np.arange(1, document.corpus.sentence_count))
        yield from ["\n".join(block.lines) for block in blocks if wanted(block, block.mwes())][:5]


def test_gold_annotation_can_be_entered_from_bare_words(server, corpora):
    gold = f"{STANDARD_HEADER}\n{''.join(hard_sentences(corpora))}".encode()
    bare = re.sub(rb"(?m)^([\d.-]+\t[^\t]*)\t.*", rb"\1" + rb"\t_" * 9, gold)
    page = server.add("P", ("bare.cupt", bare)).start().open("read", "Ana")
    keys = {category.name: category.key for category in server.project("P").categories()}
    expected = mwes_in(gold)
    assert len({sentence for sentence, _, _ in expected}) == 25
    for first in (1, 21):
        for sentence, words, category in sorted(m for m in expected if first <= m[0] < first + 20):
            for word in words:
                page.locator(f"[data-sentence='{sentence}'] [data-word='{word}']").click()
            page.keyboard.press(keys[category])
        page.keyboard.press("Shift+M")
    expect(page.locator("[data-sentence='25'] .sentence")).to_have_attribute("dir", "rtl")
    wait_until_saved(page)
    assert labels_of(server).read.all()
    go_to(page, "Export")
    assert mwes_in(download(page)) == expected


def test_an_edit_on_the_card_is_one_decision_and_undo_outlives_a_restart(server):
    data = cupt("take//VERB@1:VID care//NOUN@1", "take//VERB good care//NOUN of", unmarked="_")
    page = server.add("P", ("t.cupt", data)).start().open("review", "Ana")
    assert card_key(page) == "1:2:1,3"
    for key in ["ArrowRight"] * 3 + ["Space", "2", "c", *"a rare use", "Enter", "a"]:
        page.keyboard.press(key)
    wait_until_saved(page)
    noted, edit = server.project("P").store.steps()
    assert (noted.changes[0].note, len(edit.changes)) == ("a rare use", 2)
    assert labels_of(server).accepted[2, 4, 5] == "LVC.full"
    assert labels_of(server).rejected == {(2, 4)}
    server.kill()
    server.start()
    page.goto(server.url)  # back to where the work stopped
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    page.keyboard.press("z")
    assert card_key(page) == "1:2:1,3"
    assert not labels_of(server).rejected
    page.keyboard.press("y")
    wait_until_saved(page)
    assert (2, 4, 5) in labels_of(server).accepted


def test_keys_work_on_other_layouts(server):
    page = server.add("P", ENGLISH).start().open("review", "Ana")
    card_key(page)
    presses = [("é", "Digit2"), ("a", "KeyQ"), ("к", "KeyR"), ("ع", "KeyU")]
    for key, code in presses:
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Verbal idiom")
    page.keyboard.press("a")
    wait_until_saved(page)
    changes = [step.changes[0] for step in server.project("P").store.steps()]
    assert [change.verdict for change in changes] == ["accept", "reject", "unsure"]
    assert changes[0].category == "LVC.full"


def test_a_first_expression_brings_forty_more_settled_in_six_actions(server):
    data = cupt(*(f"w{n} pull the strings" for n in range(41)), unmarked="_")
    page = server.add("P", ("t.cupt", data)).start().open("read", "Ana")
    page.locator("[data-sentence='1'] [data-word='2']").click()
    page.locator("[data-sentence='1'] [data-word='4']").click()
    page.keyboard.press("1")
    expect(page.locator(".chip.suggested")).to_have_count(19)
    go_to(page, "Review")
    card_key(page)

    page.get_by_role("link", name="All uses").click()
    for sentence in (5, 6, 7):
        page.locator(f".line[data-key='1:{sentence}:2,4']").click()
    page.keyboard.press("a")
    page.keyboard.press("r")

    wait_until_saved(page)
    assert len(labels_of(server).accepted) == 38
    assert labels_of(server).rejected == {(17, 19), (21, 23), (25, 27)}
    page.get_by_role("button", name="Change category everywhere").click()
    page.get_by_role("combobox", name="New category").fill("MVC")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Apply to every").click()
    expect(page.get_by_text("✓ MVC")).to_have_count(38)
    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
    wait_until_saved(page)
    assert labels_of(server).accepted == {(1, 3): "VID"}


def test_search_hits_become_a_queue_and_the_reader_keeps_its_place(server):
    data = cupt("kicked/kick the old bucket", *["other words"] * 40, "bucket kick", unmarked="_")
    page = server.add("P", ("t.cupt", data)).start().open("review?search=kick+...+bucket", "Ana")
    assert card_key(page) == "1:1:1,4"
    expect(page.locator(".facts")).to_contain_text("1 to review")
    go_to(page, "Read")
    page.get_by_label("Go to a sentence id").fill("s42")
    page.keyboard.press("Enter")
    expect(page.locator(".here")).to_contain_text("bucket kick")
    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "1", "n", "3", "n", "Delete", "z"):
        page.keyboard.press(key)
    wait_until_saved(page)
    assert labels_of(server).accepted == {(84, 85): "LVC.cause"}
    page.goto(server.url)
    expect(page.locator(".here")).to_contain_text("bucket kick")


def test_a_note_is_kept_when_its_field_is_left_by_a_click(server):
    page = server.add("P", ENGLISH).start().open("review", "Ana")
    card_key(page)
    for key in "cfirst":
        page.keyboard.press(key)
    page.get_by_role("link", name="english.cupt, sentence").click()
    expect(page.locator(".here .note")).to_contain_text("first")
    for key in "csecond":
        page.keyboard.press(key)
    page.locator(".row:not(.here) .word").first.click()
    expect(page.locator(".note")).to_have_count(2)
    wait_until_saved(page)
    assert [step.changes[0].note for step in server.project("P").store.steps()] == [
        "first",
        "second",
    ]


def test_after_a_search_the_keys_are_the_cards_and_a_new_conflict_is_announced(server):
    server.add("P", ("t.cupt", cupt("a b", unmarked="_")))
    server.project("P").store.save(steps=[Step("Ben", (Change(1, 1, "accept", (1, 2), "VID"),))])
    page = server.start().open("review", "Ana")
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    page.get_by_role("textbox", name="Search the corpus").fill("a b")
    page.keyboard.press("Enter")
    card_key(page)
    page.keyboard.press("r")
    expect(page.locator(".message")).to_contain_text("in conflict with Ben")


def test_a_concordance_ticks_no_second_pairing_of_a_word_and_no_coincidence(server):
    data = cupt(
        "have@1:VID place@1 have",
        "have have place",
        "have a b c d place",
        "have place",
        unmarked="_",
    )
    page = (
        server.add("P", ("t.cupt", data)).start().open("expressions?expression=have+place", "Ana")
    )
    expect(page.locator(".line")).to_have_count(6)
    page.keyboard.press("a")
    wait_until_saved(page)
    assert sorted(labels_of(server).accepted) == [(0, 1), (4, 5), (12, 13)]


def test_a_card_with_no_category_asks_for_one_and_back_returns_past_the_skips(server):
    data = cupt(*(f"w{n} of course x{n} y{n} z{n}" for n in range(9)), unmarked="_")
    page = server.add("P", ("t.cupt", data)).start().open("review", "Ana")
    card_key(page)
    page.keyboard.press("s")
    second = card_key(page)
    page.get_by_role("link", name="t.cupt, sentence").click()
    expect(page.locator(".row.here")).to_be_visible()
    page.go_back()
    assert card_key(page) == second
    page.keyboard.press("a")
    expect(page.locator(".message")).to_contain_text("Choose a category first")
    page.keyboard.press("1")
    page.keyboard.press("a")
    wait_until_saved(page)
    assert list(labels_of(server).accepted.values()) == ["VID"]
