"""Working through blocks of an array on all cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints

_MIN_BLOCKS_PER_THREAD = 3
MAX_SERIAL_PRODUCT = 1 << 18  # multiplications; OpenBLAS threads a larger product


def map_blocks[T](work: Callable[[slice], T], n_rows: int, step: int) -> list[T]:
    """`work` on each block of `step` rows, in order. The blocks do not depend on the number of threads."""
    if 0 < n_rows <= step:
        return [work(slice(0, step))]
    blocks = [slice(start, start + step) for start in range(0, n_rows, step)]
    n_threads = (
        1
        if len(blocks) < 2 * _MIN_BLOCKS_PER_THREAD
        else min(os.process_cpu_count() or 1, len(blocks) // _MIN_BLOCKS_PER_THREAD)
    )
    ends = [len(blocks) * thread // n_threads for thread in range(n_threads + 1)]

    def run(thread: int) -> list[T]:
        return [work(block) for block in blocks[ends[thread] : ends[thread + 1]]]

    if n_threads == 1:
        return run(0)
    with ThreadPoolExecutor(n_threads - 1) as pool:
        others = pool.map(run, range(1, n_threads))
        return [*run(0), *(result for part in others for result in part)]


def joined_blocks(work: Callable[[slice], Ints], n_rows: int, step: int) -> Ints:
    """The same, for work that gives an index for each row."""
    parts = map_blocks(work, n_rows, step)
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, np.intp), *parts])


def serial_product(matrices: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
    """matrices @ columns, in pieces so small that BLAS starts no threads to compete with ours."""
    shape, n_columns = matrices.shape, columns.shape[-1]
    step = MAX_SERIAL_PRODUCT // (shape[-2] * shape[-1]) // 8 * 8
    if not 0 < step < n_columns:
        return np.asarray(matrices @ columns)
    product, whole = np.empty((*shape[:-1], n_columns), columns.dtype), n_columns // step * step

    def pieces(array: NDArray[Any]) -> NDArray[Any]:
        return array[..., :whole].reshape(*array.shape[:-1], -1, step).swapaxes(-2, -3)

    np.matmul(matrices[..., None, :, :], pieces(columns), out=pieces(product))
    np.matmul(matrices, columns[..., whole:], out=product[..., whole:])
    return product
