"""Measuring time and memory. Times are stated in P: what `conllu` takes to read the same files."""

import re
import subprocess
import sys
import time
from itertools import cycle

import conllu
import numpy as np

from benchmarks.data import CORPORA


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def unit(*paths):
    def read():
        for path in paths:
            with path.open(encoding="utf-8") as file:
                for _ in conllu.parse_incr(file):
                    pass

    return seconds(read)


# A child's peak starts at its parent's size, so a small process stands between.
_WATCHER = """import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss)"""


def run_python(*arguments):
    """The seconds that it takes, and its peak memory in MB."""
    command = [sys.executable, "-I", "-S", "-c", _WATCHER, sys.executable, *map(str, arguments)]
    started = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True)
    taken, (status, peak) = time.perf_counter() - started, map(int, result.stdout.split())
    assert status == 0 or (status == 1 and "validate" in arguments), result.stderr
    return taken, peak // (2**20 if sys.platform == "darwin" else 2**10)


def run(*arguments):
    return run_python("-m", "varide_core", *arguments)


def slow_end(times):
    """The 95th percentile, in milliseconds."""
    return round(1000 * np.percentile(times, 95))


def write_corpus(path, words, unread_from=1.0):
    """The PARSEME 1.1 files joined, and repeated as needed. Past `unread_from`, not annotated."""
    files = sorted(CORPORA.glob("parseme-1.1/*/*.cupt"))
    blocks = [block for file in files for block in file.read_text("utf-8").split("\n\n")]
    written = 0
    with path.open("w", encoding="utf-8") as out:
        out.write(blocks[0].partition("\n")[0] + "\n")
        for number, block in enumerate(cycle(blocks)):
            if written >= words:
                return path
            if size := len(re.findall(r"(?m)^\d+\t", block)):
                block = re.sub(r"(?m)^# (global.columns|source_sent_id).*\n", "", block.strip("\n"))
                block = re.sub(r"(?m)^(\d(?:[^\t]*\t){6})-\t", r"\1_\t", block)  # conllu refuses it
                if written >= unread_from * words:
                    block = re.sub(r"(?m)^(\d.*\t)[^\t\n]+$", r"\1_", block)
                out.write(f"# source_sent_id = . . {number}\n{block}\n\n")
                written += size
    return path
