"""Every command, and the Python API, at 100,000 and 1,000,000 words: `python -m benchmarks.commands`.

With `--huge`, `tag` also runs on 10,000,000 words.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.data import parseme_files, table
from benchmarks.timing import run, run_python, unit, write_corpus
from varide_core.project.project import Project
from varide_core.project.steps import Change, Step

SIZES = (100_000, 1_000_000)
COMMANDS = """import PROJECT TEXT
export PROJECT -o FOLDER
train TEXT -o NB --method nb
train TEXT -o FULL
tag NB TEXT -o OUT
tag FULL TEXT -o OUT
tag FULL TEXT -o OUT --jobs 2
evaluate --gold TEXT --pred OUT --train TEXT
agreement TEXT OUT
candidates FULL TEXT -o TABLE
check TEXT -o TABLE
validate TEXT
convert TEXT -o OUT
simulate --gold TEXT --decisions 10 -o TABLE
--help""".splitlines()
PYTHON = "api.read(TEXT)", "api.load(FULL).tag(api.read(TEXT))"


def decide(path, count=1000):
    project = Project(path)
    sentences = np.flatnonzero(project.shelf.corpus.lengths > 2)[:count].tolist()
    project.store.save(
        steps=[Step("A", (Change(1, at + 1, "accept", (1, 3), "VID"),)) for at in sentences]
    )


def measure(folder, words):
    names = {name: folder / name for name in ("FOLDER", "NB", "FULL", "OUT", "TABLE")}
    names |= {
        "TEXT": write_corpus(folder / "text.cupt", words),
        "PROJECT": folder / f"{words}.varide",
    }
    p = unit(names["TEXT"])
    yield "P, in seconds", f"{p:.2f}", ""
    for command in COMMANDS:
        if command.startswith("export"):
            decide(names["PROJECT"])
        seconds, memory = run(*(names.get(word, word) for word in command.split()))
        yield f"`{command}`", f"{seconds / p:.2f}", memory
    for call in PYTHON:
        given = "; ".join(f"{name} = {str(path)!r}" for name, path in names.items())
        seconds, memory = run_python("-c", f"from varide_core import api; {given}; {call}")
        yield f"`{call}`", f"{seconds / p:.2f}", memory


def english(folder):
    (training,), test = parseme_files("EN")
    p, model = np.median([unit(training, test) for _ in range(3)]), folder / "english"
    both = run("train", training, "-o", model)[0] + run("tag", model, test, "-o", folder / "OUT")[0]
    yield "`train`, then `tag`", f"{both / p:.1f}"
    yield "`check`", f"{run('check', training, test, '-o', folder / 'OUT')[0] / p:.1f}"


def growth(folder):
    small, large = (
        run("tag", folder / "FULL", write_corpus(folder / "text.cupt", words), "-o", folder / "OUT")
        for words in (SIZES[-1], 10 * SIZES[-1])
    )
    yield "`tag`", f"{large[0] / small[0]:.1f}", f"{large[1] / small[1]:.2f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        table(["PARSEME English", "P"], english(Path(name)))
        for size in SIZES:
            table([f"{size:,} words", "P", "Peak MB"], measure(Path(name), size))
        if "--huge" in sys.argv:
            table(["Ten times the words", "Times as long", "Times the memory"], growth(Path(name)))
