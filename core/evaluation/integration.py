"""Each rule's error under the model's own Gaussians."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, no_progress
from ..model.gaussian import Gaussian
from ..model.model import Model
from ..model.rules import RULES, RuleKey
from .lines import REPLICATES, Rivals, directions, even_normals
from .work import part

# Up to three features, lines are added until the standard error is a fifth of the 1e-4 promised.
_STANDARD_ERROR = 2e-5
_MAX_LINES = 1 << 18
# Student's t for 99 % from the replicates' 7 degrees of freedom.
_CONFIDENCE_FACTOR = 3.5
_SAMPLING_BUDGET = 1e6  # draws × classes² × features, in each replicate

# For a rule, a class and a number of lines: the lost mass and its standard error.
_Estimates = dict[tuple[RuleKey, int, int], tuple[float, float]]


@dataclass(frozen=True, eq=False)
class ModelError:
    error: float
    uncertainty: float  # half the width of a 99 % interval; 0 where the error is exact
    by_class: Floats  # the share of each class's mass that goes to other classes


@dataclass(frozen=True, eq=False)
class ModelErrors:
    rules: dict[RuleKey, ModelError]  # only the rules that are defined
    gaussians: tuple[Gaussian, ...] = field(repr=False)
    _estimates: _Estimates = field(repr=False)


def model_errors(
    model: Model, progress: Progress = no_progress, previous: ModelErrors | None = None
) -> ModelErrors:
    """Pass the last result as `previous`: after a change of priors, only the rules that use them change."""
    known: _Estimates = {}
    if previous is not None and previous.gaussians == model.gaussians:
        known = {key: value for key, value in previous._estimates.items() if not RULES[key[0]].uses_priors}
    count = len(model.rules)
    errors = {
        rule: _rule_error(model, rule, known, part(progress, index / count, (index + 1) / count))
        for index, rule in enumerate(model.rules)
    }
    return ModelErrors(errors, model.gaussians, known)


def model_error(model: Model, rule: RuleKey = "bayes", progress: Progress = no_progress) -> ModelError:
    """One rule's error."""
    return _rule_error(model, rule, {}, progress)


def _rule_error(model: Model, rule: RuleKey, known: _Estimates, progress: Progress) -> ModelError:
    count, n_features = model.means.shape
    discriminant = model.quadric(rule)
    if discriminant is None:
        return _sampled_error(model, rule, progress)
    losses, spreads = np.zeros((2, count))
    for index, gaussian in enumerate(model.gaussians):
        rivals = cache(partial(Rivals.of, gaussian, index, discriminant))
        lines = _first_lines(count, n_features)
        while True:
            if (rule, index, lines) not in known:
                known[rule, index, lines] = _estimate(
                    rivals(), index, lines, partial(progress, index / count)
                )
            losses[index], spreads[index] = known[rule, index, lines]
            # These shares of the variance add up to the whole, whatever the priors.
            excess = spreads[index] * math.sqrt(model.priors[index]) / _STANDARD_ERROR
            if n_features > 3 or excess <= 1 or lines >= _MAX_LINES:
                break
            lines = min(lines * (4 if excess > 2 else 2), _MAX_LINES)
    uncertainty = _CONFIDENCE_FACTOR * float(np.linalg.norm(model.priors * spreads))
    return ModelError(float(model.priors @ losses), uncertainty, losses)


def _sampled_error(model: Model, rule: RuleKey, progress: Progress) -> ModelError:
    """For a rule without quadrics: the share of evenly spread draws that it gets wrong."""
    count, n_features = model.means.shape
    draws = 1 << min(max(int(math.log2(_SAMPLING_BUDGET / (count**2 * n_features))), 8), 15)
    losses = np.empty((count, REPLICATES))
    for replicate in range(REPLICATES):
        normals = even_normals(n_features, draws, replicate).T
        for index, gaussian in enumerate(model.gaussians):
            progress((replicate + index / count) / REPLICATES)
            points = gaussian.mean + normals[:, : len(gaussian.root)] @ gaussian.root
            losses[index, replicate] = (model.decide(rule, points) != index).mean()
    spread = float(np.std(model.priors @ losses, ddof=1)) / math.sqrt(REPLICATES)
    uncertainty = _CONFIDENCE_FACTOR * math.hypot(spread, 0.5 / (draws * REPLICATES))
    return ModelError(float(model.priors @ losses.mean(axis=1)), uncertainty, losses.mean(axis=1))


def _first_lines(classes: int, n_features: int) -> int:
    """The lines in each replicate. Above three features their number is fixed by a time budget."""
    if n_features <= 3:
        return 1024 if classes <= 8 else 256
    affordable = 60_000 / (classes * max(classes - 1, 1) * (1 + n_features**2 / 2000))
    return 1 << min(max(int(math.log2(affordable)), 6), 13)


def _estimate(rivals: Rivals, index: int, lines: int, tick: Callable[[], None]) -> tuple[float, float]:
    tick()
    exact = rivals.exact_loss()
    if exact is not None:
        return exact, 0.0
    n_features = rivals.slopes.shape[1]
    losses = []
    for replicate in range(REPLICATES):
        tick()
        losses.append(rivals.loss(directions(n_features, lines, seed=index * REPLICATES + replicate)))
    spread = float(np.std(losses, ddof=1)) / math.sqrt(REPLICATES)
    # Among many features, a small region can escape every line, and then the replicates agree too well.
    unseen = 0.5 / (lines * REPLICATES) if n_features > 3 else 0.0
    return float(np.mean(losses)), math.hypot(spread, unseen)
