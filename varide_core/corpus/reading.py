"""Opening users' corpus files, whatever their format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from varide_core.corpus.archives import File, is_workbook, unpack_all
from varide_core.corpus.corpus import Corpus
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.decoding import check_size, decode
from varide_core.corpus.document import Document
from varide_core.corpus.formats import parsemetsv, tag_files
from varide_core.corpus.mending import first_row
from varide_core.errors import FormatError
from varide_core.files import SQLITE_MARK, with_parses

CUPT, FOLIA, TAGS, PARSEMETSV, RAW = "cupt", "folia", "tags", "parsemetsv", "raw"


@dataclass
class Parsed:
    document: Document
    files: list[File]
    """What it was read from, out of any archive."""
    format: str


def recognise(name: str, text: str) -> str:
    """By content, since editors change a file's ending. Only raw text needs its `.txt`."""
    row, opening = first_row(text), text[:5000].lower()
    if "global.columns" in opening:
        return CUPT
    if opening.lstrip().startswith("<") and (
        "<folia" in opening or not name.lower().endswith(".txt")
    ):
        return FOLIA
    if parsemetsv.FIRST_ROW.match(row):
        return PARSEMETSV
    if tag_files.FIRST_ROW.match(row) and row.rstrip("\t").count("\t") < 9:
        return TAGS
    return RAW if name.lower().endswith(".txt") and row.count("\t") < 5 else CUPT


def _as_cupt(name: str, text: str, kind: str, pipeline: str, parse: Document | None) -> str:
    if kind == FOLIA:
        from varide_core.corpus.formats import folia

        return folia.convert(name, text)
    if kind == RAW:
        from varide_core.corpus.formats import raw_text

        return raw_text.convert(name, text, pipeline)
    if kind == PARSEMETSV:
        return parsemetsv.convert(name, text, parse)
    return tag_files.convert(name, text) if kind == TAGS else text


def parse_files(
    files: Sequence[File], encoding: str = "utf-8", pipeline: str = ""
) -> Iterator[Parsed]:
    """A parsemetsv file and the CoNLL-U of the same name make one document."""
    unpacked = unpack_all(files)
    tsv = {_stem(name) for name, _ in unpacked if name.lower().endswith(".parsemetsv")}
    parses = {
        _stem(file[0]): file
        for file in unpacked
        if file[0].lower().endswith(".conllu") and _stem(file[0]) in tsv
    }
    for path, data in (file for file in unpacked if file not in parses.values()):
        name = PurePath(path).name
        if data.startswith(SQLITE_MARK):
            raise FormatError(name, None, "this is a project, not a text. Export its files first.")
        if is_workbook(data):
            raise FormatError(name, None, "this is a workbook. Save it as tab-separated text.")
        text = decode(name, data, encoding)
        kind = recognise(name, text)
        twin = parses.get(_stem(path)) if path.lower().endswith(".parsemetsv") else None
        parse = parse_document(*twin, encoding) if twin else None
        document = parse_cupt(name, _as_cupt(name, text, kind, pipeline, parse))
        if parse:
            document.notes.append(f"{name}: lemmas, tags and trees come from {parse.name}.")
        elif kind == RAW and (document.corpus.head < 0).all():
            document.notes.append(
                f"{name} was only cut into words. Without a spaCy pipeline there are no lemmas and "
                "no parse, so inflected variants and new expressions will mostly be missed."
            )
        yield Parsed(document, [(path, data), *filter(None, [twin])], kind)


def _stem(name: str) -> str:
    return str(PurePath(name).with_suffix("")).lower()


def _only(name: str, documents: list[Document]) -> Document:
    if len(documents) > 1:
        raise FormatError(name, None, f"it holds {len(documents)} files, where one is expected.")
    return documents[0]


def parse_document(name: str, data: bytes, encoding: str = "utf-8", pipeline: str = "") -> Document:
    return _only(
        name, [parsed.document for parsed in parse_files([(name, data)], encoding, pipeline)]
    )


def read_bytes(path: Path) -> bytes:
    check_size(path.name, path.stat().st_size)
    return path.read_bytes()


def read_files(paths: Iterable[Path]) -> list[File]:
    return [(str(path), read_bytes(path)) for path in with_parses(paths)]


def read_documents(
    paths: Iterable[Path], encoding: str = "utf-8", pipeline: str = ""
) -> list[Document]:
    return [parsed.document for parsed in parse_files(read_files(paths), encoding, pipeline)]


def read_document(path: Path, encoding: str = "utf-8", pipeline: str = "") -> Document:
    return _only(path.name, read_documents([path], encoding, pipeline))


def read_corpus(paths: Iterable[Path], encoding: str = "utf-8") -> Corpus:
    return Corpus.concatenate([document.corpus for document in read_documents(paths, encoding)])
