import numpy as np
import pytest
from scipy import stats

from mahalanobis_lab.core import LabError, from_gaussians
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.scene.fitting import fit_scene


def test_matches_the_exact_expected_error_of_a_midpoint_rule():
    model = from_gaussians({0: (0, 1), 1: (2, 1)}, covariance="identity")
    # The midpoint of two means of n samples has variance 1/(2n), and their order is wrong with this chance.
    kept, swapped = stats.norm.sf(1 / np.sqrt(1 + 1 / 8)), stats.norm.sf(2 / np.sqrt(2 / 4))
    found = experiment(model, [4], repeats=500).curves["bayes"]
    assert found.test[0] == pytest.approx(kept * (1 - swapped) + (1 - kept) * swapped, abs=0.006)


@pytest.mark.parametrize("scale", ["none", "zscore"])
def test_test_and_training_errors_close_in_on_the_bayes_error(lab, scale):
    found = experiment(fit_scene(lab.with_settings(scale=scale)), [3, 5, 30, 1000], repeats=8)
    bayes = found.curves["bayes"]
    assert np.isnan(bayes.test[0]) and not np.isnan(found.curves["euclidean"].test[0])
    assert bayes.test[1] > bayes.test[2] > bayes.test[3] >= found.bayes_error > bayes.training[1]
    assert (bayes.test[3], bayes.training[3]) == pytest.approx((0.32238, 0.32238), abs=0.01)
    assert found.curves["mahalanobis"].test[3] == pytest.approx(0.36188, abs=0.01)
    assert found.bayes_error < found.chernoff < found.bhattacharyya


def test_the_seed_decides(lab):
    first, again, other = (
        experiment(fit_scene(lab), [9], 3, seed).curves["bayes"].test[0] for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    "options", [{"sizes": []}, {"sizes": [0]}, {"sizes": [10**9]}, {"repeats": 0}, {"seed": -1}]
)
def test_refusals(lab, options):
    with pytest.raises(LabError):
        experiment(fit_scene(lab), **options)
