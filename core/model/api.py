"""The Python API: array-likes in, a model out."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Floats, Ints, as_floats, as_rows, by_name, column_names, is_missing, require_finite
from ..base.errors import LabError
from ..base.language import tr
from ..base.listing import listed
from ..base.ordering import natural_key
from .class_sample import ClassSample
from .gaussian import Gaussian
from .losses import read_loss
from .model import Model
from .priors import PriorsLike, read_priors
from .settings import Covariance, Estimator, Scale, Settings

UNLABELLED = "all"


def fit(
    X: ArrayLike,
    y: ArrayLike | None = None,
    priors: PriorsLike = "counts",
    covariance: Covariance = "class",
    estimator: Estimator = "sample",
    scale: Scale = "none",
    units: Mapping[str, float] | None = None,
    loss: str | ArrayLike | None = None,
    reject: float | None = None,
) -> Model:
    """Fit one Gaussian to each class.

    Parameters
    ----------
    X
        (samples, features): an array, a data frame or a dict of columns.
    y
        Each sample's label. Without labels, the samples are one group.
    priors
        "counts" for each class's share of the samples, "equal", numbers in the order of `Model.classes`, or a
        dict by label.
    covariance
        "class" gives each class its own Σ, and "diagonal" only its variances. "pooled", "spherical" and
        "identity" give all classes one Σ, one σ²I, or I.
    estimator
        "sample" divides by n − 1 and "mle" by n. "shrunk" is oracle approximating shrinkage, and "robust" is
        the minimum covariance determinant.
    scale
        "none", "zscore", or "range" for −1 to 1. It is fitted on all classes together.
    units
        A factor to multiply each named feature by, as a change of unit would.
    loss
        (classes, classes): rows are true classes and columns are decisions. It adds the rule "risk".
    reject
        The loss of declining to decide. Alone, it goes with zero-one loss.
    """
    columns = column_names(X) if isinstance(X, Mapping) or hasattr(X, "columns") else ()
    values = require_finite(
        as_rows(by_name(X, columns, "X") if isinstance(X, Mapping) else X, "X"), "X", columns
    )
    if len(values) == 0:
        raise LabError(tr("X has no rows."))
    features = columns or numbered_features(values.shape[1])
    labels, codes = (
        (np.array([UNLABELLED]), np.zeros(len(values), np.intp)) if y is None else _classes_of(y, len(values))
    )
    samples = [ClassSample(values.compress(codes == code, axis=0)) for code in range(len(labels))]
    settings = Settings(
        covariance=covariance,
        estimator=estimator,
        scale=scale,
        units=read_units(units or {}, features),
        **_deciding(labels, priors, loss, reject),
    )
    return Model.of(labels, features, samples, settings, named_columns=len(set(columns)) == len(features))


def from_gaussians(
    gaussians: Mapping[Any, tuple[ArrayLike, ArrayLike]],
    priors: PriorsLike = "equal",
    covariance: Covariance = "class",
    loss: str | ArrayLike | None = None,
    reject: float | None = None,
) -> Model:
    """A model of classes that are stated exactly, without samples.

    Parameters
    ----------
    gaussians
        {label: (μ, Σ)}. Where a μ or a Σ names its features, they are matched by name.
    priors
        "equal", numbers in the order of `Model.classes`, or a dict by label.
    covariance, loss, reject
        As for `fit`.
    """
    labels = sorted(gaussians, key=natural_key)
    for label in labels:
        if not isinstance(gaussians[label], Sized) or len(gaussians[label]) != 2:
            raise LabError(tr("Class {name} needs a pair: its μ and its Σ.", name=label))
    features = next(
        (names for label in labels for part in gaussians[label] if (names := _given_names(part))), ()
    )
    stated = []
    for label in labels:
        try:
            stated.append(Gaussian.from_covariance(*_in_order(*gaussians[label], features)))
        except LabError as error:
            raise LabError(tr("Class {name}: {error}", name=label, error=error)) from error
    widths = {len(gaussian.mean) for gaussian in stated}
    if len(widths) != 1:
        raise LabError(tr("Give at least one class, and the same number of features for each."))
    n_features = widths.pop()
    samples = [ClassSample(np.empty((0, n_features)), gaussian) for gaussian in stated]
    settings = Settings(covariance=covariance, **_deciding(np.array(labels), priors, loss, reject))
    return Model.of(
        labels, features or numbered_features(n_features), samples, settings, named_columns=bool(features)
    )


def mahal(Y: ArrayLike, X: ArrayLike) -> Floats:
    """D² of each row of Y from the sample X, as in MATLAB.

    Parameters
    ----------
    Y
        (points, features).
    X
        (samples, features), with more samples than features.
    """
    model = fit(X)
    return model.gaussian(0).squared_distances(model.scaled(Y))


def numbered_features(n_features: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, n_features + 1))


def read_units(units: Mapping[str, float], features: Sequence[str]) -> tuple[tuple[str, float], ...]:
    for name in units:
        if name not in features:
            raise LabError(
                tr(
                    "There is no feature “{name}”. The features are: {names}.",
                    name=name,
                    names=", ".join(features),
                )
            )
    return tuple((name, float(as_floats(factor, name))) for name, factor in units.items())


def _given_names(part: object) -> tuple[str, ...]:
    """pandas' default 0, 1, 2, … are positions, not names."""
    names = column_names(part)
    return () if names == tuple(map(str, range(len(names)))) else names


