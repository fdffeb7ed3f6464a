"""Error against the rejected share, as the cost of rejecting falls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..model.model import Model
from .integration import even_draws
from .work import blocks

_DRAWN_POINTS = 201


@dataclass(frozen=True, eq=False)
class Tradeoff:
    """Entry i holds once the i points with the least risk are decided. Shares are of the whole."""

    risks: Floats  # each point's least conditional risk, rising
    rejected: Floats
    errors: Floats

    @staticmethod
    def of(parts: Sequence[Floats]) -> Tradeoff:
        """From (3, points) arrays of least risks, weights, and whether the decision is wrong."""
        risks, weights, wrong = np.concatenate(parts, axis=1)
        order = risks.argsort()
        decided, errors = (np.append(0, values[order].cumsum()) for values in (weights, weights * wrong))
        return Tradeoff(risks[order], 1 - decided / decided[-1], errors / decided[-1])

    def at(self, cost: float) -> tuple[float, float]:
        """The rejected share and the error at this cost of rejecting."""
        decided = np.searchsorted(self.risks, cost, side="right")
        return float(self.rejected[decided]), float(self.errors[decided])

    def cost_for(self, rejected: float) -> float:
        """The cost at which this share is rejected."""
        decided = len(self.risks) - np.searchsorted(self.rejected[::-1], rejected)
        return float(self.risks[decided - 1]) if decided > 0 else 0.0

    def thinned(self) -> tuple[Floats, Floats]:
        """Enough of the rejected shares and errors to draw."""
        kept = np.unique(np.linspace(0, len(self.risks), _DRAWN_POINTS).round().astype(np.intp))
        return self.rejected[kept], self.errors[kept]


@dataclass(frozen=True, eq=False)
class Rejection:
    under_model: Tradeoff
    training: Tradeoff | None  # None without samples


def rejection(model: Model, progress: Progress = no_progress) -> Rejection:
    """The minimum-risk rule's error against its rejected share, for every cost of rejecting.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`. Its own cost of rejecting plays no part.
    progress
        Called with the fraction done.
    """
    if len(model.names) < 2:
        raise LabError(tr("With one class, no rule can be wrong."))
    bayes, losses = model.discriminant("bayes"), model.losses[:, : len(model.names)]

    def judged(index: int, points: Floats, weight: float) -> Floats:
        risks = losses.T @ bayes.posteriors(points).T
        return np.array([risks.min(axis=0), np.full(len(points), weight), risks.argmin(axis=0) != index])

    drawn = [judged(k, points, model.priors[k]) for _, k, points in even_draws(model, part(progress, 0, 0.5))]
    seen = [
        judged(k, model.scaling.apply(model.samples[k].values[rows]), 1.0)
        for k, rows in blocks(model.counts, (1 << 21) // model.means.size + 1, part(progress, 0.5, 1))
    ]
    return Rejection(Tradeoff.of(drawn), Tradeoff.of(seen) if seen else None)
