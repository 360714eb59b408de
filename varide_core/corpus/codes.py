"""The codes of the MWE column: `1:VID` on an MWE's first word, `1` on its others."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from varide_core import limits
from varide_core.corpus.categories import standard_spelling
from varide_core.corpus.spans import Words

# Sequoia writes `1/2` for the second half of a contraction; the whole word then counts.
_CODE = re.compile(r"([0-9]{1,9})(?:/[0-9]+)?(?: *: *(\S+))?")


@dataclass(frozen=True)
class Mwe:
    words: Words
    category: str
    number: int | None = None
    """Its number in the file, which `# metadata` comments refer to."""


@lru_cache(maxsize=4096)
def _split(cell: str) -> list[re.Match[str] | None]:
    return [_CODE.fullmatch(code.strip()) for code in cell.split(";")]


def parse_codes(cells: Iterable[tuple[int, str]], report: Callable[[int, str], None]) -> list[Mwe]:
    """One sentence's MWEs by number, from (word, cell) pairs. Faults go to `report`."""
    words: dict[int, list[int]] = {}
    categories: dict[int, str] = {}
    for word, cell in cells:
        if cell.strip() in ("*", "_"):
            continue
        for code in _split(cell):
            if code is None:
                report(word, f"“{cell}” is not an MWE code. Write *, _, 1:VID, 1 or 1;2:VID.")
                continue
            number, category = int(code[1]), code[2] and standard_spelling(code[2])
            if word not in words.setdefault(number, [])[-1:]:
                words[number].append(word)
            if category and categories.setdefault(number, category) != category:
                report(word, f"MWE {number} has two categories. Keep one, on its first word.")
    for number, members in words.items():
        if number not in categories:
            report(members[0], f"MWE {number} has no category. Write one, as in {number}:VID.")
        if len(members) > limits.MWE_WORDS:
            report(members[0], f"MWE {number} has more than {limits.MWE_WORDS} words.")
    return [Mwe(tuple(words[number]), categories[number], number) for number in sorted(categories)]


def format_codes(mwes: Iterable[Mwe]) -> dict[int, str]:
    """The cell of each word that is in one of these numbered MWEs."""
    codes: dict[int, list[str]] = {}
    for mwe in mwes:
        for word in mwe.words:
            first = word == mwe.words[0]
            codes.setdefault(word, []).append(f"{mwe.number}{f':{mwe.category}' if first else ''}")
    return {word: ";".join(cell) for word, cell in codes.items()}


def respell(cell: str) -> str:
    """The cell with known categories in their standard letter case."""
    return re.sub(r"(?<=:)[A-Za-z.]+(?![^; ])", lambda name: standard_spelling(name[0]), cell)
