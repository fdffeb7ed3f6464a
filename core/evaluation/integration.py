"""Each rule's error under the model's own Gaussians."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, no_progress, part
from ..model.gaussian import Gaussian
from ..model.losses import mistake_weights
from ..model.model import Model
from ..model.rules import RULES, RuleKey
from .lines import REPLICATES, Rivals, directions, even_normals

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
    rejected_by_class: Floats
    rejected: float  # like the error, a share of the whole
    risk: float  # the expected loss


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
    weights = mistake_weights(model.losses[:, :count])
    if weights is None:  # the lines do not tell which class takes the lost mass
        risk = _sampled_error(model, rule, lambda _: progress(1.0)).risk
    else:
        risk = float(model.priors @ (model.losses.diagonal() + weights * losses))
    return ModelError(float(model.priors @ losses), uncertainty, losses, np.zeros(count), 0.0, risk)


def even_draws(model: Model, progress: Progress) -> Iterator[tuple[int, int, Floats]]:
    """Each replicate and class, with equally many evenly spread points of its Gaussian."""
    count, n_features = model.means.shape
    draws = 1 << min(max(int(math.log2(_SAMPLING_BUDGET / (count**2 * n_features))), 8), 15)
    for replicate, normals in enumerate(_replicates(n_features, draws)):
        for index, gaussian in enumerate(model.gaussians):
            progress((replicate + index / count) / REPLICATES)
            yield replicate, index, gaussian.mean + normals[:, : len(gaussian.root)] @ gaussian.root


@lru_cache(maxsize=2)
def _replicates(n_features: int, draws: int) -> list[Floats]:
    return [even_normals(n_features, draws, replicate).T for replicate in range(REPLICATES)]


def _sampled_error(model: Model, rule: RuleKey, progress: Progress) -> ModelError:
    """For a rule without quadrics: how it decides evenly spread draws."""
    count = len(model.gaussians)
    tallies = np.zeros((REPLICATES, count, count + 1))
    for replicate, index, points in even_draws(model, progress):
        tallies[replicate, index] = np.bincount(model.decide(rule, points), minlength=count + 1)
    draws = tallies[0, 0].sum()
    missed = (tallies[..., :count] * (1 - np.eye(count))).sum(axis=2) / draws
    spread = float(np.std(missed @ model.priors, ddof=1)) / math.sqrt(REPLICATES)
    uncertainty = _CONFIDENCE_FACTOR * math.hypot(spread, 0.5 / (draws * REPLICATES))
    shares, by_class = tallies.mean(axis=0) / draws, missed.mean(axis=0)
    by_class_risk = (shares[:, : model.losses.shape[1]] * model.losses).sum(axis=1)
    error, rejected, risk = (np.array([by_class, shares[:, count], by_class_risk]) @ model.priors).tolist()
    return ModelError(error, uncertainty, by_class, shares[:, count], rejected, risk)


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
