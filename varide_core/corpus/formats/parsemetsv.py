"""PARSEME 1.0's four columns: number, form, `nsp` if no space follows, MWE codes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from varide_core.corpus.codes import parse_codes
from varide_core.corpus.column import normalise
from varide_core.corpus.document import Document
from varide_core.corpus.formats.drafts import Draft, comments_of, numbered_rows, to_cupt
from varide_core.errors import FormatError

FIRST_ROW = re.compile(r"1(-\d+)? *\t[^\t]+\t *(_|nsp)? *(\t[^\t]*){0,2}\t*$", re.I)


def convert(name: str, text: str, parse: Document | None) -> str:
    drafts = [_sentence(name, rows) for rows in numbered_rows(name, text)]
    # Here `_` means "no MWE", so a file with no code at all is one that nobody has annotated.
    read = any(draft.mwes for draft in drafts)
    drafts = [replace(draft, read=read) for draft in drafts]
    return to_cupt(name, _with_parse(name, drafts, parse) if parse else drafts)


def _sentence(name: str, rows: list[tuple[int, list[str]]]) -> Draft:
    words, codes, lines = [], [], []
    for line, cells in rows:
        number, form, space, code = [*cells, "", "", ""][:4]
        if not form or space.lower() not in ("", "_", "nsp") or len(cells) > 5:
            raise FormatError(
                name, line, "a parsemetsv row is a number, a word, nsp or _, and an MWE code or _."
            )
        words.append(
            {"ID": number, "FORM": form, "MISC": "SpaceAfter=No" * (space.lower() == "nsp")}
        )
        if number.isdecimal():
            codes.append(code or "_")
            lines.append(line)
        elif code.strip("_*"):
            raise FormatError(name, line, "an MWE code on a multiword token. Move it to the words.")

    def report(word: int, cause: str) -> None:
        raise FormatError(name, lines[word], cause)

    return Draft(words, parse_codes(enumerate(codes), report), line=rows[0][0])


def _with_parse(name: str, drafts: list[Draft], parse: Document) -> Iterator[Draft]:
    if len(drafts) != parse.corpus.sentence_count:
        raise FormatError(
            name,
            None,
            f"it has {len(drafts)} sentences, and {parse.name} has {parse.corpus.sentence_count}.",
        )
    for at, draft in enumerate(drafts):
        block = parse.block(at)
        ours = [row for row in draft.rows if row["ID"].isdecimal()]
        theirs = [block.rows[line] for line in block.word_lines]
        if [normalise(row["FORM"]) for row in ours] != [normalise(row["FORM"]) for row in theirs]:
            raise FormatError(
                name, draft.line, f"sentence {at + 1} has other words in {parse.name}."
            )
        for own, row in zip(ours, theirs, strict=True):
            if own["MISC"] and "SpaceAfter" not in (misc := row.get("MISC", "_")):
                row["MISC"] = own["MISC"] if misc == "_" else f"{misc}|{own['MISC']}"
        yield replace(draft, rows=list(block.rows.values()), comments=comments_of(block))
