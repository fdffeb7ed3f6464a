from itertools import product
from typing import get_args

import numpy as np
import pytest

from mahalanobis_lab.core import evaluate, outliers
from mahalanobis_lab.core.base.errors import Cancelled
from mahalanobis_lab.core.evaluation import simulation
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.model.settings import Covariance, Estimator
from mahalanobis_lab.core.results import errors as error_results
from mahalanobis_lab.core.results.error_sentences import error_explanation
from mahalanobis_lab.core.scene.fitting import fit_scene


def test_the_explanation_follows_the_numbers(lab, model_of):
    def explained(model):
        return error_explanation(evaluate(model))

    assert all(
        words in explained(fit_scene(lab))
        for words in ("20 %", "50 %", "32.2 %", "learnt their noise", "too few")
    )
    assert "by their priors" in explained(fit_scene(lab).with_priors((0.8, 0.1, 0.1)))
    groups = [np.random.default_rng(k).normal(k, size=(2000, 2)) for k in range(2)]
    assert all(words in explained(model_of(groups)) for words in ("little of their noise", "within chance"))
    assert "stated" in explained(model_of(groups, stated=(0, 1)))
    assert "no samples" in explained(model_of([g[:0] for g in groups], stated=(0, 1)))
    assert "No sample can be left out" in explained(model_of([g[:3] for g in groups]))
    assert "one class" in explained(model_of(groups[:1]))


@pytest.mark.parametrize(
    ("covariance", "estimator"), list(product(get_args(Covariance), get_args(Estimator)))
)
def test_degenerate_data_gives_sound_figures(model_of, monkeypatch, covariance, estimator):
    monkeypatch.setattr(simulation, "_BUDGET", 0)
    generator = np.random.default_rng(0)
    for counts, width, stated in [
        ((1,), 1, ()),
        ((1, 1), 2, ()),
        ((2, 1, 5), 2, ()),
        ((3, 0), 2, (1,)),
        ((0,), 1, (0,)),
    ]:
        groups = [generator.integers(0, 3, (count, width)).astype(float) for count in counts]
        model = model_of(groups, stated, covariance=covariance, estimator=estimator, scale="range")
        found = evaluate(model)
        assert len(error_results.summary_table(found).rows) == len(error_results.rate_table(found).rows) == 3
        for rule in model.rules:
            unseen = found.leave_one_out.rules[rule]
            assert (unseen.matrix.sum(axis=1) + unseen.undecided).tolist() == list(counts)
            assert 0 <= found.model_errors.rules[rule].error <= 1
        for group, gaussian in zip(outliers(model).classes, model.gaussians, strict=True):
            assert (group is None) == (gaussian.singularity is not None)
            assert group is None or (
                ((group.tails() >= 0) & (group.tails() <= 1)).all() and group.point_cutoff > 0
            )


@pytest.mark.parametrize(
    "work", [evaluate, outliers, lambda model, progress: experiment(model, [5], 3, 0, progress)]
)
def test_progress_rises_and_can_cancel(lab, monkeypatch, work):
    monkeypatch.setattr(simulation, "_BUDGET", 0)
    model, fractions = fit_scene(lab.with_settings(estimator="shrunk")), []
    work(model, progress=fractions.append)
    assert len(fractions) > 10 and (np.diff([0, *fractions, 1]) > -1e-12).all()

    def cancel(fraction):
        if fraction > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        work(model, progress=cancel)
