"""Killing a process at random moments of its work on a project."""

import os
import random
import signal
import time
from contextlib import suppress
from itertools import count

from tests.building import ENGLISH, joined
from tests.commands import varide
from varide_core.project.importing import import_files
from varide_core.project.project import Project
from varide_core.project.snapshots import Snapshots
from varide_core.project.steps import Change, Step
from varide_core.project.trainer import last_learned, retrain

TEXT = joined(ENGLISH, 40)


def _work(folder, turn, acknowledge):
    path = folder / "p.varide"
    for number in count():
        uid = f"{turn}.{number}"
        if turn % 4 == 0:
            import_files(path, [("more.cupt", f"1\tw{uid}\t_\t_\n".encode())])
        elif turn % 4 == 1:
            retrain(Project(path))
            Snapshots(path).take_if_due()
        elif turn % 4 == 2:
            varide("export", path, "-o", folder / "out")
        Project(path).store.save(steps=[Step("Ana", (Change(1, 1, "note", note=uid),), uid=uid)])
        os.write(acknowledge, f"{uid} ".encode())


def kill_repeatedly(folder, kills):
    """How many decisions were acknowledged. Fails if one is lost, or a file is not whole."""
    import_files(path := folder / "p.varide", [("t.cupt", TEXT)])
    retrain(Project(path))  # also imports what the children need
    moments, acknowledged = random.Random(0), set()
    for turn in range(kills):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                _work(folder, turn, writing)
            finally:
                os._exit(1)
        os.close(writing)
        time.sleep(moments.uniform(0, 0.4 if turn % 4 == 1 else 0.08))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        with os.fdopen(reading) as told:
            acknowledged |= set(told.read().split())
        project = Project(path)
        project.store.check()
        assert acknowledged <= set(project.annotation().steps)
        last_learned(project, None)
        with suppress(FileNotFoundError):
            assert (folder / "out" / "t.cupt").read_bytes() == TEXT
    return len(acknowledged)


if __name__ == "__main__":
    import sys
    from pathlib import Path

    print(kill_repeatedly(Path(sys.argv[1]), int(sys.argv[2])))
