"""Cutting long work into steps, and refitting a model on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress
from ..model.class_sample import ClassSample
from ..model.losses import loss_among
from ..model.model import Model
from ..model.settings import Settings


def blocks(counts: Sequence[int], step: int, progress: Progress) -> Iterator[tuple[int, slice]]:
    """Each class's index with each block of its rows."""
    done, total = 0, sum(counts)
    for index, count in enumerate(counts):
        for start in range(0, count, step):
            progress((done + start) / total)
            yield index, slice(start, start + step)
        done += count


def priors_among(model: Model, classes: Sequence[int]) -> Floats:
    """Some classes' priors, rescaled to add up to 1; equal where all are zero."""
    priors = model.priors[list(classes)]
    return priors / priors.sum() if priors.any() else np.full(len(priors), 1 / len(priors))


def settings_among(model: Model, classes: Sequence[int]) -> Settings:
    priors = tuple(priors_among(model, classes).tolist())
    return replace(model.settings, priors=priors, loss=loss_among(model.settings.loss, classes))


def refitted(model: Model, samples: dict[int, ClassSample]) -> Model:
    """The model's settings and priors, fitted to other samples of some or all of its classes."""
    settings = settings_among(model, list(samples))
    return Model.of(model.labels[list(samples)], model.features, list(samples.values()), settings)


def fit_cost(model: Model, counts: Sequence[int]) -> float:
    """Roughly the microseconds of one fit. It is a formula, so results never depend on the computer."""
    n_features = len(model.features)
    plain = sum(
        150 + n_features**3 / 400 + count * n_features * (0.02 + n_features / 4000) for count in counts
    )
    if model.settings.estimator != "robust":
        return plain
    return 3 * plain + sum(1500 + min(count, 2000) * n_features * (2 + n_features / 20) for count in counts)


def require_seed(seed: int) -> None:
    if seed < 0:
        raise LabError(tr("The seed must be 0 or more."))
