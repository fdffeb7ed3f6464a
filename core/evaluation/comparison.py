"""The usual covariance choices side by side, by their left-out error."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import special

from ..base.arrays import Flags
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..model.model import Model
from ..model.rules import RuleKey
from ..model.settings import Covariance, Estimator, Settings
from .confusion import Confusions
from .held_out import leave_one_out

ModelName = Literal["qda", "shrunk", "lda", "naive_bayes", "nearest_mean"]

_COVARIANCES: dict[ModelName, Covariance] = {
    "qda": "class",
    "shrunk": "class",
    "lda": "pooled",
    "naive_bayes": "diagonal",
    "nearest_mean": "identity",
}
NOISE_LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Candidate:
    name: ModelName
    settings: Settings
    rule: RuleKey
    n_parameters: int  # of its means and covariances
    left_out: Confusions
    missed: Flags | None  # each sample, with the undecided ones; None where the rule is undefined
    p: float = 1.0  # of McNemar's exact test against the best

    @property
    def errors(self) -> int | None:
        return None if self.missed is None else int(self.missed.sum())


def compare_models(model: Model, progress: Progress = no_progress, seed: int = 0) -> list[Candidate]:
    """QDA, shrunk QDA, LDA, naive Bayes and the nearest mean, each by its leave-one-out error.

    Parameters
    ----------
    model
        A model from `fit`. Its samples, priors and scaling are used.
    progress
        Called with the fraction done.
    seed
        Of the folds, where they stand in for leave-one-out.
    """
    require_labelled_samples(model)
    count, d, found = *model.means.shape, []
    full = d * (d + 1) // 2
    sizes = {"class": count * full, "pooled": full, "diagonal": count * d, "identity": 0}
    plain: Estimator = "mle" if model.settings.estimator == "mle" else "sample"
    for number, (name, covariance) in enumerate(_COVARIANCES.items()):
        settings = replace(
            model.settings, covariance=covariance, estimator="shrunk" if name == "shrunk" else plain
        )
        fitted = Model.of(
            model.labels, model.features, model.samples, replace(settings, loss=None, reject=None)
        )
        left_out = leave_one_out(fitted, part(progress, number / 5, (number + 1) / 5), seed)
        rule = "euclidean" if name == "nearest_mean" else "bayes"
        found.append(
            Candidate(name, settings, rule, count * d + sizes[covariance], left_out, misses(left_out, rule))
        )
    best = min((c.missed for c in found if c.missed is not None), key=np.sum)
    return [c if c.missed is None else replace(c, p=mcnemar(c.missed, best)) for c in found]


def misses(confusions: Confusions, rule: RuleKey) -> Flags | None:
    if rule not in confusions.rules:
        return None
    return np.concatenate([given != k for k, given in enumerate(confusions.rules[rule].predicted)])


def mcnemar(first: Flags, second: Flags) -> float:
    """The two-sided exact p that two rules miss equally often, from the samples that only one of them misses."""
    alone = int((first & ~second).sum()), int((second & ~first).sum())
    return min(2 * float(special.bdtr(min(alone), sum(alone), 0.5)), 1.0) if sum(alone) else 1.0


def require_labelled_samples(model: Model) -> None:
    if len(model.counts) < 2 or min(model.counts) == 0:
        raise LabError(tr("This needs samples of at least two classes."))
