"""What a user can choose about training."""

from dataclasses import dataclass

from varide_core.errors import VarideError
from varide_core.packing import storable

METHOD_NAMES = {
    "full": "full: all the evidence",
    "nb": "nb: variants of annotated expressions",
    "crf": "crf: word-by-word tagging",
}
METHODS = tuple(METHOD_NAMES)
LEXICON_USES = ("concatenated", "per-category", "examples", "filter-before", "filter-after")


@storable
@dataclass(frozen=True)
class Settings:
    method: str = METHODS[0]
    patterns: int = 10
    """How many of the most frequent POSnorms are searched for."""
    max_gap: int = 20
    """How many other words may stand between a candidate's first and last word."""
    lexicon_use: str = LEXICON_USES[0]
    joint: bool = False
    """Whether the CRF predicts parts of speech too, from bare words."""
    grammars: bool = False
    """Whether numbers, dates and runs of capitalised words count as a lexicon."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise VarideError(f"“{self.method}” is not a method. Choose {', '.join(METHODS)}.")
