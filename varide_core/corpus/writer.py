"""Writing `.cupt`: only the MWE column changes, and only in the sentences that changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from varide_core.corpus.codes import Mwe, format_codes
from varide_core.corpus.column import Column
from varide_core.corpus.document import SUGGESTIONS_COMMENT, Block, Document, find_headers
from varide_core.corpus.mending import HEADER, MWE_COLUMN
from varide_core.corpus.metadata import METADATA
from varide_core.errors import FormatError

_MWE_ID = re.compile(r'("mweid" *: *"?)([0-9]+)')


def rewrite_block(block: Block, mwes: Iterable[Mwe], read: bool | None = None) -> str:
    """The block with these MWEs; those that it had already carry their `number`.

    Outside the MWEs, `read=True` writes `*`, `False` writes `_`, and `None` keeps what is there.
    """
    listed, before = list(mwes), block.mwes()
    numbered, numbers = _renumber(listed, before)
    codes = format_codes(numbered)
    cells = {block.word_lines[word]: cell for word, cell in codes.items()}
    was_read = all(block.rows[at][MWE_COLUMN].strip() != "_" for at in block.word_lines)
    outside = "*" if read or (read is None and was_read) else "_"
    lines = list(block.lines)
    for at, row in block.rows.items():
        keeps = read is None and row[MWE_COLUMN].strip() in ("*", "_")
        cell = cells.get(at, row[MWE_COLUMN] if keeps else outside)
        if _parts(cell) != _parts(row[MWE_COLUMN]):
            lines[at] = "\t".join({**row, MWE_COLUMN: cell}.values())
    followed = (_follow_numbers(line, numbers) for line in lines)
    return "\n".join(line for line in followed if line is not None)


def _parts(cell: str) -> set[str]:
    """What a cell says, however its codes are ordered and spaced."""
    return {re.sub(r"^(\d+)/\d+", r"\1", code.strip()) for code in cell.split(";")}


def _renumber(mwes: list[Mwe], before: list[Mwe]) -> tuple[list[Mwe], dict[int, int | None]]:
    """Old MWEs keep their order and close the holes of removed ones; new MWEs follow."""
    kept = sorted((mwe for mwe in mwes if mwe.number is not None), key=lambda m: m.number or 0)
    numbers: dict[int, int | None] = {mwe.number or 0: None for mwe in before}
    for place, mwe in enumerate(kept, 1):
        numbers[mwe.number or 0] = place if len(kept) < len(before) else mwe.number
    numbered = [replace(mwe, number=numbers[mwe.number or 0]) for mwe in kept]
    start = max((mwe.number or 0 for mwe in numbered), default=0) + 1
    added = sorted((mwe for mwe in mwes if mwe.number is None), key=lambda mwe: mwe.words)
    return numbered + [replace(mwe, number=n) for n, mwe in enumerate(added, start)], numbers


def _follow_numbers(line: str, numbers: Mapping[int, int | None]) -> str | None:
    """A `# metadata` line about an MWE follows its number, and goes when it goes."""
    about = METADATA.match(line) and _MWE_ID.search(line)
    if not about or int(about[2]) not in numbers:
        return line
    number = numbers[int(about[2])]
    return None if number is None else f"{line[: about.start(2)]}{number}{line[about.end(2) :]}"


def omit_block(block: Block) -> str:
    """What must stay of an omitted sentence: a header that the next ones rely on."""
    return "".join(f"{line}\n" for line in block.lines if re.match(HEADER, line, re.I))


def splice(document: Document, blocks: Mapping[int, str]) -> bytes:
    """The document's bytes, with new text for the sentences in `blocks`."""
    source, done = document.source.data, 0
    pieces: list[bytes | memoryview] = []
    for sentence in sorted(blocks):
        pieces += [source[done : document.starts[sentence]], blocks[sentence].encode()]
        done = document.starts[sentence + 1]
    return b"".join([*pieces, source[done:]])


def annotate(document: Document, mwes: Iterable[Mwe] | None, read: bool) -> bytes:
    """The document, read or not, with these MWEs (by corpus index) in place of its own, if given."""
    if mwes is None:
        return fill(document.source.tobytes(), read)
    corpus = document.corpus
    by_sentence: dict[int, list[Mwe]] = {
        sentence: [] for sentence in corpus.sentence[corpus.mwes.first].tolist()
    }
    for mwe in mwes:
        sentence = int(corpus.sentence[mwe.words[0]])
        start = int(corpus.offsets[sentence])
        local = Mwe(tuple(word - start for word in mwe.words), mwe.category)
        by_sentence.setdefault(sentence, []).append(local)
    blocks = {
        sentence: rewrite_block(document.block(sentence), local, read)
        for sentence, local in by_sentence.items()
    }
    return fill(splice(document, blocks), read)


def fill(data: bytes, read: bool) -> bytes:
    """Say of every word outside an MWE that it was read, or that it was not."""
    old, new = (b"_", b"*") if read else (b"*", b"_")
    headers = find_headers(data)
    pieces = [data[: headers[0][0]]]
    ends = [*(start for start, _ in headers[1:]), len(data)]
    for (start, columns), end in zip(headers, ends, strict=True):
        place, piece = columns.index(MWE_COLUMN), data[start:end]
        if place == len(columns) - 1:  # the usual case, and twenty times as fast
            piece = re.sub(rb"\t%b *(?=\n|\Z)" % re.escape(old), b"\t" + new, piece)
        else:
            cell = rb"(?m)^(?!#)((?:[^\t\n]*\t){%d})%b *(?=\t)" % (place, re.escape(old))
            piece = re.sub(cell, rb"\1" + new, piece)
        pieces.append(piece)
    return b"".join(pieces)


def mark_suggestions(data: bytes, marked: bool) -> bytes:
    """Add or remove the comment, under the header, that says the MWEs are a model's."""
    comment = f"{SUGGESTIONS_COMMENT}\n".encode()
    data = data.replace(comment, b"")
    header = re.search(HEADER.encode() + b"\n", data, re.I)
    return data[: header.end()] + comment + data[header.end() :] if marked and header else data


def with_column(document: Document, name: str, values: Column) -> bytes:
    """The document with new values in one column, one for each word."""
    blocks, cells = {}, iter(values.tolist())
    for sentence in range(document.corpus.sentence_count):
        block = document.block(sentence)
        if name not in block.columns:
            raise FormatError(document.name, None, f"it has no {name} column to write to.")
        for at in block.word_lines:
            block.lines[at] = "\t".join({**block.rows[at], name: next(cells)}.values())
        blocks[sentence] = "\n".join(block.lines)
    return splice(document, blocks)
