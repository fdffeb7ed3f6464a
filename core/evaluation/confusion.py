"""Which class each rule gives each sample, and the counts that follow."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from ..base.progress import Progress, no_progress
from ..model.model import Model
from ..model.rules import RuleKey
from .work import blocks

Decisions = NDArray[np.int16]
Method = Literal["training", "closed_form", "refit", "k_fold"]

# The decision for a sample without which the rule does not exist.
UNDECIDED = -1


@dataclass(frozen=True, eq=False)
class Confusion:
    """`predicted[k][i]` is the class given to `model.samples[k].values[i]`, or UNDECIDED.

    The number of classes stands for a rejected sample.
    """

    predicted: tuple[Decisions, ...]

    @cached_property
    def _counts(self) -> Ints:
        return np.array(
            [np.bincount(p - UNDECIDED, minlength=len(self.predicted) + 2) for p in self.predicted]
        )

    @property
    def matrix(self) -> Ints:
        """Rows are true classes, and columns are decisions."""
        return self._counts[:, 1:-1]

    @property
    def undecided(self) -> Ints:
        """How many of each class's samples have no rule to decide them."""
        return self._counts[:, 0]

    @property
    def rejected(self) -> Ints:
        """How many of each class's samples the rule declines to decide."""
        return self._counts[:, -1]

    @property
    def total(self) -> int:
        """With the rejected samples, but not the undecided ones."""
        return int(self._counts[:, 1:].sum())

    @property
    def errors(self) -> int:
        return int(self.matrix.sum() - np.trace(self.matrix))

    @property
    def rate(self) -> float | None:
        return self.errors / self.total if self.total else None

    def risk(self, losses: Floats) -> float | None:
        """The mean of the samples' (classes, actions) losses."""
        counts = self._counts[:, 1 : 1 + losses.shape[1]]
        return float((counts * losses).sum() / self.total) if self.total else None

    def samples(self, true: int, decided: int) -> Ints:
        """One cell's samples, as indices in `model.samples[true].values`."""
        return np.flatnonzero(self.predicted[true] == decided)


@dataclass(frozen=True, eq=False)
class Confusions:
    method: Method
    rules: dict[RuleKey, Confusion]  # only the rules that are defined
    folds: int = 0  # of the k-fold method

    @staticmethod
    def of(method: Method, decisions: dict[RuleKey, list[Decisions]], folds: int = 0) -> "Confusions":
        return Confusions(method, {rule: Confusion(tuple(d)) for rule, d in decisions.items()}, folds)


def no_decisions(model: Model) -> dict[RuleKey, list[Decisions]]:
    return {rule: [np.full(n, UNDECIDED, dtype=np.int16) for n in model.counts] for rule in model.rules}


def training(model: Model, progress: Progress = no_progress) -> Confusions:
    """Each rule's decisions on the samples that it was fitted to."""
    decisions = no_decisions(model)
    for index, rows in blocks(model.counts, max((1 << 23) // model.means.size, 64), progress):
        points = model.scaling.apply(model.samples[index].values[rows])
        for rule in model.rules:
            decisions[rule][index][rows] = model.decide(rule, points)
    return Confusions.of("training", decisions)
