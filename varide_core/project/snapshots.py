"""Rolling copies of a project, in a folder beside it."""

import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from varide_core.project.store import Store

EVERY_SECONDS, RECENT, DAYS = 600, 4, 7


class Snapshots:
    def __init__(self, project: Path) -> None:
        self._project, self.folder = project, project.parent / "snapshots" / project.stem

    def listed(self) -> list[Path]:
        """The newest first."""
        return sorted(self.folder.glob("2*.varide"), reverse=True)

    def take_if_due(self) -> None:
        for newest in (path.stat().st_mtime for path in self.listed()[:1]):
            if newest >= self._project.stat().st_mtime or time.time() - newest < EVERY_SECONDS:
                return
        store = Store(self._project)
        store.check()  # copies of a damaged file must not push the good ones out
        store.copy_to(self.folder / f"{datetime.now(UTC):%Y-%m-%d %H.%M.%S} UTC.varide")
        listed = self.listed()
        last_of_day = {path.name[:10]: path for path in reversed(listed)}
        for path in set(listed[RECENT:]) - set(list(last_of_day.values())[-DAYS:]):
            path.unlink()


def whole_copy(project: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Store(project).copy_to(copy := Path(folder) / project.name)
        return copy.read_bytes()
