"""How long work says where it is."""

from collections.abc import Callable

Progress = Callable[[float, str], object]
"""Called with the share done, from 0 to 1, and what is being done now."""


def silent(done: float, doing: str) -> None:
    pass
