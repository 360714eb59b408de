"""Dataclasses as plain data: a zip of arrays and one JSON tree. Unpacking never runs code."""

import io
import json
from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

_Class = TypeVar("_Class", bound=type)
_CLASSES: dict[str, type] = {}


def storable(cls: _Class) -> _Class:
    """Let a dataclass be packed. Its name and its fields' names become part of stored files."""
    _CLASSES[cls.__name__] = cls
    return cls


def pack(value: Any, header: dict[str, Any] | None = None, compress: bool = False) -> bytes:
    arrays: dict[str, Any] = {}

    def encode(item: Any) -> Any:
        if isinstance(item, np.generic):
            return item.item()
        if isinstance(item, np.ndarray):
            arrays[name := str(len(arrays))] = item
            return {"$array": name}
        values = {field.name: getattr(item, field.name) for field in fields(item)}
        return {"$class": type(item).__name__, **values}

    for name, tree in (("tree", value), ("header", header)):
        arrays[name] = np.frombuffer(json.dumps(tree, default=encode).encode(), np.uint8)
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, **arrays)
    return buffer.getvalue()


def unpack(data: bytes, part: str = "tree") -> Any:
    """The packed value, or its header alone with `part="header"`."""
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:

        def decode(item: dict[str, Any]) -> Any:
            if "$array" in item:
                return arrays[item["$array"]]
            return _CLASSES[item.pop("$class")](**item) if "$class" in item else item

        return json.loads(arrays[part].tobytes(), object_hook=decode)
