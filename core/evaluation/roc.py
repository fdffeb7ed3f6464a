"""The receiver operating characteristic of a pair of classes, under their Gaussians."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..base.progress import Progress, no_progress, part
from ..model.model import Model
from ..model.rules import RuleKey
from .bounds import Contrast, pair_model
from .integration import ModelErrors, model_errors
from .lines import even_normals

_DRAWS, _MAX_DRAWN = 1 << 15, 3000


@dataclass(frozen=True)
class OperatingPoint:
    false_alarm: float  # the share of the first class that is called the second
    hit: float  # the share of the second class that is called the second
    error: float  # under the pair's priors


@dataclass(frozen=True, eq=False)
class Roc:
    """The curve is traced by the threshold on the likelihood ratio, so the priors only move along it."""

    first: int
    second: int
    false_alarms: Floats
    hits: Floats
    log_ratios: Floats  # at each point, the threshold on ln p(x|second)/p(x|first)
    area: float
    points: dict[RuleKey, OperatingPoint]
    _errors: ModelErrors

    def log_ratio_near(self, false_alarm: float, hit: float) -> float:
        """The threshold of the curve's point that lies diagonally beside this one."""
        return float(np.interp(false_alarm + hit, self.false_alarms + self.hits, self.log_ratios))


def roc(
    model: Model, first: int, second: int, progress: Progress = no_progress, previous: Roc | None = None
) -> Roc:
    """The ROC curve of two classes' Gaussians, and each rule's point on it.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`.
    first, second
        Indices in `model.classes`. The second class is the positive one.
    progress
        Called with the fraction done.
    previous
        The last result. After a change of priors, the curve is kept.
    """
    pair = pair_model(model, first, second)
    if previous and (previous.first, previous.second, previous._errors.gaussians) == (
        first,
        second,
        pair.gaussians,
    ):
        curve = previous.false_alarms, previous.hits, previous.log_ratios, previous.area
    else:
        progress(0.0)
        curve = _curve(Contrast.of(model, first, second))
    errors = model_errors(pair, part(progress, 0.3, 1), previous._errors if previous else None)
    negative, positive = (0, 1) if first < second else (1, 0)
    points = {
        rule: OperatingPoint(
            float(found.by_class[negative]),
            1 - float(found.by_class[positive] + found.rejected_by_class[positive]),
            found.error,
        )
        for rule, found in errors.rules.items()
    }
    return Roc(first, second, *curve, points, errors)


@dataclass(frozen=True, eq=False)
class SampleRoc:
    """Traced by the same threshold, over samples."""

    false_alarms: Floats
    hits: Floats
    area: float
    held_out: bool


def sample_roc(
    model: Model, first: int, second: int, test: Sequence[Floats] | None = None
) -> SampleRoc | None:
    """Of each class's `test` points, or else of the fitted samples. None unless both classes have some."""
    pair, groups = (
        pair_model(model, first, second).with_priors("equal"),
        test or [s.values for s in model.samples],
    )
    if not len(groups[first]) or not len(groups[second]):
        return None
    negatives, positives = (
        np.sort(np.diff(pair.log_scores(groups[k]))[:, 0] * (1 if first < second else -1))
        for k in (first, second)
    )
    false_alarms, hits = _shares_above(negatives, positives, np.union1d(negatives, positives)[::-1])
    drawn = np.unique(np.linspace(0, len(hits) - 1, _MAX_DRAWN).round().astype(np.intp))
    return SampleRoc(
        false_alarms[drawn], hits[drawn], float(np.trapezoid(hits, false_alarms)), test is not None
    )


def _shares_above(negatives: Floats, positives: Floats, thresholds: Floats) -> list[Floats]:
    """Of each set of sorted ratios, at falling thresholds and then below them all."""
    return [
        np.append(1 - np.searchsorted(r, thresholds, side="right") / len(r), 1.0)
        for r in (negatives, positives)
    ]


def _curve(contrast: Contrast) -> tuple[Floats, Floats, Floats, float]:
    normals = even_normals(len(contrast.mean), _DRAWS, seed=0).T
    own = np.einsum("nd,nd->n", normals, normals)
    with np.errstate(over="ignore"):  # an infinite ratio sorts as well as any
        negatives = np.sort(own - np.square((normals - contrast.mean) / contrast.deviations).sum(axis=1))
        positives = np.sort(np.square(contrast.mean + normals * contrast.deviations).sum(axis=1) - own)
    # Denser towards both ends, where the curve bends most.
    ranks = np.rint((1 - np.cos(np.linspace(0, np.pi, 201))) / 2 * (_DRAWS - 1)).astype(np.intp)
    thresholds = np.unique(np.concatenate([negatives[ranks], positives[ranks]]))[::-1]
    false_alarms, hits = _shares_above(negatives, positives, thresholds)
    log_ratios = np.append(thresholds, thresholds[-1]) / 2 - np.log(contrast.deviations).sum()
    return false_alarms, hits, log_ratios, float(np.trapezoid(hits, false_alarms))
