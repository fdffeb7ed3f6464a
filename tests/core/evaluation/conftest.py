import numpy as np
import pytest

from mahalanobis_lab.core import Model, from_gaussians
from mahalanobis_lab.core.model.class_sample import ClassSample
from mahalanobis_lab.core.model.gaussian import Gaussian
from mahalanobis_lab.core.model.settings import Settings


@pytest.fixture
def model_of():
    """A model of one array a class. `stated` classes are defined as N(their index, I)."""

    def build(groups, stated=(), **settings):
        width = groups[0].shape[1]
        samples = [
            ClassSample(
                g, Gaussian.from_covariance(np.full(width, k), np.eye(width)) if k in stated else None
            )
            for k, g in enumerate(groups)
        ]
        features = tuple(f"x{number + 1}" for number in range(width))
        return Model.of(range(len(groups)), features, samples, Settings(**settings))

    return build


@pytest.fixture
def random_gaussians():
    """Overlapping classes with unequal priors. `thin` divides each class's shortest axis."""

    def build(seed, classes, width, thin=1.0):
        generator, stated = np.random.default_rng(seed), {}
        for index in range(classes):
            axes = np.linalg.qr(generator.normal(size=(width, width)))[0]
            deviations = np.exp(generator.normal(0, 0.6, width))
            deviations[0] /= thin ** generator.random()
            stated[index] = generator.normal(size=width), (axes * deviations**2) @ axes.T
        return from_gaussians(stated, priors=generator.dirichlet(np.full(classes, 3.0)))

    return build
