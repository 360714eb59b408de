import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.building import ENGLISH
from tests.commands import varide
from tests.server import card_key, wait_until_saved
from varide_core.project.importing import import_files
from varide_core.project.snapshots import Snapshots
from varide_core.tagging.workers import ONE_THREAD

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and prlimit")


@linux_only
def test_200_kills_lose_no_acknowledged_decision(tmp_path):
    command = [sys.executable, "-m", "tests.killing", tmp_path, "200"]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | ONE_THREAD)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 20


@linux_only
def test_decisions_wait_in_the_browser_while_the_disk_is_full(server):
    import resource

    page = server.add("P", ENGLISH).start().open("review", "Ana")
    card_key(page)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, -1))
    page.keyboard.press("a")
    expect(page.locator(".saved")).to_contain_text("disk has room")
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator(".news")).to_contain_text("Retraining failed; your decisions are safe")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
    wait_until_saved(page)
    assert len(server.project("P").store.steps()) == 1


def test_snapshots_keep_the_latest_few_and_one_for_each_recent_day(tmp_path):
    import_files(path := tmp_path / "p.varide", [("t.cupt", ENGLISH.read_bytes())])
    (kept := Snapshots(path)).folder.mkdir(parents=True)
    for name in (
        f"2020-01-{day:02} {hour}.00.00 UTC.varide" for day in range(1, 11) for hour in (10, 11)
    ):
        (kept.folder / name).touch()
        os.utime(kept.folder / name, (0, 0))
    for _ in range(2):
        kept.take_if_due()
    assert [snapshot.name[8:13] for snapshot in kept.listed()[1:]] == [
        "10 11",
        "10 10",
        "09 11",
        "08 11",
        "07 11",
        "06 11",
        "05 11",
    ]
    varide("export", kept.listed()[0], "-o", tmp_path / "out")
    assert (tmp_path / "out" / "t.cupt").read_bytes() == ENGLISH.read_bytes()
