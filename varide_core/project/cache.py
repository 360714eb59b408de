"""What can be rebuilt from a project: parsed files and trained models, in a folder beside it."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from varide_core.files import write_whole
from varide_core.models.model_file import UNPACKING_ERRORS
from varide_core.packing import pack, unpack


@cache
def _code_version() -> list[int]:
    """Another version of the code may parse or train otherwise."""
    return [path.stat().st_size for path in sorted(Path(__file__).parents[1].glob("*/*.py"))]


def fingerprint(*inputs: Any) -> str:
    return hashlib.sha256(json.dumps([_code_version(), inputs]).encode()).hexdigest()


class Cache:
    def __init__(self, project: Path) -> None:
        self.folder = project.with_name(f".{project.name}.cache")

    def get(self, name: str, inputs: str) -> Any:
        """What was put under this name for these inputs, or None."""
        with suppress(*UNPACKING_ERRORS):
            data = (self.folder / name).read_bytes()
            if unpack(data, "header") == {"inputs": inputs}:
                return unpack(data)
        return None

    def put(self, name: str, inputs: str, value: Any) -> None:
        write_whole(self.folder / name, pack(value, {"inputs": inputs}))
