"""The equation of the boundary between two classes, and the kind of quadric that it is."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..model.model import Model
from ..scene.scene import Scene
from .cost_fields import QuadricField
from .rule_fields import field_along
from .space import Space, anchor_of

_ZERO = 1e-9


@dataclass(frozen=True)
class Equation:
    """Σ coefficient·term = 0 on the boundary, and > 0 where the first class beats the second."""

    kind: str
    terms: tuple[tuple[float, str], ...]

    def __str__(self) -> str:
        return self.text(5)

    def text(self, digits: int) -> str:
        parts = [
            f"{'−' if c < 0 else '+'} {abs(c):.{digits}g}{'·' if term else ''}{term}"
            for c, term in self.terms
        ]
        text = " ".join(parts).removeprefix("+ ")
        return f"{'−' + text[2:] if text.startswith('− ') else text or '0'} = 0"


def equation_of(scene: Scene, model: Model, first: int, second: int) -> Equation:
    """The boundary under the view's rule, on the shown axes. For a projection it is that of the cut."""
    scene = replace(scene, view=replace(scene.view, whitening=0.0))
    space = Space.of(scene, model)
    shown = space.dimension
    origin = space.to_data(np.zeros(3), anchor_of(scene, space))
    quadrics = field_along(model, model.rule_or_fallback(scene.view.rule), origin, space.backward[:shown])
    if not isinstance(quadrics, QuadricField):
        return Equation(tr("not a quadric"), ())
    forms = dict(zip(quadrics.classes.tolist(), quadrics.forms, strict=True))
    if first not in forms or second not in forms:
        return Equation(tr("none: a class with prior 0 never wins"), ())
    # From the world back to the axes' own numbers.
    change = np.eye(shown + 1)
    for index, axis in enumerate(space.axes):
        change[index, index] = 2 * space.half[index] / (axis.high - axis.low)
        change[-1, index] = -change[index, index] * (axis.high + axis.low) / 2
    difference = forms[second] - forms[first]
    sizes = np.abs(forms[second]) + np.abs(forms[first])
    form = change @ difference @ change.T * (quadrics.unit / 2)
    noise = (
        np.abs(change) @ np.sqrt(np.outer(np.diag(sizes), np.diag(sizes))) @ np.abs(change).T * quadrics.unit
    )
    form[np.abs(form) <= 1e-13 * noise] = 0
    names = [axis.name if axis.name.isidentifier() else f"[{axis.name}]" for axis in space.axes]
    terms = [(form[i, i], f"{name}²") for i, name in enumerate(names)]
    terms += [(2 * form[i, j], f"{names[i]}·{names[j]}") for i, j in itertools.combinations(range(shown), 2)]
    terms += [(2 * form[i, -1], name) for i, name in enumerate(names)] + [(form[-1, -1], "")]
    kind = _kind(difference, forms[second] + forms[first])
    return Equation(kind, tuple((float(c), term) for c, term in terms if c))


def _kind(form: Floats, total: Floats) -> str:
    """Classify in coordinates where the two classes' Σ⁻¹ add up to I, so that units do not matter."""
    dimension = len(form) - 1
    sizes, directions = np.linalg.eigh(total[:-1, :-1])
    whiten = directions / np.sqrt(np.maximum(sizes, 1e-300))
    values, turn = np.linalg.eigh(whiten.T @ form[:-1, :-1] @ whiten)
    slopes = form[-1, :-1] @ whiten @ turn
    curved = np.abs(values) > _ZERO
    lifts = slopes[curved] ** 2 / values[curved]
    constant = form[-1, -1] - lifts.sum()
    if (np.abs(slopes[~curved]) > _ZERO * np.sqrt(total[-1, -1])).any():
        return _open_kind(dimension, int(curved.sum()), len(set(np.sign(values[curved]))) > 1)
    if abs(constant) <= 1e-12 * (total[-1, -1] + np.abs(lifts).sum()):
        return _conical_kind(dimension, int(curved.sum()), len(set(np.sign(values[curved]))) > 1)
    rising = int((values[curved] * constant < 0).sum())
    if rising == 0:
        return tr("none: one class wins everywhere")
    return {
        (1, 1, 1): tr("two thresholds"),
        (2, 1, 1): tr("two parallel lines"),
        (2, 2, 1): tr("hyperbola"),
        (2, 2, 2): tr("ellipse"),
        (3, 1, 1): tr("two parallel planes"),
        (3, 2, 1): tr("hyperbolic cylinder"),
        (3, 2, 2): tr("elliptic cylinder"),
        (3, 3, 1): tr("hyperboloid of two sheets"),
        (3, 3, 2): tr("hyperboloid of one sheet"),
        (3, 3, 3): tr("ellipsoid"),
    }[dimension, int(curved.sum()), rising]


def _open_kind(dimension: int, rank: int, saddle: bool) -> str:
    if rank == 0:
        return (tr("one threshold"), tr("line"), tr("plane"))[dimension - 1]
    if rank == 1:
        return tr("parabola") if dimension == 2 else tr("parabolic cylinder")
    return tr("hyperbolic paraboloid") if saddle else tr("elliptic paraboloid")


def _conical_kind(dimension: int, rank: int, saddle: bool) -> str:
    if rank == 0:
        return tr("none: the classes tie everywhere")
    if not saddle:
        return tr("none: one class wins or ties everywhere")
    if rank == 3:
        return tr("cone")
    return tr("two crossing lines") if dimension == 2 else tr("two crossing planes")
