"""A folder of projects, and the ones that are open."""

import shutil
import threading
import uuid
from contextlib import suppress
from pathlib import Path

from varide_core.errors import FormatError, VarideError
from varide_core.files import replacing
from varide_core.project.cache import Cache
from varide_core.project.desk import Desk
from varide_core.project.importing import safe_name
from varide_core.project.project import SUFFIX, Project
from varide_core.project.snapshots import Snapshots
from varide_core.project.store import Store


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._projects: dict[str, Project] = {}
        self._desks: dict[tuple[str, str | None], Desk] = {}

    def names(self) -> list[str]:
        paths = self.folder.glob(f"*{SUFFIX}")
        return sorted((path.stem for path in paths if path.name[0] != "."), key=str.casefold)

    def path(self, name: str) -> Path:
        if name not in self.names():
            raise VarideError(f"There is no project named “{name}”.")
        return self.folder / f"{name}{SUFFIX}"

    def new_path(self, name: str) -> Path:
        if name != safe_name(name):
            raise VarideError('Give the project a short name, without < > : " / \\ | ? or *.')
        if name.casefold() in map(str.casefold, self.names()):
            raise VarideError(f"A project named “{name}” exists already.")
        return self.folder / f"{name}{SUFFIX}"

    def name_of(self, project_id: str, likely_name: str) -> str:
        """The project with this id, even if it was renamed."""
        for name in sorted(self.names(), key=likely_name.__ne__):
            with suppress(FormatError):
                if Store(self.path(name)).settings()["id"] == project_id:
                    return name
        raise VarideError(f"The project “{likely_name}” is no longer in this workspace.")

    def project(self, name: str) -> Project:
        """The open project, reopened if its files or settings have changed."""
        with self._lock:
            now, held = Project(self.path(name)), self._projects.get(name)
            if held is None or (held.id, held.inputs) != (now.id, now.inputs):
                self.close(name)
                now.store.check()
                held = self._projects[name] = now
            held.stored = now.stored
            return held

    def desk(self, name: str, annotator: str | None = None) -> Desk:
        """The project as this annotator may see it; with no annotator, all of it."""
        with self._lock:
            project = self.project(name)
            key = name, annotator if project.blind_files else None
            if key not in self._desks:
                self._desks[key] = Desk(project, key[1])
            desk = self._desks[key]
        desk.catch_up()
        return desk

    def close(self, name: str) -> None:
        with self._lock:
            for key in [key for key in self._desks if key[0] == name]:
                self._desks.pop(key).learner.close()
            if project := self._projects.pop(name, None):
                project.close()

    def rename(self, name: str, new_name: str) -> None:
        with self._lock:
            old, new = self.path(name), self.new_path(new_name)
            self.close(name)
            old.rename(new)
            for folder, moved in zip(_belongings(old), _belongings(new), strict=True):
                with suppress(OSError):
                    folder.rename(moved)

    def delete(self, name: str) -> None:
        with self._lock:
            path = self.path(name)
            self.close(name)
            path.unlink()
            for folder in _belongings(path):
                shutil.rmtree(folder, ignore_errors=True)

    def restore(self, name: str, snapshot: Path) -> str:
        """A snapshot becomes a project beside its original, so that no later decision is lost."""
        return self.add_copy(f"{name} as of {snapshot.stem}", snapshot.read_bytes())

    def add_copy(self, name: str, data: bytes) -> str:
        with self._lock, replacing(self.new_path(name)) as scratch:
            scratch.write_bytes(data)
            try:
                (copy := Store(scratch)).check()
                copy.steps()
            except FormatError as error:
                raise FormatError(name, None, error.cause) from None
            # Decisions that wait in a browser find their project by its id.
            copy.save(id=uuid.uuid4().hex)
        return name


def _belongings(project: Path) -> list[Path]:
    return [Cache(project).folder, Snapshots(project).folder]
