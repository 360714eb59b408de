"""The model file: data only, so that it is safe to open one from a colleague."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

from varide_core.errors import FormatError
from varide_core.models.model import Model
from varide_core.packing import pack, unpack

FORMAT_VERSION = 1
UNPACKING_ERRORS = (BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError, OSError)


def dump_model(model: Model) -> bytes:
    return pack(model, {"format": "varide model", "version": FORMAT_VERSION}, compress=True)


def parse_model(name: str, data: bytes) -> Model:
    try:
        if unpack(data, "header")["version"] > FORMAT_VERSION:
            raise FormatError(name, None, "a newer VarIDE wrote this model. Upgrade to use it.")
        if isinstance(model := unpack(data), Model):
            return model
    except (*UNPACKING_ERRORS, RuntimeError):
        pass
    raise FormatError(name, None, "this is not a VarIDE model, or it is damaged. Train it again.")


def load_model(path: Path) -> Model:
    return parse_model(path.name, path.read_bytes())
