"""The learning curve: take the model as the truth, draw n samples a class, fit and test."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..model.class_sample import ClassSample
from ..model.model import Model
from ..model.rules import RuleKey
from .bounds import all_bounds, union_bounds
from .integration import model_error
from .work import fit_cost, refitted, require_seed

MAX_REPEATS = 10_000
_MAX_CELLS = 200_000_000
# In the units of `fit_cost`.
_BUDGET = 2e6


@dataclass(frozen=True, eq=False)
class Curve:
    """A value for each size; NaN where the rule is undefined with so few samples."""

    test: Floats  # the mean over the repeats
    low: Floats  # the quartiles of the test error
    high: Floats
    training: Floats


@dataclass(frozen=True, eq=False)
class Experiment:
    sizes: Ints  # samples a class
    curves: dict[RuleKey, Curve]
    bayes_error: float
    bhattacharyya: float  # with more than two classes, summed over the pairs
    chernoff: float
    repeats: int
    seed: int


def experiment(
    model: Model,
    sizes: Sequence[int] | None = None,
    repeats: int | None = None,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Experiment:
    """Each rule's error against the number of training samples.

    Parameters
    ----------
    model
        The Gaussians to draw from. Each fit has its settings and priors, but no losses.
    sizes
        The numbers of samples in each class; by default ten, from the fewest that give Σ an inverse.
    repeats
        How often each size is drawn; by default 40, and fewer where fits are costly.
    seed
        Of the draws.
    progress
        Called with the fraction done.
    """
    model, (count, n_features) = model.with_losses(None), model.means.shape
    chosen = default_sizes(n_features) if sizes is None else sorted(set(sizes))
    tests = int(np.clip(2e7 / (count * n_features) ** 2, 100, 2000))
    if repeats is None:
        cost = sum(
            fit_cost(model, [size] * count) + tests * (count * n_features) ** 2 / 5000 for size in chosen
        )
        repeats = int(np.clip(_BUDGET / max(cost, 1), 3, 40))
    _require_feasible(model, chosen, repeats, seed)

    bayes_error = model_error(model, "bayes", part(progress, 0, 0.04)).error
    bounds = union_bounds(model, all_bounds(model, part(progress, 0.04, 0.05)))
    generator = np.random.default_rng(seed)
    points = np.concatenate([gaussian.draw(tests, generator) for gaussian in model.gaussians])
    posteriors = model.discriminant("bayes").posteriors(points)
    # Scoring a decision by the posterior that it gives up is far less noisy than counting misses.
    regrets = (posteriors.max(axis=1)[:, None] - posteriors) * np.repeat(model.priors / tests, tests)[:, None]
    points = model.scaling.undo(points)

    test, training = np.full((2, len(model.all_rules), len(chosen), repeats), np.nan)
    for done, (repeat, index) in enumerate(np.ndindex(repeats, len(chosen))):
        generator = np.random.default_rng([seed, chosen[index], repeat])
        drawn = []
        for gaussian in model.gaussians:
            progress(0.05 + 0.95 * done / test[0].size)
            drawn.append(model.scaling.undo(gaussian.draw(chosen[index], generator)))
        fitted = refitted(model, dict(enumerate(map(ClassSample, drawn))))
        unseen = fitted.scaling.apply(points)
        seen = fitted.scaling.apply(np.concatenate([values[:tests] for values in drawn]))
        for rule in fitted.rules:
            decide, at = partial(fitted.decide, rule), (model.all_rules.index(rule), index, repeat)
            test[at] = bayes_error + regrets[np.arange(len(points)), decide(unseen)].sum()
            missed = decide(seen).reshape(count, -1) != np.arange(count)[:, None]
            training[at] = model.priors @ missed.mean(axis=1)
    low, high = np.quantile(test, [0.25, 0.75], axis=2)
    curves = {
        rule: Curve(test[r].mean(axis=1), low[r], high[r], training[r].mean(axis=1))
        for r, rule in enumerate(model.all_rules)
    }
    return Experiment(np.array(chosen), curves, bayes_error, *bounds, repeats, seed)


def default_sizes(n_features: int) -> list[int]:
    """From the fewest samples that give Σ an inverse to where little is left to learn."""
    return sorted(
        {round(size) for size in np.geomspace(n_features + 1, max(500, 10 * n_features), 10).tolist()}
    )


def _require_feasible(model: Model, sizes: list[int], repeats: int, seed: int) -> None:
    limit = _MAX_CELLS // model.means.size
    if len(model.gaussians) < 2:
        raise LabError(tr("The experiment needs at least two classes."))
    if not sizes or not 1 <= sizes[0] <= sizes[-1] <= limit:
        raise LabError(tr("Sample sizes must be from 1 to {most}.", most=limit))
    if not 1 <= repeats <= MAX_REPEATS:
        raise LabError(tr("Repeats must be from 1 to {most}.", most=MAX_REPEATS))
    require_seed(seed)
