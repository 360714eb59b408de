"""Where shards are worked on."""

import multiprocessing
import os
import pickle
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from varide_core.errors import VarideError

Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Like `map`: lazy, and in order."""
# Parallel workers, or one beside an annotator, must not each take every core.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _run(
    executor: Executor, ahead: int, work: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    waiting: deque[Future[Any]] = deque()
    for item in items:
        waiting.append(executor.submit(work, item))
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@lru_cache(maxsize=1)
def _loaded(path: Path) -> Callable[[Any], Any]:
    return pickle.loads(path.read_bytes())


def _apply(path: Path, item: Any) -> Any:
    return _loaded(path)(item)


def _run_locally(
    pool: Executor, ahead: int, work: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """The work holds a whole model, so each worker reads it once instead of with every item."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "work").write_bytes(pickle.dumps(work))
        yield from _run(pool, ahead, partial(_apply, path), items)


@contextmanager
def workers(jobs: int, scheduler: str = "") -> Iterator[Run]:
    if scheduler:
        with _cluster(scheduler) as run:
            yield run
    elif jobs > 1:
        os.environ.update(ONE_THREAD)
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
            try:
                yield partial(_run_locally, pool, 2 * jobs)
            except BrokenExecutor:
                raise VarideError(
                    "A worker was stopped, perhaps for lack of memory. Run again, with fewer --jobs."
                ) from None
    else:
        yield map


@contextmanager
def _cluster(address: str) -> Iterator[Run]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise VarideError("--scheduler needs Dask: pip install 'varide[cluster]'") from None
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError):
        raise VarideError(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            yield partial(
                _run, client.get_executor(pure=False), 2 * max(sum(client.nthreads().values()), 1)
            )
        except KilledWorker:
            raise VarideError(
                "A shard keeps stopping its workers, perhaps for lack of memory."
            ) from None
