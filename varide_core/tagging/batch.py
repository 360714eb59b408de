"""Tagging many files: first count over all of them, then tag each, remembering which are done."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from varide_core.corpus.archives import BY_PRODUCT, stem_of
from varide_core.errors import VarideError
from varide_core.features.association import Cooccurrence
from varide_core.files import replacing
from varide_core.packing import pack
from varide_core.progress import Progress, silent
from varide_core.tagging.shards import Shard, shards
from varide_core.tagging.work import Job, count_shard, open_job, tag_shard
from varide_core.tagging.workers import Run

_ENDINGS = (".cupt", ".conllu", ".conllup", ".parsemetsv", ".tags", ".xml", ".txt", ".gz")


def plan(inputs: list[Path], output: Path) -> dict[Path, Path]:
    """Where each input's result goes."""
    if len(inputs) == 1 and not inputs[0].is_dir() and not output.is_dir():
        return {inputs[0]: output}
    sources: dict[Path, Path] = {}
    for given in inputs:
        inside = (
            path
            for path in sorted(given.rglob("*"))
            if path.suffix.lower() in _ENDINGS
            and not BY_PRODUCT.fullmatch(path.name)
            and output.resolve() not in path.resolve().parents
        )
        for path in inside if given.is_dir() else [given]:
            if (
                given.is_dir()
                and path.suffix == ".conllu"
                and path.with_suffix(".parsemetsv").exists()
            ):
                continue  # it is read as the other file's parse
            folder = output / path.parent.relative_to(given) if given.is_dir() else output
            if (twin := sources.setdefault(folder / f"{stem_of(path.name)}.cupt", path)) != path:
                raise VarideError(f"{twin} and {path} would have the same output. Rename one.")
    if not sources:
        raise VarideError(f"{inputs[0]} has no corpus file outside the output folder.")
    return {source: target for target, source in sources.items()}


def _stamp(path: Path) -> list[object]:
    return [path.name, path.stat().st_size, path.stat().st_mtime_ns]


class _Journal:
    """The outputs that this very job has finished, a line each. One file alone needs none."""

    def __init__(self, outputs: dict[Path, Path], *options: object) -> None:
        described = json.dumps([[_stamp(path) for path in outputs], options])
        self._job, self._is_kept = hashlib.sha256(described.encode()).hexdigest(), len(outputs) > 1
        self._path, self._lines = next(iter(outputs.values())).with_name(".varide-tagged"), set()
        with suppress(OSError):
            self._lines = set(self._path.read_bytes().splitlines(keepends=True))

    def _line(self, output: Path) -> bytes:
        return f"{self._job} {json.dumps(_stamp(output))}\n".encode()

    def has(self, output: Path) -> bool:
        return output.exists() and self._line(output) in self._lines

    def add(self, output: Path) -> None:
        if self._is_kept:
            with self._path.open("ab") as journal:
                journal.write(self._line(output))


def tag_files(
    job: Job,
    outputs: dict[Path, Path],
    run: Run,
    encoding: str = "utf-8",
    pipeline: str = "",
    progress: Progress = silent,
) -> list[str]:
    """Returns what to tell the user."""

    def cut(paths: list[Path], doing: str) -> Iterator[tuple[Path, Shard]]:
        done, total = 0, sum(path.stat().st_size for path in paths) + 1
        for path in paths:
            for shard in shards(path, encoding, pipeline):
                progress(min(done / total, 1), f"{doing} {path.name}")
                done += len(shard.text)
                yield path, shard

    journal = _Journal(
        outputs, hashlib.sha256(job.model).hexdigest(), job.joint, encoding, pipeline
    )
    skipped = [path for path, output in outputs.items() if journal.has(output)]
    left = [path for path in outputs if path not in skipped]
    if left and open_job(job)[0].ranker:
        counted = run(count_shard, (shard for _, shard in cut(list(outputs), "Counting in")))
        job = replace(job, cooccurrence=pack(Cooccurrence.total(counted)))
    owners: list[Path] = []
    notes = [f"{path}: finished earlier, so skipped." for path in skipped]

    def queued() -> Iterator[Shard]:
        for path, shard in cut(left, "Tagging"):
            owners.append(path)
            notes.extend(shard.notes)
            yield shard

    for path, results in groupby(
        enumerate(run(partial(tag_shard, job), queued())), lambda item: owners[item[0]]
    ):
        with replacing(outputs[path]) as scratch, scratch.open("wb") as file:
            file.writelines(tagged for _, tagged in results)
        journal.add(outputs[path])
    return notes
