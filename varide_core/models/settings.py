"""What a user can choose about training."""

from dataclasses import dataclass

from varide_core.packing import storable

METHODS = ("nb",)


@storable
@dataclass(frozen=True)
class Settings:
    method: str = "nb"
    patterns: int = 10
    """How many of the most frequent POSnorms are searched for."""
    max_gap: int = 20
    """How many other words may stand between a candidate's first and last word."""
