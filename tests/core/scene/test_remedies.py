"""A remedy for a singular Σ cures it in one step."""

import numpy as np
import pytest
from reference import random_groups, scene_of
from sklearn.datasets import load_digits

from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.remedies import remedies


def offered(scene):
    found = {remedy.name: remedy.change(scene) for remedy in remedies(scene, fit_scene(scene))}
    for cured in found.values():
        assert all(np.linalg.matrix_rank(c, hermitian=True) == len(c) for c in fit_scene(cured).covariances)
    return found


def test_the_digits():
    digits = load_digits()
    groups = [digits.data[digits.target == k] for k in range(10)]
    found = offered(scene_of(groups))
    varying = np.flatnonzero(np.all([group.std(axis=0) > 0 for group in groups], axis=0))
    # Among the pixels that vary in every class, one depends on the others in some class.
    assert list(found) == [
        "Pool + Drop 3 columns",
        "Shrink + Drop 3 columns",
        f"Drop {64 - len(varying) + 1} columns",
    ]
    assert set([*found.values()][-1].columns) < set(varying.tolist())


@pytest.mark.parametrize(
    ("spoil", "names"),
    [
        (lambda g: [g[0][:3], g[1][:2], g[2]], ["Pool", "Shrink", "Drop 2 classes"]),
        (lambda g: [g[0] * [1, 1, 0], *g[1:]], ["Pool", "Shrink", "Drop column", "Drop class"]),
        (
            lambda g: [np.c_[x, x[:, 0] + x[:, 1], 2 * x[:, 2]] for x in g],
            ["Pool + Drop 2 columns", "Shrink", "Drop 2 columns"],
        ),
        (lambda g: [x[:1] for x in g], ["Shrink"]),
        (lambda g: g, []),
    ],
)
def test_only_cures_are_offered(spoil, names):
    assert list(offered(scene_of(spoil(random_groups(0))))) == names
