"""Starting from little, every page on real data, and backups, in Chromium."""

from playwright.sync_api import expect

from tests.building import ENGLISH, blanked, cupt, mwes_in, saved
from tests.server import card_key, choose, download, give_name, go_to, upload, wait_until_saved
from varide_core.corpus.validation import ERROR, validate


def test_a_five_line_word_list_gives_unannotated_text_a_queue(server, tmp_path):
    text = cupt("we went home", "by and large it works", unmarked="_")
    page = server.add("P", ("t.cupt", text)).start().open("lexicons")
    upload(
        page,
        saved(tmp_path / "list.txt", "at all\nby and large\tAdvID\nin short\nof course\nlet go\n"),
    )
    page.get_by_role("button", name="Add lexicons").click()
    expect(page.get_by_text("list.txt: 5 entries")).to_be_visible()
    go_to(page, "Review")
    give_name(page, "Ana")
    expect(page.locator(".sources")).to_contain_text("lexicon list.txt")
    page.keyboard.press("a")
    wait_until_saved(page)
    go_to(page, "Export")
    assert mwes_in(download(page)) == {(2, (1, 2, 3), "AdvID")}


def test_pasted_text_becomes_a_valid_cupt_with_an_accepted_mwe(server, pipeline):
    page = server.start().open()
    page.get_by_role("textbox", name="Language").fill("English")
    page.get_by_role("textbox", name="paste raw text").fill("It rained. She gave up her job.")
    choose(page, "Language of raw text", pipeline)
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_text("2 sentences")).to_be_visible()
    go_to(page, "Review")
    give_name(page, "Ana")
    card_key(page)
    page.keyboard.press("a")
    wait_until_saved(page)
    go_to(page, "Export")
    assert mwes_in(data := download(page)) == {(2, (2, 3), "VPC.full")}
    assert not [problem for problem in validate("t", data) if problem.level == ERROR]


def test_the_methods_are_charted_and_compared(server):
    page = server.add("P", ENGLISH).start().open("features")
    for tab, text in (
        ("Tagger (crf)", "From one tag to the next"),
        ("All evidence", "each kind of evidence"),
    ):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(text)).to_be_visible()
        expect(page.get_by_test_id("stVegaLiteChart").locator("visible=true").first).to_be_visible()
    assert b"Other uses of the expression," in download(page, "Chart data")
    go_to(page, "Evaluate")
    page.get_by_role("button", name="Simulate reviewing").click()
    expect(page.get_by_text("MWEs found against decisions made")).to_be_visible()
    assert b"reading every sentence" in download(page, "Chart data")
    page.get_by_role("button", name="Score", exact=True).click()
    page.get_by_role("tab", name="Errors").click()
    expect(page.locator(".sentences li").first).to_be_visible()


def test_a_snapshot_is_restored_beside_the_project_and_a_download_opens_again(server, tmp_path):
    page = server.add("P", ENGLISH).start().open("review", "Ana")
    for _ in range(2):
        card_key(page)
        page.keyboard.press("a")
        wait_until_saved(page)
        page.wait_for_timeout(500)
    go_to(page, "Corpus")
    page.get_by_text("Backups and project files").click()
    copy = saved(tmp_path / "Copy.varide", download(page, "Download the whole project"))
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("This is the restored copy")).to_be_visible()
    page.reload()
    page.get_by_text("Backups and project files").click()
    page.locator("input[type=file]").last.set_input_files(copy)
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="Open the project").click()
    expect(page.get_by_text("The project was added")).to_be_visible()
    projects = [server.project(path.stem) for path in sorted(server.workspace.glob("*.varide"))]
    assert [len(project.store.steps()) for project in projects] == [2, 1, 2]
    assert len({project.id for project in projects}) == 3


def test_suggestions_asked_for_before_the_first_model_are_waited_for(server, corpora):
    text = blanked((corpora / "parseme-1.1/FA/dev.cupt").read_bytes())
    page = (
        server.add("P", ("t.cupt", text), corpora / "parseme-1.1/FA/train.cupt")
        .start()
        .open("export")
    )
    page.get_by_text("Add the model's own suggestions").click()
    expect(page.locator(".sentences li").first).to_contain_text("Added")
    assert len(mwes_in(download(page))) > 400
