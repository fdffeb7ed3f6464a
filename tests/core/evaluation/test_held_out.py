from dataclasses import replace
from itertools import product
from typing import get_args

import numpy as np
import pytest
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from mahalanobis_lab.core import Model, evaluate
from mahalanobis_lab.core.evaluation.confusion import UNDECIDED, training
from mahalanobis_lab.core.evaluation.held_out import leave_one_out
from mahalanobis_lab.core.model.class_sample import ClassSample
from mahalanobis_lab.core.model.settings import Covariance, Estimator, Scale
from mahalanobis_lab.core.results.error_sentences import error_warnings

COVARIANCES, ESTIMATORS, SCALES = get_args(Covariance), get_args(Estimator), get_args(Scale)


def clouds(seed, counts, width=2):
    generator = np.random.default_rng(seed)
    mixes = generator.normal(size=(len(counts), width, width)) * 0.4 + np.eye(width)
    return [
        (generator.normal(size=(count, width)) @ mix + 0.4 * k) * 3.0 ** np.arange(width)
        for k, (count, mix) in enumerate(zip(counts, mixes, strict=True))
    ]


def assert_equals_refit(model):
    found = leave_one_out(model)
    settings = replace(model.settings, priors=tuple(model.priors))
    for index, sample in enumerate(model.samples):
        for row, point in enumerate(sample.values):
            samples = list(model.samples)
            samples[index] = ClassSample(np.delete(sample.values, row, axis=0), sample.defined)
            refit = Model.of(model.labels, model.features, samples, settings)
            for rule in model.rules:
                wanted = refit.predict([point], rule)[0] if rule in refit.rules else UNDECIDED
                assert found.rules[rule].predicted[index][row] == wanted, (rule, index, row)
    return found


@pytest.mark.parametrize(("covariance", "estimator", "scale"), list(product(COVARIANCES, ESTIMATORS, SCALES)))
def test_every_setting_equals_a_refit(model_of, covariance, estimator, scale):
    settings = {"covariance": covariance, "estimator": estimator, "scale": scale, "units": (("x1", 5.0),)}
    model = model_of(
        clouds(len(covariance + estimator + scale), (7, 5, 9)), priors=(0.4, 0.35, 0.25), **settings
    )
    refits = estimator == "robust" or (estimator == "shrunk" and covariance == "pooled")
    assert assert_equals_refit(model).method == ("refit" if refits else "closed_form")


@pytest.mark.parametrize(("covariance", "scale"), list(product(COVARIANCES, SCALES)))
def test_awkward_data_equals_a_refit(model_of, covariance, scale):
    settings = {"covariance": covariance, "scale": scale}
    for seed in range(3):
        generator = np.random.default_rng(seed)
        tied = [generator.integers(0, 3, (count, 2)).astype(float) for count in (6, 4, 2 + seed)]
        assert_equals_refit(model_of(tied, priors=(0.5, 0.5, 0.0) if seed else "equal", **settings))
    wild = clouds(1, (6, 6))
    wild[0][0] *= 1e9
    assert_equals_refit(model_of(wild, **settings))
    assert_equals_refit(
        model_of([np.column_stack([g, np.full(6, 0.1)]) for g in clouds(2, (6, 6))], **settings)
    )
    assert_equals_refit(model_of(clouds(3, (6, 7, 0, 1)), stated=(1, 2, 3), **settings))


def test_matches_scikit_learn(model_of):
    groups = clouds(0, (25, 25), width=4)
    peer = QuadraticDiscriminantAnalysis(priors=[0.5, 0.5])
    wanted = cross_val_predict(peer, np.concatenate(groups), np.repeat([0, 1], 25), cv=LeaveOneOut())
    found = leave_one_out(model_of(groups, estimator="mle")).rules["bayes"]
    assert np.concatenate(found.predicted).tolist() == wanted.tolist()


def test_says_where_a_class_turns_singular(model_of):
    groups = clouds(0, (3, 8, 8))
    groups[1][:, 1] = [0, 0, 0, 0, 0, 1, 0, 0]
    found = evaluate(model_of(groups))
    bayes = found.leave_one_out.rules["bayes"]
    assert (bayes.undecided.tolist(), bayes.total) == ([3, 1, 0], 15)
    assert bayes.samples(1, UNDECIDED).tolist() == [5]
    assert found.leave_one_out.rules["euclidean"].total == 19
    assert "singular for 4 of 19 samples (class 0, 1)" in error_warnings(found)[0]


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_the_only_sample_of_a_class_is_missed(model_of, covariance):
    groups = [np.array([[-9.0, -9.0]]), *clouds(0, (6, 6))]
    for confusion in leave_one_out(model_of(groups, covariance=covariance)).rules.values():
        assert confusion.matrix[0].tolist() in ([0, 1, 0], [0, 0, 1])


def test_large_data_without_a_closed_form_takes_seeded_folds(model_of):
    groups = clouds(0, (9000, 7000))
    model = model_of(groups, covariance="pooled", estimator="shrunk")
    found, again = leave_one_out(model), leave_one_out(model)
    assert (found.method, found.folds, found.rules["bayes"].total) == ("k_fold", 10, 16000)
    assert found.rules["bayes"].predicted[0].tolist() == again.rules["bayes"].predicted[0].tolist()
    assert found.rules["bayes"].rate == pytest.approx(
        leave_one_out(model_of(groups, covariance="pooled")).rules["bayes"].rate, abs=0.003
    )


def test_cells_name_their_samples_across_blocks(model_of):
    model = model_of(clouds(4, (40_000, 30_000)), scale="zscore")
    seen, unseen = training(model).rules["bayes"], leave_one_out(model).rules["bayes"]
    assert seen.samples(0, 1).tolist() == np.flatnonzero(model.predict(model.samples[0].values) == 1).tolist()
    assert len(seen.samples(1, 0)) == seen.matrix[1, 0]
    # Leaving a sample out can only hurt it, and among so many it rarely does.
    assert set(seen.samples(0, 1)) <= set(unseen.samples(0, 1))
    assert 0 <= unseen.errors - seen.errors < 30
