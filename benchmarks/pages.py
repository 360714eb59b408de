"""What an annotator waits for, in Chromium: `python -m benchmarks.pages [WORDS]...`.

Without sizes: the English corpus, one expression with 2,000 uses, and 100,000 and 1,000,000 words,
of which half are unread. With `--encoder NAME`, keys are pressed while that encoder runs.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.data import parseme_files, table
from benchmarks.timing import seconds, slow_end, unit, write_corpus
from tests.building import blanked, cupt, saved
from tests.server import Server, card_key, go_to, launch_chromium, wait_until_saved
from varide_core.project.trainer import retrain

# From a key going down until the frame that shows its effect.
WATCH_KEYS = """() => { window.waits = [];
  const watch = (event) => requestAnimationFrame(() =>
    setTimeout(() => waits.push((performance.now() - event.timeStamp) / 1000)));
  window.onKey = watch; }"""
LISTEN = "addEventListener('keydown', (event) => window.onKey?.(event), true)"
READY = {
    "Corpus": "text=Backups and project files",
    "Lexicons": "text=Lexicon files",
    "Review": "article.card",
    "Read": ".page .row",
    "Expressions": "text=Open an expression",
    "History": "text=Revert or restore",
    "Check": ".desk .card .reason, .desk .card.empty p",
    "Agreement": "text=Agreement needs two",
    "Team": "text=Merge a colleague",
    "Features": "text=Examples of",
    "Evaluate": "text=Simulate reviewing",
    "Export": ".sentences li",
    "Settings": "text=Start from another model",
}


def shown_after(link, ready):
    """From a click on the link until the frame that has `ready`: a selector, or "text=…"."""
    return link.evaluate(
        """(link, ready) => new Promise((done) => {
          const started = performance.now();
          const observer = new MutationObserver(() => {
            const isThere = ready.startsWith("text=")
              ? document.body.textContent.includes(ready.slice(5)) : document.querySelector(ready);
            if (!isThere) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done((performance.now() - started) / 1000)));
          });
          observer.observe(document.body, { childList: true, subtree: true, characterData: true });
          link.click();
        })""",
        ready,
    )


def key_waits(page, keys, pause=0.15):
    page.evaluate(WATCH_KEYS)
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(1000 * pause)
    return slow_end(page.evaluate("waits"))


def queue_wait(page):
    """From a decision until the queue that takes it into account has arrived."""
    wait_until_saved(page)
    page.wait_for_timeout(500)
    started = time.perf_counter()
    with page.expect_response(
        lambda answer: answer.url.endswith("/cards") and "view" in answer.json()
    ):
        page.keyboard.press("a")
    return time.perf_counter() - started


def measure(server, files, encoder):
    p = unit(*files)
    retrain(server.add("P", *files).project("P"))
    page = server.start().open("history", "Ana")
    expect(page.get_by_text("No decision")).to_be_visible()
    page.add_init_script(LISTEN)
    server.kill()
    server.project("P").store.save(encoder=encoder)
    server.start()
    reopening = seconds(lambda: (page.goto(f"{server.url}/review"), card_key(page)))
    yield "Reopening, to the first card (P)", f"{reopening / p:.2f}"
    yield (
        "A decision, until the queue reflects it (P)",
        f"{max(queue_wait(page) for _ in range(5)) / p:.2f}",
    )
    if not encoder:
        page.get_by_role("button", name=re.compile("Retrain|Learning")).dispatch_event("click")
    yield "Key to next card, while it learns (ms)", key_waits(page, "ar" * 30)
    yield "An edit on the card (ms)", key_waits(page, ["ArrowRight", "Space", "2"] * 7, 0.05)
    expression = page.locator("article.card h3 bdi").inner_text()
    page.keyboard.press("Escape")
    waits = []
    for visit in range(5):
        if visit:
            go_to(page, "Review")
        card_key(page)
        waits.append(shown_after(page.get_by_role("link", name="All uses"), ".line"))
        page.wait_for_timeout(700)
    yield (
        "Concordance: first visit, later ones (ms)",
        f"{slow_end(waits[:1])}, {slow_end(waits[1:])}",
    )
    yield "Ticking a row there (ms)", key_waits(page, ["ArrowDown", "Space"] * 10, 0.05)
    go_to(page, "Review")
    card_key(page)
    box, waits = page.get_by_role("textbox", name="Search the corpus"), []
    for query in ("the", "of ... the", expression.replace(" ", " ... "), "in the", "a"):
        page.wait_for_timeout(600)
        box.fill(query)
        with page.expect_response(
            lambda answer, query=query: (
                answer.url.endswith("/cards")
                and answer.request.post_data_json["filters"]["search"] == query
            )
        ):
            started = time.perf_counter()
            box.press("Enter")
        waits.append(time.perf_counter() - started)
    yield "Search (ms)", slow_end(waits)
    visits = {title: [] for title in READY}
    for _ in range(4):
        for title, ready in READY.items():
            link = page.get_by_test_id("stSidebar").get_by_role("link", name=title)
            visits[title].append(shown_after(link, ready))
            page.wait_for_timeout(600)
    for title, (first, *later) in visits.items():
        yield (
            f"{title} page: first visit, later ones (ms)",
            f"{slow_end([first])}, {slow_end(later)}",
        )
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        yield (
            "The server's peak (MB)",
            int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) // 1024,
        )


def corpora(folder, sizes):
    if not sizes:
        (training,), test = parseme_files("EN")
        yield "English", [training, saved(folder / "test.cupt", blanked(test.read_bytes()))]
        uses = [
            f"w{n} take//VERB/0{'@1:VID' * (n % 2)} place//NOUN/2{'@1' * (n % 2)}"
            for n in range(40)
        ]
        rest = (f"w{n}@_ take//VERB/0 place//NOUN/2 in the town of the king" for n in range(2000))
        yield "2,000 uses", [saved(folder / "uses.cupt", cupt(*uses, *rest))]
    for size in sizes or (100_000, 1_000_000):
        yield f"{size:,} words", [write_corpus(folder / "text.cupt", size, unread_from=0.5)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", type=int)
    parser.add_argument("--encoder", default="")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for title, files in corpora(Path(name), given.sizes):
            server = Server(Path(name) / title, browser)
            try:
                table([title, "95th percentile"], measure(server, files, given.encoder))
            finally:
                server.close()
