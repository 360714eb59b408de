"""Adding corpus files to a project: all of them, or none."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from varide_core.corpus.document import Document
from varide_core.corpus.reading import parse_document
from varide_core.evaluation.scores import annotated_mwes
from varide_core.features.wording import plural
from varide_core.progress import Progress, silent
from varide_core.project.categories import Category, extend, first_categories
from varide_core.project.project import CORPUS, Project, with_status
from varide_core.project.store import Store, StoredFile

_UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


@dataclass
class Incoming:
    file: StoredFile
    data: bytes
    document: Document


def safe_name(name: str) -> str:
    """A file name that is valid on every system, and stays in its folder."""
    safe = _UNSAFE_IN_NAMES.sub("_", name).strip(" .").encode()[:150].decode(errors="ignore")
    return f"_{safe}" if not safe or _DEVICE_NAME.fullmatch(safe) else safe


def _unique_stem(name: str, taken: Collection[str]) -> str:
    stem = wanted = safe_name(Path(re.split(r"[/\\]", name)[-1]).stem)
    number = 1
    while stem.casefold() in taken:
        number += 1
        stem = f"{wanted}-{number}"
    return stem


def place_digest(path: Path) -> str:
    """Recognises a file's place on disk, without telling a colleague where that is."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()


def prepare(name: str, data: bytes, status: str = "auto", encoding: str = "utf-8") -> Incoming:
    document = with_status(parse_document(name, data, encoding), status)
    options = {"encoding": encoding, "status": status}
    options["content"] = hashlib.sha256(document.source).hexdigest()
    return Incoming(
        StoredFile(CORPUS, name, hashlib.sha256(data).hexdigest(), options), data, document
    )


def import_files(
    path: Path,
    uploads: Sequence[tuple[str, bytes]],
    status: str = "auto",
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> list[str]:
    """Create or extend the project at `path`. Returns what to tell the user of each file."""
    present = Project(path).files if path.exists() else []
    contents = {file.options["content"]: file.name for file in present}
    stems = {file.options["stem"].casefold() for file in present}
    added, messages = [], []
    for at, (name, data) in enumerate(uploads):
        progress(at / len(uploads), f"Reading {name}")
        new = prepare(Path(name).name, data, status, encoding)
        if twin := contents.get(new.file.options["content"]):
            messages.append(
                f"{new.file.name}: skipped, since the project has it already as {twin}."
            )
            continue
        stem = new.file.options["stem"] = _unique_stem(name, stems)
        new.file.name = new.document.name = stem + Path(name).suffix
        new.file.options["origin"] = place_digest(Path(name)) if Path(name).is_absolute() else ""
        contents[new.file.options["content"]] = new.file.name
        stems.add(stem.casefold())
        added.append(new)
        messages += [_summary(new.document), *new.document.notes]
    progress(1.0, "Saving")
    if not path.exists():
        Store.create(path)
    project = Project(path)
    met = [name for new in added for name in _categories_of(new.document)]
    own = [Category(**category) for category in project.stored.get("categories", [])]
    categories = extend(own, met) if own else first_categories(met)
    files = [(new.file, new.data) for new in added]
    project.store.save(files, categories=[asdict(category) for category in categories])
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
