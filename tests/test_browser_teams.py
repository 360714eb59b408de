"""Several annotators, the consistency check and the shared server, in Chromium."""

from playwright.sync_api import expect

from tests.building import ENGLISH, cupt, mwes_in
from tests.commands import varide
from tests.server import card_key, download, go_to, wait_until_saved
from varide_core.project.steps import Change, Step


def test_five_annotators_at_once_through_retrainings(server):
    sentences = ["give//VERB@1:VPC.full up//ADP@1"] * 3 + [
        f"w{n} give//VERB up//ADP" for n in range(400)
    ]
    server.add("P", ("t.cupt", cupt(*sentences, unmarked="_"))).start()
    pages = {name: server.open("review", name) for name in ("Ana", "Ben", "Cy", "Dee", "Eli")}
    decided = []
    for turn in range(24):
        for name, page in pages.items():
            decided.append((name, card_key(page)))
            page.keyboard.press("ar"[turn % 2])
        if turn == 11:
            expect(pages["Ana"].locator(".news")).to_contain_text("Retrained")
    for page in pages.values():
        wait_until_saved(page)
        assert not page.locator(".trouble").count()
    stored = [
        (step.annotator, f"1:{change.sentence}:{','.join(map(str, change.words))}")
        for step in server.project("P").store.steps()
        for change in step.changes
    ]
    assert sorted(stored) == sorted(decided)
    assert len({key for _, key in stored}) == 120


def test_a_disagreement_is_measured_and_settled_with_one_key(server):
    server.add("P", ("t.cupt", cupt("a//VERB b c", "d//VERB e f", unmarked="_")))
    agreed = Change(1, 2, "accept", (1, 2), "VID")
    server.project("P").store.save(
        steps=[
            Step(who, (agreed, Change(1, 1, "accept", (1, 3), name)))
            for who, name in (("Ana", "VID"), ("Ben", "IRV"))
        ]
    )
    page = server.start().open("agreement", "Cy")
    expect(page.get_by_test_id("stMetric").first).to_contain_text("1.000")
    page.get_by_role("button", name="Adjudicate").click()
    expect(page.locator(".sides")).to_contain_text("B: Ben")
    page.keyboard.press("b")
    wait_until_saved(page)
    go_to(page, "Export")
    assert mwes_in(download(page)) == {(1, (1, 3), "IRV"), (2, (1, 2), "VID")}


def test_a_finding_is_fixed_with_one_key_and_a_settled_one_does_not_return(server):
    usual, missed = "take//VERB/0@1:VID place//NOUN/1@1", "take//VERB/0 place//NOUN/1"
    page = (
        server.add(
            "P", ("t.cupt", cupt(missed, missed, *[usual] * 14, "take//VERB a b c place//NOUN"))
        )
        .start()
        .open("check?kind=missed", "Ana")
    )
    expect(page.locator(".reason")).to_contain_text("annotated in 14 of its 15 other uses")
    expect(page.locator("section", has_text="not annotated").locator(".example")).to_have_count(1)
    page.keyboard.press("a")
    expect(page.locator(".reason")).to_contain_text("annotated in 15 of its 15 other uses")
    for _ in range(2):
        last = card_key(page)
        page.keyboard.press("b")
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_text("No likely error is left")).to_be_visible()
    page.keyboard.press("z")
    expect(page.locator(f"article[data-key='{last}']")).to_contain_text("Probably missed")
    page.keyboard.press("b")
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_text("No likely error is left")).to_be_visible()
    assert len(server.project("P").annotation().labels.accepted) == 15


def test_fixing_one_of_two_categories_settles_both(server):
    uses = (f"take//VERB/0@1:{name} place//NOUN/1@1" for name in ("VID", "MVC"))
    page = server.add("P", ("t.cupt", cupt(*uses))).start().open("check?kind=category", "Ana")
    expect(page.locator(".facts")).to_contain_text("2 to review")
    page.keyboard.press("a")
    page.keyboard.press("a")
    expect(page.get_by_text("No likely error is left")).to_be_visible()
    wait_until_saved(page)
    assert len(set(server.project("P").annotation().labels.accepted.values())) == 1


def test_a_shared_server_shows_text_only_to_holders_of_a_live_link(server):
    def access(*arguments):
        return varide(
            "access", *arguments, "--workspace", server.workspace, "--url", "/"
        ).out.strip("/\n")

    assert "Nobody could sign in" in varide("serve", "--workspace", server.workspace, expect=2).err
    owner_link = access("Ana", "--owner")
    assert (
        owner_link.partition("=")[2].encode()
        not in (server.workspace / "people.sqlite").read_bytes()
    )
    server.add("P", ENGLISH).start("serve", "--address", "127.0.0.1")
    owner = server.open(owner_link)
    go_to(owner, "Team")
    owner.get_by_role("textbox", name="A new annotator's name").fill("Ben")
    owner.get_by_role("button", name="Issue a link").click()
    ben = server.open(owner.locator(".notice.success").inner_text().rpartition("/")[2])
    expect(ben.get_by_text("Add files").first).to_be_visible()
    assert not ben.get_by_role("button", name="Delete").count()
    go_to(ben, "Export")
    with ben.expect_download() as started:
        ben.get_by_role("button", name="Download").first.click()
    go_to(ben, "Review")
    card_key(ben)
    ben.keyboard.press("a")
    wait_until_saved(ben)

    access("Ben", "--revoke")
    ben.keyboard.press("a")
    expect(ben.locator(".saved")).to_contain_text("no longer valid")
    for page in (ben, server.open("read?project=P"), server.open("join?key=wrong")):
        for url in (f"{server.url}/read", started.value.url):
            assert page.request.get(url).status == 401
        assert page.request.post(f"{server.url}/desk/page", data={}).status == 401
    assert [step.annotator for step in server.project("P").store.steps()] == ["Ben"]
