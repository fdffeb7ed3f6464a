"""The three error figures of each rule, together."""

from dataclasses import dataclass

from ..base.progress import Progress, no_progress
from ..model.model import Model
from .confusion import Confusions, training
from .held_out import leave_one_out
from .integration import ModelErrors, model_errors
from .work import part


@dataclass(frozen=True, eq=False)
class Evaluation:
    model: Model
    training: Confusions
    leave_one_out: Confusions
    model_errors: ModelErrors


def evaluate(
    model: Model, progress: Progress = no_progress, seed: int = 0, previous: Evaluation | None = None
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
    """
    return Evaluation(
        model,
        training(model, part(progress, 0, 0.15)),
        leave_one_out(model, part(progress, 0.15, 0.7), seed),
        model_errors(model, part(progress, 0.7, 1), previous.model_errors if previous else None),
    )
