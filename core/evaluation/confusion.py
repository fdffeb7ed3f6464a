"""Which class each rule gives each sample, and the counts that follow."""

import math
from collections.abc import Sequence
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
Method = Literal["training", "closed_form", "refit", "k_fold", "test"]

# The decision for a sample without which the rule does not exist.
UNDECIDED = -1
_Z = 1.959963984540054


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

    @property
    def sensitivities(self) -> Floats:
        """The share of each class's samples that get it; NaN for a class without any."""
        with np.errstate(invalid="ignore"):
            return np.asarray(self.matrix.diagonal() / self._counts[:, 1:].sum(axis=1))

    @property
    def specificities(self) -> Floats:
        """For each class, the share of the other classes' samples that do not get it."""
        others = self.total - self._counts[:, 1:].sum(axis=1)
        with np.errstate(invalid="ignore"):
            return np.asarray(1 - (self.matrix.sum(axis=0) - self.matrix.diagonal()) / others)

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95 % interval for the rate. It holds for samples that are independent of the fit."""
        if not self.total:
            return None
        middle, whole = self.errors + _Z**2 / 2, self.total + _Z**2
        half = _Z * math.sqrt(self.errors * (1 - self.errors / self.total) + _Z**2 / 4)
        return (middle - half) / whole if self.errors else 0.0, min((middle + half) / whole, 1.0)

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
    def of(method: Method, decisions: dict[RuleKey, list[Decisions]], folds: int = 0) -> Confusions:
        return Confusions(method, {rule: Confusion(tuple(d)) for rule, d in decisions.items()}, folds)


def no_decisions(model: Model, counts: Sequence[int] | None = None) -> dict[RuleKey, list[Decisions]]:
    return {
        rule: [np.full(n, UNDECIDED, dtype=np.int16) for n in counts or model.counts] for rule in model.rules
    }


def training(model: Model, progress: Progress = no_progress) -> Confusions:
    """Each rule's decisions on the samples that it was fitted to."""
    return decided(model, [sample.values for sample in model.samples], "training", progress)


def decided(
    model: Model, groups: Sequence[Floats], method: Method, progress: Progress = no_progress
) -> Confusions:
    """Each rule's decisions on some points of each class."""
    counts = [len(points) for points in groups]
    decisions = no_decisions(model, counts)
    for index, rows in blocks(counts, max((1 << 23) // model.means.size, 64), progress):
        for rule in model.rules:
            decisions[rule][index][rows] = model.choose(groups[index][rows], rule)
    return Confusions.of(method, decisions)
