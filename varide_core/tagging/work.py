"""What is done to one shard, wherever that runs."""

from dataclasses import dataclass
from functools import lru_cache

from varide_core.corpus.cupt import parse_cupt
from varide_core.corpus.document import Document
from varide_core.corpus.writer import annotate, mark_suggestions, with_column
from varide_core.errors import FormatError
from varide_core.features.association import Cooccurrence, Counts
from varide_core.models.model import Model
from varide_core.models.model_file import parse_model
from varide_core.packing import unpack
from varide_core.tagging.shards import Shard


@dataclass(frozen=True)
class Job:
    """Plain bytes, so that workers need no shared disk."""

    model_name: str
    model: bytes
    joint: bool = False
    encoder: str = ""
    cooccurrence: bytes = b""
    """Of all the shards together."""


@lru_cache(maxsize=1)
def open_job(job: Job) -> tuple[Model, Counts | None]:
    model = parse_model(job.model_name, job.model).find_encoder(job.encoder)
    if job.joint and not model.settings.joint:
        raise FormatError(
            job.model_name, None, "it predicts no POS. Train it with --method crf --joint."
        )
    return model, model.ranker.counts(
        unpack(job.cooccurrence)
    ) if model.ranker and job.cooccurrence else None


def tag_document(
    model: Model, document: Document, counts: Counts | None = None, joint: bool = False
) -> bytes:
    mwes = model.suggest(document.corpus, counts).mwes()
    if joint and model.tagger:
        reading = model.probe.read(document.corpus) if model.probe else None
        tags = model.tagger.parts_of_speech(
            document.corpus, model.tagger.find(document.corpus, reading)[1]
        )
        document = parse_cupt(
            document.name, with_column(document, model.tagger.scheme.pos_column, tags).decode()
        )
    return mark_suggestions(annotate(document, mwes, read=True), True)


def count_shard(shard: Shard) -> Cooccurrence:
    return Cooccurrence.of(shard.parse().corpus)


def tag_shard(job: Job, shard: Shard) -> bytes:
    model, counts = open_job(job)
    tagged = tag_document(model, shard.parse(), counts, job.joint)
    # Only a file's first shard keeps the header and the comment that were put above it.
    return mark_suggestions(tagged, False).partition(b"\n")[2] if shard.lines_before else tagged
