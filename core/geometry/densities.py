"""What is plotted over one feature: densities, posteriors, the likelihood ratio or the risks."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..model.model import Model
from ..model.predictions import Predictions
from ..scene.scene import CurveKind
from .space import Axis, Space

_AROUND_MEAN = np.arange(-80, 81)  # in steps of σ/16 to σ/8
_ACROSS = np.linspace(-1, 1, 257)
_HEADROOM = 1.14
_LEAST_LOG_RATIO = 6.0


def curve_names() -> dict[CurveKind, str]:
    return {
        "weighted": tr("Weighted densities"),
        "densities": tr("Densities"),
        "posteriors": tr("Posteriors"),
        "ratio": tr("Likelihood ratio"),
        "risks": tr("Conditional risks"),
    }


def peak_densities(model: Model) -> Floats:
    """0 for a singular class."""
    constant = len(model.features) * math.log(2 * math.pi)
    return np.array([0 if g.singularity else math.exp(-(g.log_det + constant) / 2) for g in model.gaussians])


@dataclass(frozen=True)
class Curves:
    model: Model
    space: Space
    kind: CurveKind = "weighted"
    pair: tuple[int, int] = (0, 1)  # whose ratio is plotted: the second over the first

    @staticmethod
    def of(model: Model, space: Space, kind: CurveKind, visible: tuple[int, ...]) -> Curves:
        """Densities stand in where the other curves are undefined."""
        defined = space.dimension == 1 and len(visible) > 1 and not model.is_singular
        first, second, *_ = visible if defined else (0, 0)
        return Curves(model, space, kind if defined else "weighted", (first, second))

    @property
    def of_densities(self) -> bool:
        return self.kind in ("weighted", "densities")

    @cached_property
    def peaks(self) -> Floats:
        return peak_densities(self.model) * (self.model.priors if self.kind == "weighted" else 1)

    @cached_property
    def axis(self) -> Axis:
        model = self.model
        if self.of_densities:
            name = "p(x|ω)P(ω)" if self.kind == "weighted" else "p(x|ω)"
            return Axis(name, 0.0, _HEADROOM * float(self.peaks.max()) or 1.0)
        if self.kind == "posteriors":
            return Axis("P(ω|x)", 0.0, _HEADROOM)
        if self.kind == "risks":
            return Axis("R(α|x)", 0.0, _HEADROOM * float(model.losses.max()) or 1.0)
        at_means = self.values(self.space.to_world(model.scaling.undo(model.means[list(self.pair)]))[:, 0])
        reach = max(1.5 * float(np.abs(at_means).max()), _LEAST_LOG_RATIO)
        return Axis(tr("ln ratio"), -reach, reach)

    def nodes(self, cuts: Floats) -> Floats:
        """World positions that are close enough together to draw every curve, with these among them."""
        parts = [_ACROSS, cuts]
        for k in range(len(self.model.names)):
            mean, root = self.space.gaussian_in_world(self.model, k)
            # Steps that are powers of 2 let the classes share most of their nodes.
            step = math.ldexp(1, math.frexp(float(np.linalg.norm(root[:, 0])))[1] - 4)
            parts += [mean[:1], (np.round(mean[0] / step) + _AROUND_MEAN) * step]
        return np.unique(np.concatenate(parts).clip(-1, 1))

    def values(self, positions: Floats) -> Floats:
        """(curves, positions): one for each class or each action, or the ratio's one."""
        found = Predictions.of(self.model, self.space.origin + positions[:, None] * self.space.backward[0])
        if self.of_densities:
            return np.asarray(np.nan_to_num(self.peaks * np.exp(-found.squared / 2)).T)
        if self.kind == "ratio":
            logs = found.squared + [gaussian.log_det for gaussian in self.model.gaussians]
            return (logs[:, self.pair[0]] - logs[:, self.pair[1]])[None] / 2
        return found.posteriors.T if self.kind == "posteriors" else found.risks.T

    def in_world(self, positions: Floats | float, values: Floats | float) -> Floats:
        base = self.space.baseline
        shares = (np.asarray(values) - self.axis.low) / (self.axis.high - self.axis.low)
        x, y = np.broadcast_arrays(positions, base + shares * (self.space.half[1] - base))
        return np.stack([x, y, np.zeros_like(y)], axis=-1)
