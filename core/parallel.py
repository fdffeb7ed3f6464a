"""Sharing blocks of array work between the cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

_LEAST_BLOCKS = 3  # for each thread
_BLAS_LIMIT = Lock()


def share(work: Callable[[range], T], starts: range) -> list[T]:
    """The results of `work` on interleaved shares of the blocks, one share for each thread."""
    threads = (
        min(os.cpu_count() or 1, len(starts) // _LEAST_BLOCKS) if len(starts) >= 2 * _LEAST_BLOCKS else 1
    )
    # BLAS's own threads would fight ours, and crawl on small blocks when the cores are busy. Its limit is
    # global, so a second caller in the meantime just works alone.
    if threads < 2 or not _BLAS_LIMIT.acquire(blocking=False):
        return [work(starts)]
    try:
        with _blas().limit(limits=1, user_api="blas"), ThreadPoolExecutor(threads - 1) as pool:
            others = pool.map(work, [starts[thread::threads] for thread in range(1, threads)])
            return [work(starts[::threads]), *others]
    finally:
        _BLAS_LIMIT.release()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController  # small inputs never need it

    return ThreadpoolController()