def _in_order(mean: Any, covariance: Any, features: tuple[str, ...]) -> tuple[Any, Any]:
    """μ and Σ in the order of `features`. One without names follows the other's order."""
    columns = _given_names(covariance)
    rows = tuple(map(str, covariance.index)) if columns and hasattr(covariance, "loc") else columns
    mean_names = _given_names(mean) or columns
    columns = columns or mean_names
    if not columns:
        return mean, covariance
    if rows == tuple(map(str, range(len(rows)))) and set(rows) != set(columns):
        rows = columns
    for names in (mean_names, rows, columns):
        if sorted(names) != sorted(set(features)) or len(names) != len(features):
            raise LabError(
                tr(
                    "μ and Σ must name the same features once each: {want}, not {got}.",
                    want=listed(features),
                    got=listed(names),
                )
            )
    vector = as_floats(list(mean.values()) if isinstance(mean, Mapping) else mean, "μ").ravel()
    matrix = np.atleast_2d(as_floats(covariance, "Σ"))
    if len(vector) != len(features) or matrix.shape != (len(features),) * 2:
        raise LabError(tr("Σ must be {d} × {d}, to match μ.", d=len(vector)))
    own, down, across = (
        [names.index(feature) for feature in features] for names in (mean_names, rows, columns)
    )
    return vector[own], matrix[np.ix_(down, across)]


def _deciding(
    labels: NDArray[Any], priors: PriorsLike, loss: str | ArrayLike | None, reject: float | None
) -> dict[str, Any]:
    """The settings that refer to the classes, checked and in their order."""
    names = [str(label) for label in labels.tolist()]
    if reject is not None and np.ndim(reject):
        raise LabError(tr("The cost of rejecting must be one number."))
    return {
        "priors": read_priors(priors, names),
        "loss": None if loss is None else read_loss(loss, names),
        "reject": None if reject is None else float(as_floats(reject, "reject")),
    }


def _classes_of(y: ArrayLike, count: int) -> tuple[NDArray[Any], Ints]:
    """The distinct labels in natural order, and each sample's index among them."""
    # As objects, or NumPy would turn a NaN in a list of names into the name "nan".
    mixed = (
        isinstance(y, list | tuple)
        and len(set(map(type, y))) > 1
        and any(isinstance(label, str) for label in y)
    )
    given = np.asarray(y, dtype=object if mixed else None)
    if given.size != count or count not in given.shape:
        raise LabError(tr("y needs one label for each of X's {count} rows.", count=count))
    given = given.ravel()
    if given.dtype == object:  # text from a data frame; hashing is far quicker than sorting it
        indices: dict[Any, int] = {}
        codes = np.array([indices.setdefault(label, len(indices)) for label in given.tolist()])
        labels = np.fromiter(indices, dtype=object)
    else:
        labels = np.unique(given)
        codes = labels.searchsorted(given)
        if given.dtype.kind in "iu":  # none is missing, and their order is natural
            return labels, codes
    if any(map(is_missing, labels)):
        row = next(row for row, label in enumerate(given, 1) if is_missing(label))
        raise LabError(tr("y has missing labels, the first in row {row}.", row=row))
    order = sorted(range(len(labels)), key=lambda index: natural_key(labels[index]))
    return labels[order], np.argsort(order)[codes]
