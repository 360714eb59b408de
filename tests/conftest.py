import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("VARIDE_CORPORA")
    if not folder:
        pytest.skip("needs the public corpora: set VARIDE_CORPORA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    from tests.server import launch_chromium

    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium: install it, or run “playwright install chromium”")
        yield chromium


@pytest.fixture
def server(tmp_path, browser):
    """Not started yet, so that a test can fill its workspace first."""
    running = Server(tmp_path / "workspace", browser)
    yield running
    running.close()
    assert not running.page_errors
    assert not running.outside_requests
    assert "Traceback" not in running.log.read_text(encoding="utf-8")
