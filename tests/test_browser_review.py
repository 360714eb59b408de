"""The review loop, in Chromium."""

import http.client
import time

from playwright.sync_api import expect

from tests.building import ENGLISH, cupt, mwes_in
from tests.server import card_key, choose, download, give_name, go_to, upload, wait_until_saved


def place(key):
    _, sentence, words = key.split(":")
    return int(sentence), tuple(map(int, words.split(",")))


def posterior(page):
    return float(page.locator("[data-score=nb]").get_attribute("data-value"))


def test_the_whole_loop(server):
    page = server.start().open()
    page.get_by_role("textbox", name="Language").fill("English")
    upload(page, ENGLISH)
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_text("150 read, 110 unread")).to_be_visible()
    go_to(page, "Review")
    give_name(page, "Ana")
    first = card_key(page)
    page.keyboard.press("r")
    page.keyboard.press("z")
    assert card_key(page) == first
    page.keyboard.press("4")
    page.keyboard.press("a")

    def card_of(expression, status="open"):
        page.goto(f"{server.url}/review?project=English&expression={expression}&status={status}")
        return card_key(page)

    watched, before = card_of("take place"), posterior(page)
    page.keyboard.press("s")
    rejected = []
    while page.locator("article.card").count():
        rejected.append(place(card_key(page)))
        page.keyboard.press("r")
    removed = place(card_of("take place", "annotated"))
    page.get_by_role("button", name="Reject").click()
    wait_until_saved(page)
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator(".news")).to_contain_text("Retrained")
    assert card_of("take place") == watched
    assert posterior(page) < before

    go_to(page, "Export")
    expect(page.get_by_text("Removed VID")).to_be_visible()
    original = mwes_in(ENGLISH.read_bytes())
    assert rejected
    assert mwes_in(download(page)) == original - {(*removed, "VID")} | {(*place(first), "IRV")}


def test_200_fast_keys_survive_a_reload_a_second_tab_and_a_killed_server(server):
    sentences = ["give//VERB@1:VPC.full up//ADP@1"] * 3 + [
        f"w{n} give//VERB up//ADP" for n in range(260)
    ]
    page = (
        server.add("Many", ("many.cupt", cupt(*sentences, unmarked="_")))
        .start()
        .open("review", "Ana")
    )
    # The card that is on screen as each key goes down, noted before the app hears of it.
    page.add_init_script(
        """addEventListener("keydown", (event) => {
          const card = document.querySelector("article.card");
          if (card) sessionStorage.shown = `${sessionStorage.shown ?? ""} ${card.dataset.key}=${event.key}`;
        }, true);"""
    )
    card_key(page)
    page.reload()

    def press(times):
        for count in range(times):
            page.wait_for_selector("article.card")
            page.keyboard.press("aru"[count % 3])
            time.sleep(0.03)

    press(60)
    page.reload()
    press(50)
    wait_until_saved(page)
    page.wait_for_timeout(500)
    second = page.context.new_page()
    second.goto(page.url)
    card_key(second)
    page.bring_to_front()
    press(5)
    server.kill()
    press(15)
    expect(page.locator(".saved")).to_contain_text("kept in this browser")
    server.start()
    page.reload()
    press(70)
    wait_until_saved(page)

    verdicts = {"a": "accept", "r": "reject", "u": "unsure"}
    shown = [entry.split("=") for entry in page.evaluate("sessionStorage.shown").split()]
    stored = [
        (c.sentence, c.words, c.verdict)
        for s in server.project("Many").store.steps()
        for c in s.changes
    ]
    assert len({key for key, _ in shown}) == 200
    assert stored == [(*place(key), verdicts[pressed]) for key, pressed in shown]


def test_corpus_text_stays_text_on_every_page(server):
    hostile = "<img\xa0src=x\xa0onerror=alert(1)>".replace("\xa0", "&#32;"), "![x](x)**b**:red[c]"
    annotated = f"{hostile[0]}//VERB@1:<b>x {hostile[1]}//NOUN@1"
    data = cupt(
        annotated,
        annotated,
        f"{hostile[0]}//VERB {hostile[1]}//NOUN",
        f"{hostile[0]}//VERB@_ {hostile[1]}//NOUN",
    )
    page = server.add("P", ("**a**.cupt", data)).start().open("review", "<i>Ana")
    expect(page.locator(".sentence.main")).to_contain_text(" ".join(hostile))
    page.keyboard.press("a")
    wait_until_saved(page)
    for title in ("Read", "Expressions", "History", "Features", "Settings", "Corpus", "Export"):
        go_to(page, title)
        page.wait_for_timeout(600)
        assert not page.get_by_test_id("stMain").locator("img, i").count()
    expect(page.locator(".sentences")).to_contain_text(" ".join(hostile))


def test_projects_are_renamed_and_deleted(server):
    page = server.add("Old", ENGLISH).start().open()

    def open_popover(label):
        # The chart and the tables load late, and would push an open popover out of view.
        expect(page.locator("svg.marks")).to_be_visible()
        expect(page.get_by_test_id("stDataFrame")).to_have_count(2)
        page.wait_for_timeout(500)
        page.get_by_role("button", name=label).click()

    open_popover("Rename")
    page.get_by_role("textbox", name="New name").fill("Änglisch 2")
    page.get_by_role("button", name="Rename project").click()
    page.wait_for_url("**project=%C3%84nglisch+2")
    assert [path.name for path in server.workspace.glob("*.varide")] == ["Änglisch 2.varide"]
    page.reload()
    open_popover("Delete")
    page.get_by_role("textbox", name="Type the project's name").fill("Änglisch 2")
    page.get_by_role("button", name="Delete project").click()
    expect(page.get_by_role("heading", name="VarIDE")).to_be_visible()
    assert not list(server.workspace.glob("*varide*"))


def test_the_view_is_in_the_address_and_back_works(server):
    page = server.add("English", ENGLISH).start().open("review", "Ana")
    card_key(page)
    choose(page, "Show", "Annotated in the file")
    expect(page.locator(".facts")).to_contain_text("Annotated in the file")
    assert "project=English" in page.url
    assert "status=annotated" in page.url
    page.go_back()
    expect(page.locator(".facts")).not_to_contain_text("Annotated in the file")
    queue = page.url
    page.get_by_role("link", name="All uses").click()
    page.get_by_role("button", name="All expressions").click()
    expect(page.get_by_role("heading", name="Expressions")).to_be_visible()
    page.go_back()
    expect(page.locator(".line").first).to_be_visible()
    page.go_back()
    card_key(page)
    assert page.url == queue


def test_other_hosts_and_origins_are_refused(server):
    server.start()

    def status(**headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", "/", headers=headers)
        return connection.getresponse().status

    assert status() == 200
    assert status(Host="other.example") == 403
    assert status(Origin="http://other.example") == 403
