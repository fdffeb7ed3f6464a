"""With one feature: where a rule's decision changes, and the probability of each kind of mistake."""

import math
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..model.model import Model
from ..model.rules import RuleKey
from .rule_fields import field_along

_NODES = 8000
_REACH = 12.0  # in deviations


@dataclass(frozen=True, eq=False)
class Intervals:
    cuts: Floats  # rising, in the data's own units
    actions: Ints  # before the first cut, and after each

    def action_at(self, values: Floats) -> Ints:
        return self.actions[np.searchsorted(self.cuts, values)]


@dataclass(frozen=True, eq=False)
class ErrorAreas:
    """Areas under the curves p(x|ω)P(ω)."""

    by_class: Floats  # each class's part of the error
    reducible: float  # what Bayes's decisions would save
    rejected: float


def intervals(model: Model, rule: RuleKey) -> Intervals:
    means, deviations = _parameters(model)
    around = means + np.linspace(-_REACH, _REACH, max(_NODES // len(means), 200))[:, None] * deviations
    low, high = min(around.min(), model.overall.low[0]), max(around.max(), model.overall.high[0])
    middle, half = float(means.mean()), float(high - low) / 2 or 1.0
    nodes = (np.union1d(around, np.linspace(low - half / 2, high + half / 2, _NODES)) - middle) / half
    costs = field_along(model, rule, np.array([middle]), np.array([[half]]))
    winners = costs.winners_on_grid([nodes])
    changes = np.flatnonzero(np.diff(winners))
    cuts = costs.crossings(
        winners[changes], winners[changes + 1], nodes[changes, None], nodes[changes + 1, None]
    )
    return Intervals(middle + half * cuts[:, 0], costs.classes[winners[np.append(0, changes + 1)]])


def error_areas(model: Model, decided: Intervals) -> ErrorAreas:
    (means, deviations), bayes, count = _parameters(model), intervals(model, "bayes"), len(model.names)
    cuts = np.union1d(decided.cuts, bayes.cuts)
    ends = np.concatenate([[-np.inf], cuts, [np.inf]])
    below = np.vectorize(math.erf)((ends - means[:, None]) / deviations[:, None] / math.sqrt(2))
    areas = np.diff(below) / 2 * model.priors[:, None]
    actions, best = decided.action_at(ends[1:]), bayes.action_at(ends[1:])
    kept = np.flatnonzero(actions < count)
    wrong = (actions != np.arange(count)[:, None]) & (actions < count)
    reducible = (areas[best[kept], kept] - areas[actions[kept], kept]).sum()
    return ErrorAreas((areas * wrong).sum(axis=1), float(reducible), float(areas[:, actions == count].sum()))


def _parameters(model: Model) -> tuple[Floats, Floats]:
    deviations = np.array([gaussian.deviations[0] for gaussian in model.gaussians]) / model.scaling.gain
    return model.scaling.undo(model.means)[:, 0], deviations
