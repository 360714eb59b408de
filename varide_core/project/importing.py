"""Adding corpus files to a project: all of them, or none."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from varide_core.corpus.archives import stem_of
from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Document
from varide_core.corpus.reading import CUPT, Parsed, parse_files
from varide_core.evaluation.scores import annotated_mwes
from varide_core.features.wording import plural
from varide_core.progress import Progress, silent
from varide_core.project.categories import Category, extend, first_categories
from varide_core.project.project import CORPUS, ORIGINAL, Project, with_status
from varide_core.project.store import Store, StoredFile

_UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


@dataclass
class Incoming:
    document: Document
    contents: list[tuple[StoredFile, bytes]]
    """What to store: the corpus file, then any originals that it was made from."""

    @classmethod
    def of(
        cls, parsed: Parsed, status: str, encoding: str, made: bytes | None = None
    ) -> "Incoming":
        """Other formats are also stored converted: decisions must outlive a change of tokeniser."""
        document, (path, data) = parsed.document, parsed.files[0]
        originals = []
        if made:
            document = parse_cupt(document.name, made.decode())
        if made or parsed.format != CUPT:
            originals = [
                StoredFile.holding(ORIGINAL, Path(name).name, kept) for name, kept in parsed.files
            ]
            data, encoding = document.source.tobytes(), "utf-8"
        options = {
            "encoding": encoding,
            "status": status,
            "content": hashlib.sha256(document.source.data).hexdigest(),
            "origin": place_digest(Path(path)) if Path(path).is_absolute() else "",
        }
        return cls(
            with_status(document, status),
            [StoredFile.holding(CORPUS, document.name, data, **options), *originals],
        )

    @property
    def file(self) -> StoredFile:
        return self.contents[0][0]


def safe_name(name: str) -> str:
    """A file name that is valid on every system, and stays in its folder."""
    safe = _UNSAFE_IN_NAMES.sub("_", name).strip(" .").encode()[:150].decode(errors="ignore")
    return f"_{safe}" if not safe or _DEVICE_NAME.fullmatch(safe) else safe


def _unique_stem(name: str, taken: Collection[str]) -> str:
    stem = wanted = safe_name(stem_of(re.split(r"[/\\]", name)[-1]))
    number = 1
    while stem.casefold() in taken:
        number += 1
        stem = f"{wanted}-{number}"
    return stem


def place_digest(path: Path) -> str:
    """Recognises a file's place on disk, without telling a colleague where that is."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()


def import_files(
    path: Path,
    uploads: Sequence[tuple[str, bytes]],
    status: str = "auto",
    encoding: str = "utf-8",
    pipeline: str = "",
    progress: Progress = silent,
) -> list[str]:
    """Create or extend the project at `path`. Returns what to tell the user of each file."""
    present = Project(path).files if path.exists() else []
    contents = {file.options["content"]: file.name for file in present}
    stems = {file.options["stem"].casefold() for file in present}
    added, messages = [], []
    progress(0.0, "Reading")
    for at, parsed in enumerate(parse_files(uploads, encoding, pipeline), 1):
        progress(min(at / len(uploads), 1), f"Read {(name := parsed.document.name)}")
        new = Incoming.of(parsed, status, encoding)
        if twin := contents.get(new.file.options["content"]):
            messages.append(
                f"{new.file.name}: skipped, since the project has it already as {twin}."
                + " To take its annotation otherwise, remove or replace that file."
                * (status != "auto")
            )
            continue
        stem = new.file.options["stem"] = _unique_stem(name, stems)
        new.file.name = new.document.name = stem + Path(name).suffix

        contents[new.file.options["content"]] = new.file.name
        stems.add(stem.casefold())
        added.append(new)
        messages += [
            _summary(new.document),
            *(note.replace(name, new.file.name, 1) for note in new.document.notes),
        ]
    progress(1.0, "Saving")
    if not path.exists():
        Store.create(path)
    project = Project(path)
    met = [name for new in added for name in _categories_of(new.document)]
    own = [Category(**category) for category in project.stored.get("categories", [])]
    categories = extend(own, met) if own else first_categories(met)
    files = [content for new in added for content in new.contents]
    pipeline = pipeline or project.stored.get("pipeline", "")
    project.store.save(files, categories=[*map(asdict, categories)], pipeline=pipeline)
    for new in added:
        project.remember(new.file, new.document)
    return messages


def _categories_of(document: Document) -> list[str]:
    return [*document.corpus.categories.values, *document.suggested_categories.values]


def _summary(document: Document) -> str:
    corpus = document.corpus
    read = int(corpus.read.sum())
    summary = (
        f"{document.name}: {plural(corpus.sentence_count, 'sentence')} "
        f"({read:,} read, {corpus.sentence_count - read:,} unread), "
        f"{plural(len(annotated_mwes(corpus)), 'MWE')}"
    )
    suggested = len(document.suggested)
    return f"{summary}, {plural(suggested, 'suggestion')}." if suggested else f"{summary}."
