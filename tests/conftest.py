import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.building import ENGLISH
from tests.commands import varide
from tests.server import Server
from varide_core.encoder.vectors import open_encoder
from varide_core.encoder.weights import find_weights

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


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
            unavailable("needs Chromium: install it, or run “playwright install chromium”")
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


@pytest.fixture(scope="session")
def english_model(tmp_path_factory):
    """Trained on the English sample by the default method."""
    path = tmp_path_factory.mktemp("model") / "english.model"
    varide("train", ENGLISH, "-o", path)
    return path


@pytest.fixture(scope="session")
def pipeline():
    if not find_spec("en_core_web_sm"):
        unavailable("needs spaCy's English pipeline: python -m spacy download en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture
def small_encoder(tmp_path, monkeypatch):
    name = "sentence-transformers/all-MiniLM-L6-v2"
    if not find_spec("transformers") or find_weights(name) is None:
        unavailable(f"needs “python3 run.py encoder”, then “python3 run.py download {name}”")
    monkeypatch.setenv("VARIDE_CACHE", str(tmp_path / "cache"))
    open_encoder.cache_clear()
    return name
