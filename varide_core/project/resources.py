"""A project's lexicons, seed model and encoder."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from zipfile import ZipFile, ZipInfo

from varide_core.corpus.archives import File
from varide_core.encoder.vectors import Encoder
from varide_core.errors import VarideError
from varide_core.lexicon.lexicon import Lexicon
from varide_core.lexicon.reading import is_wordnet_part, parse_lexicon
from varide_core.models.model import Resources
from varide_core.models.model_file import parse_model
from varide_core.project.cache import fingerprint
from varide_core.project.project import REMOVED, Project
from varide_core.project.store import StoredFile

LEXICON, SEED = "lexicon", "seed"


def add_lexicons(project: Project, uploads: Sequence[File], encoding: str) -> list[Lexicon]:
    """Each file is one lexicon, but WordNet's files make one together. A namesake is replaced."""
    if not uploads:
        raise VarideError("Choose at least one file.")
    files = {name: data for name, data in uploads if not is_wordnet_part(name)}
    if len(files) < len(uploads):
        with ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, data in uploads:
                if is_wordnet_part(name):
                    archive.writestr(ZipInfo(name), data)
        files["WordNet"] = buffer.getvalue()
    lexicons = [parse_lexicon(name, [(name, data)], encoding) for name, data in files.items()]
    old = [(replace(f, role=REMOVED), None) for f in project.with_role(LEXICON) if f.name in files]
    new = [
        StoredFile.holding(LEXICON, name, data, encoding=encoding) for name, data in files.items()
    ]
    project.store.save([*old, *new])
    for (file, _), lexicon in zip(new, lexicons, strict=True):
        _remember(project, file, lexicon)
    return lexicons


def _remember(project: Project, file: StoredFile, lexicon: Lexicon) -> None:
    with suppress(OSError):  # without the cache, training is only slower
        project.cache.put(f"file-{file.id}", fingerprint(file.digest), replace(lexicon, texts=[]))


def lexicon_of(project: Project, file: StoredFile) -> Lexicon:
    lexicon = project.cache.get(f"file-{file.id}", fingerprint(file.digest))
    if lexicon is None:
        lexicon = parse_lexicon(
            file.name, [(file.name, project.store.content(file))], file.options["encoding"]
        )
        _remember(project, file, lexicon)
    return lexicon


def set_seed(project: Project, name: str, data: bytes) -> None:
    parse_model(name, data).find_encoder()
    old = [(replace(file, role=REMOVED), None) for file in project.with_role(SEED)]
    project.store.save([*old, StoredFile.holding(SEED, name, data)])


def remove(project: Project, file: StoredFile) -> None:
    project.store.save([(replace(file, role=REMOVED), None)])


def resources(project: Project) -> Resources:
    seeds = (
        parse_model(file.name, project.store.content(file)) for file in project.with_role(SEED)
    )
    return Resources(
        [lexicon_of(project, file) for file in project.with_role(LEXICON)],
        next(seeds, None),
        ready_encoder(project),
    )


def ready_encoder(project: Project) -> Encoder | None:
    """Training never waits for vectors. If they cannot be had, the encoding's own run says why."""
    with suppress(VarideError):
        if project.encoder and (encoder := Encoder(project.encoder)).is_ready(project.shelf.corpus):
            return encoder
    return None
