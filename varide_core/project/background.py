"""Work in a low-priority process of its own. A thread would slow every save several times."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from varide_core.errors import VarideError, describe_os_error
from varide_core.tagging.workers import ONE_THREAD


class Background:
    """Runs one of our modules. Each line that it prints goes to `hear`."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self.is_stopped = False

    def run(
        self,
        module: str,
        arguments: list[str],
        hear: Callable[[str], object] = id,
        threads: int = 1,
    ) -> str:
        """Why it failed, or "" if it did not."""
        try:
            process = self._process = subprocess.Popen(
                [sys.executable, "-m", module, *arguments],
                cwd=Path(__file__).parents[2],
                env=os.environ | dict.fromkeys(ONE_THREAD, str(threads)) | {"PYTHONUTF8": "1"},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except OSError as error:
            return describe_os_error(error)
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 15)
        if self.is_stopped:
            process.kill()
        last = ""
        with process:
            for line in process.stdout or ():
                hear(last := line.strip())
        if process.returncode == 1 and last:
            return last
        return "It was stopped, perhaps for lack of memory." if process.returncode else ""

    def stop(self) -> None:
        self.is_stopped = True
        if self._process:
            self._process.kill()
            self._process.wait()


def run_plainly(work: Callable[[], object]) -> None:
    """For the other side: a failure's last line is a message for the user."""
    try:
        work()
    except VarideError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(describe_os_error(error))
