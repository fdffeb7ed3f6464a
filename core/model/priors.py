"""Prior probabilities: reading them, checking them and moving one of them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Floats, as_floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.ordering import natural_key
from ..base.typed_numbers import clean_text, parse_number, split_list, split_names
from .settings import Priors

PriorsLike = str | Mapping[Any, float] | ArrayLike


def read_priors(given: PriorsLike, names: Sequence[str]) -> Priors:
    """`counts`, `equal`, numbers in class order or numbers by class name, as text or as Python values."""
    if isinstance(given, str):
        word = clean_text(given).lower()
        if word == "counts":
            return "counts"
        if word == "equal":
            return "equal"
        if "=" in given:
            return _in_class_order(read_pairs(given), names)
        try:
            given = [parse_number(part) for part in split_list(given)]
        except LabError as error:
            raise LabError(f"{error} " + tr("Priors are counts, equal, 0.8,0.2 or a=0.8,b=0.2.")) from error
    if hasattr(given, "items"):
        return _in_class_order([(str(name), value) for name, value in given.items()], names)
    return _checked(as_floats(given, tr("Priors")).ravel(), len(names))


def read_pairs(text: str) -> list[tuple[str, float]]:
    """The names and numbers in `a=0.8,b=0.2`."""
    pairs = [part.rpartition("=") for part in split_names(text)]
    return [(name.strip(), parse_number(value)) for name, _, value in pairs]


def resolve_priors(priors: Priors, counts: Sequence[int]) -> Floats:
    if priors == "counts" and min(counts) > 0:
        return np.array([count / sum(counts) for count in counts])
    if isinstance(priors, str):
        return np.full(len(counts), 1 / len(counts))
    return np.array(_checked(np.array(priors), len(counts)))


def with_prior(priors: Floats, index: int, value: float) -> tuple[float, ...]:
    """Set one prior; the others keep their ratios and the sum stays 1."""
    if len(priors) == 1:
        return (1.0,)
    if not 0 <= value <= 1:
        raise LabError(tr("A prior must be from 0 to 1."))
    others = np.delete(priors, index)
    if others.sum() == 0:
        others = np.ones(len(others))
    return tuple(np.insert(others * ((1 - value) / others.sum()), index, value).tolist())


def _in_class_order(pairs: list[tuple[str, float]], names: Sequence[str]) -> tuple[float, ...]:
    spelled = {
        natural_key(name)[:2]: name for name in names if natural_key(name)[0] == 0
    }  # 0 names the class 0.0
    pairs = [
        (name if name in names or natural_key(name)[0] else spelled.get(natural_key(name)[:2], name), value)
        for name, value in pairs
    ]
    if sorted(name for name, _ in pairs) != sorted(names):
        raise LabError(
            tr("Priors must name each class once. The classes are: {names}.", names=", ".join(names))
        )
    by_name = dict(pairs)
    return _checked(as_floats([by_name[name] for name in names], tr("Priors")), len(names))


def _checked(values: Floats, classes: int) -> tuple[float, ...]:
    if len(values) != classes:
        raise LabError(tr("Give one prior for each class: {want}, not {got}.", want=classes, got=len(values)))
    if not ((values >= 0) & (values <= 1)).all():
        raise LabError(tr("A prior must be from 0 to 1."))
    total = math.fsum(values)
    # Thirds typed as 0.33 fall short of 1 by rounding alone.
    tolerance = 0.005 * classes if len(set(values)) == 1 and total > 0.9 else 0.0005 * classes
    if abs(total - 1) > tolerance:
        raise LabError(tr("Priors must add up to 1; these add up to {total:.6g}.", total=total))
    return tuple((values if abs(total - 1) < 1e-14 else values / total).tolist())
