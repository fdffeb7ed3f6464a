"""Single precision decides most points twice as fast; a bound on its error finds those that need double precision."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Ints
from ..base.parallel import map_blocks, serial_product

_ROUNDING = 2.0**-24
_BLOCK_CELLS = 1 << 19
_MAX_CLASSES = 255
_WIDEST_GAIN = 1e15  # beyond it, offsets could leave single precision's range
# Where even a typical point's costs are this uncertain, too few would be settled for it to pay.
_USEFUL_DOUBT = 0.3


@dataclass(frozen=True, eq=False)
class SinglePrecision:
    """A class's cost is ‖its rows of (matrix·(x − centre) + shifts)‖² plus its constant."""

    centre: Floats
    matrix: NDArray[np.float32]
    shifts: NDArray[np.float32]
    constants: NDArray[np.float32]
    # A class is ruled out where its cost exceeds the least cost · (1 + relative) + absolute.
    relative: float
    absolute: float

    @staticmethod
    def of(means: Floats, whiteners: Floats, constants: Floats) -> SinglePrecision | None:
        classes, n_features = means.shape
        centre, gain = means.mean(axis=0), np.abs(whiteners).max(axis=(0, 2))
        if classes > _MAX_CLASSES or not 1 / _WIDEST_GAIN < gain.min() <= gain.max() < _WIDEST_GAIN:
            return None
        matrices, shifts = whiteners.transpose(0, 2, 1), ((centre - means)[:, None] @ whiteners)[:, 0]
        # With u = (x − centre)·gain and M = matrix/gain, a whitened offset z errs by at most
        # γ·‖|M|·|u| + |shift|‖, and ‖u‖ ≤ (‖z‖ + ‖shift‖)/σ_min(M). So it errs by γ·κ·(‖z‖ + 2‖shift‖), and
        # its square by less than 4γ·κ·(‖z‖² + ‖shift‖²). Two costs are compared, and the sums are rounded too.
        smallest = np.linalg.svd(matrices / gain, compute_uv=False)[:, -1]
        kappa = float(
            (np.linalg.norm(np.abs(matrices / gain), 2, axis=(1, 2)) / np.maximum(smallest, 1e-30)).max()
        )
        relative = (8 * kappa + 3) * (n_features + 3) * _ROUNDING
        absolute = relative * float(np.square(shifts).sum(axis=1).max()) + 1e-30
        if not relative * n_features + absolute < _USEFUL_DOUBT * max(np.square(shifts).sum(axis=1).max(), 1):
            return None
        columns = (matrices.reshape(-1, n_features), shifts.reshape(-1, 1), constants[:, None])
        matrix, shift, constant = (column.astype(np.float32) for column in columns)
        return SinglePrecision(centre, matrix, shift, constant, relative, absolute)

    def decide(self, points: Floats, labels: NDArray[Any], decisions: NDArray[Any]) -> Ints:
        """Fill in the decisions, and return the rows at which they are in doubt."""
        step = min(max(_BLOCK_CELLS // len(self.matrix), 256), len(points))
        centres = self.centre[None].repeat(step, axis=0)  # whole rows subtract quicker than a broadcast one
        indices = np.arange(len(self.constants), dtype=np.uint8)[:, None]
        doubtful = np.empty(len(points), dtype=bool)
        product = np.matmul if step == len(points) else serial_product  # one block starts no threads of ours

        def run(rows: slice) -> None:
            block = points[rows]
            with np.errstate(all="ignore"):  # whatever overflows is left in doubt
                offsets = np.subtract(block, centres[: len(block)], out=np.empty(block.shape, np.float32))
                near = self._near_best(product(self.matrix, offsets.T)).view(np.uint8)
            np.not_equal(near.sum(axis=0, dtype=np.uint8), 1, out=doubtful[rows])
            labels.take((near * indices).max(axis=0), out=decisions[rows], mode="clip")

        map_blocks(run, len(points), step)
        return np.flatnonzero(doubtful)

    def _near_best(self, whitened: NDArray[np.float32]) -> Flags:
        whitened += self.shifts
        by_class = whitened.reshape(len(self.constants), len(self.centre), -1)
        costs = np.einsum("kdn,kdn->kn", by_class, by_class)
        costs += self.constants
        limit = costs.min(axis=0)
        limit *= 1 + self.relative
        limit += self.absolute
        return np.asarray(costs <= limit)
