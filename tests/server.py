"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

from playwright.sync_api import expect

from varide_core.project.importing import import_files
from varide_core.project.project import Project

expect.set_options(timeout=60_000)


def launch_chromium(playwright):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(executable_path=next(found, None))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, workspace, browser):
        workspace.mkdir(parents=True, exist_ok=True)
        self.workspace, self.browser, self.port = workspace, browser, free_port()
        self.url, self.log = f"http://127.0.0.1:{self.port}", workspace / "server.log"
        self.log.touch()
        self.process, self.contexts = None, []
        self.page_errors, self.outside_requests = [], []

    def add(self, name, *files, **options):
        uploads = [(f.name, f.read_bytes()) if hasattr(f, "name") else f for f in files]
        import_files(self.workspace / f"{name}.varide", uploads, **options)
        return self

    def project(self, name):
        return Project(self.workspace / f"{name}.varide")

    def start(self, *command):
        arguments = [*(command or ["app"]), "--workspace", self.workspace, "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "varide_core", *arguments],
                env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
                stdout=log,
                stderr=log,
            )
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        raise AssertionError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        for context in self.contexts:
            context.close()
        if self.process:
            self.kill()

    def open(self, path="", name=None, theme="light"):
        """A page in a browser of its own; with `name`, past the question of who is annotating."""
        context = self.browser.new_context(
            viewport={"width": 1280, "height": 720}, color_scheme=theme
        )
        context.set_default_timeout(60_000)
        self.contexts.append(context)
        context.on("weberror", lambda error: self.page_errors.append(error.error.stack))
        context.on("request", self._note_request)
        page = context.new_page()
        page.goto(f"{self.url}/{path}")
        if name:
            give_name(page, name)
        return page

    def _note_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.outside_requests.append(request.url)


def give_name(page, name):
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("button", name="Start annotating").click()


def go_to(page, title):
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()
    page.evaluate("document.activeElement.blur()")


def upload(page, *files):
    page.locator("input[type=file]").first.set_input_files(files)
    expect(page.get_by_test_id("stFileChip")).to_have_count(len(files))
    expect(page.get_by_test_id("stFileChipIconSpinner")).to_have_count(0)


def card_key(page):
    return page.locator("article.card").get_attribute("data-key")


def wait_until_saved(page):
    expect(page.locator(".saved")).to_have_text("✓ All saved")


def download(page, label="Download"):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path().read_bytes()
