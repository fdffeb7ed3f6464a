"""Products and triangular factors whose bits do not depend on the number of BLAS threads.

LAPACK's blocked routines round differently with each number of threads, and that number cannot be limited for
one caller. Wide matrices are therefore factorised a column at a time, without BLAS.
"""

from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from .arrays import Flags, Floats
from .parallel import MAX_SERIAL_PRODUCT

_MAX_LAPACK_COLUMNS, _TILE = 96, 64


@lru_cache(maxsize=16)
def below_diagonal(shape: tuple[int, int]) -> Flags:
    """Kept, since on small matrices `np.triu` takes as long as a factorisation."""
    return np.tri(*shape, -1, dtype=bool)


def joined_root(roots: list[Floats]) -> Floats:
    """An upper triangular root, with no more rows than columns, of the sum of the matrices whose roots are given."""
    rows = np.concatenate(roots) if len(roots) > 1 else roots[0]
    if rows.shape[1] <= _MAX_LAPACK_COLUMNS:
        factors = np.linalg.qr(rows, mode="raw")[0].T[: rows.shape[1]]
        return np.where(below_diagonal(factors.shape), 0.0, factors)
    # Stacked triangles are mostly zeros, so a row joins in only from its first nonzero column.
    starts = (rows != 0).argmax(axis=1)
    columns = np.array(rows[np.argsort(starts, kind="stable")].T, order="C")
    size = min(columns.shape)
    for j, end in enumerate(np.bincount(starts, minlength=size).cumsum()[:size]):  # Householder reflections
        if columns[j, j + 1 : end].any():
            rest = columns[j:, j:end]
            normal = rest[0] / np.abs(rest[0]).max()
            normal[0] += np.copysign(np.sqrt(np.square(normal).sum()), normal[0])
            rest -= np.outer(np.einsum("ij,j->i", rest, normal) * (2 / np.square(normal).sum()), normal)
    return np.triu(columns.T[:size])


def gram(rows: Floats) -> Floats:
    """rows·rowsᵀ, from tiles so small that BLAS multiplies each on one thread."""
    n_rows, length = rows.shape
    if n_rows**2 * length <= MAX_SERIAL_PRODUCT:
        return np.asarray(rows @ rows.T)
    n_tiles = -(-n_rows // _TILE)
    size = -(-n_rows // n_tiles)
    n_chunks = -(-length // (MAX_SERIAL_PRODUCT // size**2))
    padded = np.zeros((n_tiles * size, -(-length // n_chunks) * n_chunks))
    padded[:n_rows, :length] = rows
    tiles = padded.reshape(n_tiles, size, n_chunks, -1).swapaxes(1, 2)
    product = np.empty((n_tiles, size, n_tiles, size))
    for i, j in combinations_with_replacement(range(n_tiles), 2):
        product[i, :, j] = (tiles[i] @ tiles[j].swapaxes(1, 2)).sum(axis=0)
        product[j, :, i] = product[i, :, j].T
    return product.reshape(len(padded), -1)[:n_rows, :n_rows]


def cholesky_root(matrix: Floats) -> Floats:
    """The upper triangular R with RᵀR = matrix, which must be positive definite."""
    if len(matrix) <= _MAX_LAPACK_COLUMNS:
        return np.asarray(np.linalg.cholesky(matrix).T, dtype=np.float64)
    root = np.zeros_like(matrix)
    for j in range(len(matrix)):
        row = matrix[j, j:] - np.einsum("i,ij->j", root[:j, j], root[:j, j:])
        root[j, j:] = row / np.sqrt(row[0])
    return root


def triangular_inverses(roots: Floats) -> Floats:
    """Of a stack of upper triangular matrices with no zero on their diagonals."""
    if roots.shape[1] <= _MAX_LAPACK_COLUMNS:
        return np.asarray(np.linalg.inv(roots))
    return np.array([_back_substituted(root) for root in roots])


def _back_substituted(root: Floats) -> Floats:
    inverse = np.eye(len(root))
    for j in reversed(range(len(root))):
        inverse[j, j:] -= np.einsum("i,ij->j", root[j, j + 1 :], inverse[j + 1 :, j:])
        inverse[j, j:] /= root[j, j]
    return inverse
