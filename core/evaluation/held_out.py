"""Each sample decided by a model that has not seen it. The priors stay as they are."""

import numpy as np

from ..base.arrays import Ints
from ..base.progress import Progress, no_progress, part
from ..model.class_sample import ClassSample
from ..model.discriminant import first_best
from ..model.model import Model
from ..model.rules import RuleKey
from .confusion import UNDECIDED, Confusions, Decisions, no_decisions
from .downdates import Downdates, has_closed_form
from .work import blocks, fit_cost, refitted, require_seed

FOLDS = 10
# In the units of `fit_cost`.
_REFIT_BUDGET = 4e6


def leave_one_out(model: Model, progress: Progress = no_progress, seed: int = 0) -> Confusions:
    """In closed form if there is one, else by refits, or by seeded k-fold where they would take too long."""
    require_seed(seed)
    if has_closed_form(model):
        return _closed_form(model, progress)
    total = sum(model.counts)
    # The other classes keep their moments, so a refit costs less than a fit.
    cost = fit_cost(model, [max(model.counts)]) + 150 * len(model.counts) * (
        1 + len(model.features) ** 3 / 6e4
    )
    if total > 5 * FOLDS and total * cost > _REFIT_BUDGET:
        return k_fold(model, progress, seed)
    decisions = no_decisions(model)
    _refit_each(
        model, [(k, row) for k, n in enumerate(model.counts) for row in range(n)], decisions, progress
    )
    return Confusions.of("refit", decisions)


def k_fold(model: Model, progress: Progress = no_progress, seed: int = 0) -> Confusions:
    """Each class is shuffled and dealt evenly into the folds."""
    generator, decisions = np.random.default_rng(seed), no_decisions(model)
    dealt = np.cumsum([0, *model.counts])
    folds = [(generator.permutation(count) + dealt[k]) % FOLDS for k, count in enumerate(model.counts)]
    for fold in range(FOLDS):
        held = {index: np.flatnonzero(numbers == fold) for index, numbers in enumerate(folds)}
        _decide_without(model, held, decisions, part(progress, fold / FOLDS, (fold + 1) / FOLDS))
    return Confusions.of("k_fold", decisions, FOLDS)


def _closed_form(model: Model, progress: Progress) -> Confusions:
    decisions, downdates = no_decisions(model), Downdates(model)
    # A class of one sample changes its nature without it.
    fragile = [(index, 0) for index, count in enumerate(model.counts) if count == 1]
    counts = [count if count > 1 else 0 for count in model.counts]
    for index, rows in blocks(counts, max((1 << 16) // model.means.size, 128), part(progress, 0, 0.9)):
        costs, unsure = downdates.costs(index, rows)
        for rule, table in costs.items():
            decisions[rule][index][rows] = first_best(table)
        fragile += [(index, rows.start + row) for row in np.flatnonzero(unsure).tolist()]
    _refit_each(model, fragile, decisions, part(progress, 0.9, 1))
    return Confusions.of("closed_form", decisions)


def _refit_each(
    model: Model,
    indices: list[tuple[int, int]],
    decisions: dict[RuleKey, list[Decisions]],
    progress: Progress,
) -> None:
    for done, (index, row) in enumerate(indices):
        fraction = part(progress, done / len(indices), (done + 1) / len(indices))
        _decide_without(model, {index: np.array([row])}, decisions, fraction)


def _decide_without(
    model: Model, held: dict[int, Ints], decisions: dict[RuleKey, list[Decisions]], progress: Progress
) -> None:
    """Fit without the held rows of each class, and write down the decisions on them."""
    samples = dict(enumerate(model.samples))
    for done, (index, rows) in enumerate(held.items()):
        progress(done / len(held))
        rest = ClassSample(np.delete(samples[index].values, rows, axis=0), samples[index].defined)
        if len(rest.values) or rest.defined is not None:
            samples[index] = rest
        else:
            del samples[index]
    smaller = refitted(model, samples) if samples else None
    actions = np.array([*samples, len(model.samples)])
    for index, rows in held.items():
        progress(1.0)
        for rule, decided in decisions.items():
            if smaller is not None and rule in smaller.rules:
                points = smaller.scaling.apply(model.samples[index].values[rows])
                decided[index][rows] = actions[smaller.decide(rule, points)]
            else:
                decided[index][rows] = UNDECIDED
