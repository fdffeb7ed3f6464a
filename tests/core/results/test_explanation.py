import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import plain_fit, plain_numbers, random_groups, scene_of

from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.results.explanation import ScoreTerms, explain, explain_euclidean, worksheet
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene


def verdicts_of(scene):
    return Predictions.of(fit_scene(scene), scene.coordinates)


def test_the_origin_goes_to_class_1_by_compactness(lab):
    sentence = explain(verdicts_of(lab), 2)
    assert sentence.startswith("Class 2 is nearer, but Bayes chooses class 1 because it is more compact")
    assert "0.107" in sentence and "0.0877" in sentence


def test_each_term_can_decide(lab):
    assert "because its D is least" in explain(verdicts_of(lab), 1)
    assert "because of its prior" in explain(verdicts_of(lab.with_settings(priors=(0.8, 0.1, 0.1))), 1)
    assert "prior 0" in explain(verdicts_of(lab.with_settings(priors=(0.5, 0.5, 0.0))), 1)
    assert "Class 3's mean is closest" in explain_euclidean(verdicts_of(lab), 0)
    assert explain_euclidean(verdicts_of(lab), 1) == ""


@pytest.mark.parametrize("seed", range(5))
def test_the_named_term_really_overturns_the_nearest_class(seed):
    groups, priors = random_groups(seed), (0.6, 0.3, 0.1)
    points = 2 * np.random.default_rng(seed).normal(size=(400, 3))
    predictions = Predictions.of(fit_scene(scene_of(groups).with_settings(priors=priors)), points)
    _, distances, scores = plain_numbers(*plain_fit(groups), priors, points)
    upsets = np.flatnonzero(distances.argmin(axis=1) != scores.argmax(axis=1))
    assert len(upsets)
    for i in upsets:
        winner, nearest, sentence = scores[i].argmax(), distances[i].argmin(), explain(predictions, i)
        assert_allclose(ScoreTerms.of(predictions, i).total - 1.5 * np.log(2 * np.pi), scores[i])
        by_spread, by_prior = scores[i] - np.log(priors), np.log(priors) - distances[i] ** 2 / 2
        alone = {
            "more compact": by_spread[winner] > by_spread[nearest],
            "its prior": by_prior[winner] > by_prior[nearest],
        }
        named = next((term for term in alone if term in sentence), None)
        assert alone[named] if named else not any(alone.values()) and "two terms together" in sentence


def test_the_worksheet_follows_the_worked_example():
    people = example("people")
    rows = {row[0]: row[1:] for row in worksheet(fit_scene(people), people.coordinates[0], 0).rows}
    assert_allclose(rows["x − μ"], [-2, 40, 4])
    assert_allclose(rows["(x − μ)·Σ⁻¹"], [-9.9964, -0.1325, 3.4413], atol=6e-5)
    assert_allclose([rows["D²"][0], rows["D"][0]], [28.4573, 5.3345], atol=6e-5)
    assert_allclose(rows["Σ⁻¹ score"], np.linalg.inv(np.cov(people.data.classes[0].values.T))[1])
