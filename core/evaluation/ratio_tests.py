"""Thresholds on a pair's likelihood ratio: Neyman and Pearson's, the minimax one, and the loss that gives each."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..base.arrays import LARGEST_VALUE, Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress
from ..model.losses import as_loss, loss_matrix
from ..model.model import Model
from ..model.settings import Loss
from .bounds import pair_model
from .integration import model_error
from .roc import Roc

_MAX_LOG_RATIO = 200.0
_DRAGGED_DIGITS = 4
_PRIORS = np.linspace(0, 1, 201)


@dataclass(frozen=True)
class RatioTest:
    """It calls a point `second` where p(x|second)/p(x|first) exceeds the ratio."""

    first: int
    second: int
    log_ratio: float
    false_alarm: float
    hit: float

    @property
    def ratio(self) -> float:
        return math.exp(self.log_ratio)


@dataclass(frozen=True, eq=False)
class Minimax:
    """For the two classes alone, without rejecting."""

    priors: tuple[float, float]  # at which the least risk is greatest
    risk: float  # the test's, whatever the true priors are
    test: RatioTest

    @property
    def prior(self) -> float:
        return self.priors[0]


def neyman_pearson(
    model: Model, first: int, second: int, false_alarm: float, progress: Progress = no_progress
) -> RatioTest:
    """The test with the most hits on the second class, at this rate of false alarms on the first.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`.
    first, second
        Indices in `model.classes`.
    false_alarm
        The share of the first class that may be called the second, such as 0.05.
    progress
        Called at each step of the search.
    """
    if not 0 < false_alarm < 1:
        raise LabError(tr("A false-alarm rate lies between 0 and 1, such as 0.05 or 5%."))
    test = _solved(model, first, second, lambda test: test.false_alarm - false_alarm, progress)
    if abs(test.false_alarm - false_alarm) > 1e-3:
        raise LabError(
            tr("No threshold gives that rate: the two classes are the same, or lie too far apart.")
        )
    return test


def minimax(model: Model, first: int, second: int, progress: Progress = no_progress) -> Minimax:
    """The test of two classes whose risk does not depend on their priors.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`. Without a loss matrix, the risk is the error.
    first, second
        Indices in `model.classes`.
    progress
        Called at each step of the search.
    """
    pair_model(model, first, second)  # refuses what is no pair
    weights = _mistakes(model, first, second)
    if min(weights) <= 0:
        raise LabError(tr("Minimax needs each mistake to cost more than the right decision."))

    def gap(test: RatioTest) -> float:
        own, other = class_risks(model, first, second, test.false_alarm, test.hit).tolist()
        return float(own - other)

    test = _solved(model, first, second, gap, progress)
    priors = _shares(test.log_ratio + math.log(weights[1]) - math.log(weights[0]))
    risks = class_risks(model, first, second, test.false_alarm, test.hit)
    return Minimax(priors, float(risks @ priors), test)


def class_risks(
    model: Model, first: int, second: int, false_alarms: Floats | float, hits: Floats | float
) -> Floats:
    """(2, ...): a test's expected loss on each of the two classes."""
    called = np.array([false_alarms, hits]).T
    keeping, calling = (model.losses[[first, second], action] for action in (first, second))
    return np.asarray((keeping * (1 - called) + calling * called).T)


def least_risks(model: Model, curve: Roc) -> tuple[Floats, Floats]:
    """Priors of the first class, and the least risk at each."""
    risks = class_risks(model, curve.first, curve.second, curve.false_alarms, curve.hits)
    return _PRIORS, (np.column_stack([_PRIORS, 1 - _PRIORS]) @ risks).min(axis=1)


def tangent(model: Model, curve: Roc) -> tuple[float, float]:
    """The present rule's risk if the first class's prior were in truth 0, and if it were 1."""
    point = curve.points[model.rule_or_fallback("risk")]
    own, other = class_risks(model, curve.first, curve.second, point.false_alarm, point.hit).tolist()
    return other, own


def loss_for_ratio(
    model: Model, first: int, second: int, log_ratio: float, digits: int = _DRAGGED_DIGITS
) -> Loss:
    """The model's loss matrix, with the loss of missing `second` set so that the pair's threshold is this one."""
    matrix, priors = loss_matrix(model.settings.loss, len(model.names)), model.priors[[first, second]]
    if not priors.all():
        raise LabError(tr("A class with prior 0 never wins, so it has no threshold to move."))
    weight = _mistakes(model, first, second)[0]
    if weight <= 0:
        weight, matrix[first, second] = 1.0, matrix[first, first] + 1
    log_loss = math.log(weight) + float(np.log(priors) @ (1, -1)) - log_ratio
    extra = math.exp(min(max(log_loss, -_MAX_LOG_RATIO), _MAX_LOG_RATIO))
    matrix[second, first] = min(matrix[second, second] + float(f"{extra:.{digits}g}"), LARGEST_VALUE)
    return as_loss(matrix)


def losses_for_border(
    model: Model, actions: tuple[int, int], point: Floats
) -> tuple[Loss | None, float | None]:
    """A loss matrix and a cost of rejecting that put the border between two actions through the point."""
    first, second = sorted(actions)
    if second == len(model.names):
        return model.settings.loss, float(f"{model.risks(point)[0, first]:.{_DRAGGED_DIGITS}g}")
    logs = model.with_priors("equal").log_scores(point)[0]
    return loss_for_ratio(model, first, second, logs[second] - logs[first]), model.settings.reject


def priors_for_pair(model: Model, first: int, second: int, shares: tuple[float, float]) -> tuple[float, ...]:
    """Priors in which the pair share theirs like this, and the other classes keep theirs."""
    priors = model.priors.copy()
    priors[[first, second]] = (priors[first] + priors[second]) * np.array(shares)
    return tuple(priors.tolist())


def _mistakes(model: Model, first: int, second: int) -> tuple[float, float]:
    """What a false alarm and a miss cost beyond the right decision."""
    losses = model.losses
    return losses[first, second] - losses[first, first], losses[second, first] - losses[second, second]


def _solved(
    model: Model, first: int, second: int, excess: Callable[[RatioTest], float], progress: Progress
) -> RatioTest:
    """The test at which a quantity that falls with the threshold is zero, or else the nearest to it."""
    from scipy.optimize import brentq  # slow to load

    pair, order = pair_model(model, first, second).with_losses(None), 1 if first < second else -1

    @cache
    def test(log_ratio: float) -> RatioTest:
        progress(0.5)
        priors = _shares(log_ratio)[::order]
        false_alarm, miss = model_error(pair.with_priors(priors)).by_class[::order].tolist()
        return RatioTest(first, second, log_ratio, false_alarm, 1 - miss)

    sign = math.copysign(1, excess(test(0.0)))
    near, far = 0.0, 2 * sign
    while sign * excess(test(far)) > 0:
        if abs(far) >= _MAX_LOG_RATIO:
            return test(far)
        near, far = far, sign * min(3 * abs(far), _MAX_LOG_RATIO)
    return test(brentq(lambda log_ratio: excess(test(log_ratio)), near, far, xtol=1e-8))


def _shares(log_odds: float) -> tuple[float, float]:
    """Each is worked out by itself, since 1 less the greater could round to 0."""
    return 1 / (1 + math.exp(min(-log_odds, 700))), 1 / (1 + math.exp(min(log_odds, 700)))
