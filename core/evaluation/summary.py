"""The three error figures of each rule, together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..model.model import Model
from .confusion import Confusions, decided, training
from .held_out import leave_one_out
from .integration import ModelErrors, model_errors


@dataclass(frozen=True, eq=False)
class Evaluation:
    model: Model
    training: Confusions
    leave_one_out: Confusions
    model_errors: ModelErrors
    test: Confusions | None = None


def evaluate(
    model: Model,
    progress: Progress = no_progress,
    seed: int = 0,
    previous: Evaluation | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
) -> Evaluation:
    """Each rule's training error, leave-one-out error and error under the model.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`.
    progress
        Called with the fraction done.
    seed
        Of the folds, where they stand in for leave-one-out.
    previous
        The last result. After a change of priors, only the rules that use them are integrated again.
    test
        Points that were not fitted, and their labels.
    """
    return Evaluation(
        model,
        training(model, part(progress, 0, 0.15)),
        leave_one_out(model, part(progress, 0.15, 0.7), seed),
        model_errors(model, part(progress, 0.7, 1), previous.model_errors if previous else None),
        None if test is None else decided(model, _by_class(model, *test), "test"),
    )


def _by_class(model: Model, points: ArrayLike, labels: ArrayLike) -> list[Floats]:
    values, names = model.unscaled(points), np.ravel(np.asarray(labels, dtype=object))
    if len(names) != len(values):
        raise LabError(tr("y needs one label for each of X's {count} rows.", count=len(values)))
    own = np.array([names == label for label in model.classes])
    for row in np.flatnonzero(~own.any(axis=0))[:1]:
        raise LabError(tr("The model has no class {name}.", name=names[row]))
    return [values[rows] for rows in own]
