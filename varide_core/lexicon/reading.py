"""Opening a user's lexicon, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from varide_core.corpus.archives import is_workbook, unpack_all
from varide_core.corpus.decoding import decode
from varide_core.corpus.reading import read_bytes
from varide_core.errors import FormatError
from varide_core.lexicon.dictionaries import FORMATS, LineFormat
from varide_core.lexicon.lexicon import LIST, Entry, Lexicon
from varide_core.lexicon.sheets import excel_rows, sheet_entries, text_rows

_WORDNET_INDEX = re.compile(r"index\.(noun|verb|adj|adv)$", re.I)


def _line_entries(
    name: str, lines: list[str], form: LineFormat, problems: list[str]
) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip() and (entry := form.parse(line)):
                yield entry
        except ValueError as error:
            problems.append(str(FormatError(name, number, f"{error}.")))


def _entries(
    name: str, data: bytes, encoding: str, problems: list[str]
) -> tuple[str, Iterator[Entry]]:
    if is_workbook(data):
        return LIST, sheet_entries(name, excel_rows(name, data), problems)
    text = decode(name, data, encoding)
    lines = text.split("\n")
    sample = [line[:2000] for line in lines[:: len(lines) // 200 + 1] if line.strip()]
    # Four columns are Lefff's only if most entries are single words.
    is_sheet = 2 * sum("\t" in line and " " in line.split("\t")[0] for line in sample) >= len(
        sample
    )
    for form in FORMATS:
        fitting = sum(bool(re.match(form.signature, line)) for line in sample)
        if 2 * fitting > len(sample) and (form.kind == LIST or not is_sheet):
            return form.kind, _line_entries(name, lines, form, problems)
    return LIST, sheet_entries(name, text_rows(name, text), problems)


def parse_lexicon(
    name: str, files: Sequence[tuple[str, bytes]], encoding: str = "utf-8"
) -> Lexicon:
    """One lexicon from one file, or from the files of a WordNet folder."""
    unpacked = unpack_all(files)
    wordnet = [file for file in unpacked if _WORDNET_INDEX.search(file[0])]
    problems: list[str] = []
    parts = [_entries(part, data, encoding, problems) for part, data in wordnet or unpacked]
    lexicon = Lexicon.of(name, parts[0][0], chain.from_iterable(entries for _, entries in parts))
    if not len(lexicon):
        raise FormatError(name, None, f"it has no entry. {' '.join(problems[:1])}".strip())
    lexicon.problems = problems
    return lexicon


def read_lexicon(path: Path, encoding: str = "utf-8") -> Lexicon:
    paths = (
        [file for file in sorted(path.iterdir()) if _WORDNET_INDEX.search(file.name)]
        if path.is_dir()
        else [path]
    )
    if not paths:
        raise FormatError(
            path.name,
            None,
            "a folder must be WordNet's, with index.noun and the like. Name a file.",
        )
    return parse_lexicon(path.name, [(file.name, read_bytes(file)) for file in paths], encoding)


def is_wordnet_part(name: str) -> bool:
    return bool(
        re.fullmatch(r"(index|data)\.(noun|verb|adj|adv)|(noun|verb|adj|adv)\.exc", name, re.I)
    )
