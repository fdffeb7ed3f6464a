"""Which samples are drawn. Every row is fitted, however many are drawn."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..base.arrays import Ints

MAX_DRAWN = 2000


def drawn_rows(counts: Sequence[int]) -> list[Ints]:
    """The rows drawn of each class: all of them, or a seeded sample with equal room for each class."""
    room, quota = MAX_DRAWN, MAX_DRAWN
    for smaller, count in enumerate(sorted(counts)):
        quota = room // (len(counts) - smaller)
        if count > quota:
            break
        room -= count
    return [
        _chosen(count, min(count, quota)) if sum(counts) > MAX_DRAWN else np.arange(count) for count in counts
    ]


@lru_cache(maxsize=128)
def _chosen(count: int, size: int) -> Ints:
    return np.sort(np.random.default_rng(0).choice(count, size, replace=False))
