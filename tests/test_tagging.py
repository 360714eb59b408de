"""Tagging in shards: on one core, several, or a cluster."""

import subprocess
import sys

import pytest

from tests.building import ENGLISH, FRENCH, saved
from tests.commands import varide
from tests.server import free_port
from varide_core import api
from varide_core.tagging import batch, shards


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 20_000)
    (tmp_path / "in" / "deep").mkdir(parents=True)
    saved(tmp_path / "in" / "a.cupt", ENGLISH.read_bytes())
    saved(tmp_path / "in" / "deep" / "b.cupt", FRENCH.read_bytes())
    return tmp_path / "in"


def tagged(model, folder, name, *options):
    varide("tag", model, folder, "-o", folder.parent / name, *options)
    return [(folder.parent / name / file).read_bytes() for file in ("a.cupt", "deep/b.cupt")]


def test_shards_and_jobs_give_the_bytes_of_one_pass(english_model, folder, tmp_path):
    api.load(english_model).tag(api.read(ENGLISH)).write(tmp_path / "whole")
    varide("tag", english_model, ENGLISH, "-o", tmp_path / "sharded")
    assert (tmp_path / "sharded").read_bytes() == (tmp_path / "whole").read_bytes()
    assert tagged(english_model, folder, "two", "--jobs", 2) == tagged(english_model, folder, "one")


def test_an_error_in_a_late_shard_names_its_line_in_the_file(english_model, folder, tmp_path):
    lines = ENGLISH.read_bytes().rstrip().split(b"\n")
    bad = saved(tmp_path / "bad.cupt", b"\n".join(lines).rpartition(b"\t")[0])
    assert (
        f"line {len(lines)}:"
        in varide("tag", english_model, bad, "-o", tmp_path / "out", expect=2).err
    )
    assert not (tmp_path / "out").exists()


def test_a_rerun_skips_finished_files(english_model, folder, tmp_path, monkeypatch):
    whole, work = tagged(english_model, folder, "whole"), batch.tag_shard

    def interrupted(job, shard):
        if shard.name == "b.cupt" and shard.lines_before:
            raise OSError("interrupted")
        return work(job, shard)

    command = "tag", english_model, folder, "-o", tmp_path / "out"
    with monkeypatch.context() as failing:
        failing.setattr(batch, "tag_shard", interrupted)
        varide(*command, expect=2)
    assert not list((tmp_path / "out" / "deep").iterdir())
    assert varide(*command).err.count("skipped") == 1
    assert tagged(english_model, folder, "out") == whole


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(
    english_model, folder, monkeypatch
):
    from distributed import Client

    address, dask = f"tcp://127.0.0.1:{free_port()}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = [*dask, "scheduler", *local, "--port", address.rpartition(":")[2]]
    worker = [*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen(command, stderr=subprocess.DEVNULL)
        for command in (scheduler, worker, worker)
    ]
    expected, cut, sent = tagged(english_model, folder, "one"), batch.shards, []

    def killing(*given):
        for shard in cut(*given):
            sent.append(shard)
            if sum(earlier.text == shard.text for earlier in sent) == 2 and shard.name == "b.cupt":
                processes[1].kill()
            yield shard

    try:
        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, 60)
        monkeypatch.setattr(batch, "shards", killing)
        assert tagged(english_model, folder, "cluster", "--scheduler", address) == expected
        assert processes[1].wait(10)
    finally:
        for process in processes:
            process.kill()
