"""STREUSLE's and DiMSUM's files: nine columns, with an MWE tag in the fifth."""

import re
import unicodedata
from itertools import pairwise

from varide_core.corpus.formats.drafts import Draft, numbered_rows, to_cupt
from varide_core.corpus.tags import TAGS, grammar, to_mwes
from varide_core.errors import FormatError

FIRST_ROW = re.compile(r"1\t([^\t]*\t){3}[OB](-[^\t]*)?\t0?(\t[^\t]*){0,3}\t*$")
_STRENGTHS = str.maketrans("ĪīĨĩ", "IiWw")


def convert(name: str, text: str) -> str:
    return to_cupt(name, (_sentence(name, rows) for rows in numbered_rows(name, text)))


def _sentence(name: str, rows: list[tuple[int, list[str]]]) -> Draft:
    tags = []
    for line, cells in rows:
        tag = (
            unicodedata.normalize("NFC", "".join(cells[4:5]))
            .partition("-")[0]
            .translate(_STRENGTHS)
        )
        if len(tag) != 1 or tag not in TAGS:
            raise FormatError(name, line, "the fifth column has no MWE tag (O, B, I, o, b, i).")
        tags.append(tag)
    _, follows, ends = grammar(one_word=True)
    codes = [0, *map(TAGS.index, tags)]
    for (line, _), (before, code) in zip(rows, pairwise(codes), strict=True):
        if not follows[before, code] or (line == rows[-1][0] and not ends[code]):
            raise FormatError(name, line, "this MWE tag does not fit with the ones around it.")
    words = [{"FORM": cells[1], "LEMMA": cells[2], "XPOS": cells[3]} for _, cells in rows]
    return Draft(words, to_mwes(tags), "".join(rows[0][1][8:9]), line=rows[0][0])
