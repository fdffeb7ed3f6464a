"""Data frames, dicts and their faults, through the Python API."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from mahalanobis_lab.core import LabError, fit, from_gaussians

MEAN = pd.Series({"a": 0.0, "b": 10.0})
COVARIANCE = pd.DataFrame([[1, 0], [0, 100]], index=["a", "b"], columns=["a", "b"])
FRAME = pd.DataFrame({"a": [1.0, 2, 4, 3], "b": [5.0, 3, 9, 1]})


@pytest.mark.parametrize(
    ("mean", "covariance"),
    [
        (MEAN, COVARIANCE),
        (MEAN, COVARIANCE.loc[["b", "a"], ["b", "a"]]),
        (MEAN, COVARIANCE.loc[:, ["b", "a"]]),
        (MEAN[["b", "a"]], COVARIANCE),
        (MEAN.to_dict(), pl.DataFrame({"b": [100, 0], "a": [0, 1]})),
        ([10, 0], COVARIANCE.loc[["b", "a"], ["b", "a"]]),
        (MEAN[["b", "a"]], [[100, 0], [0, 1]]),
    ],
)
def test_stated_gaussians_are_matched_by_name(mean, covariance):
    for first in ({}, {"j": (MEAN, COVARIANCE)}):
        model = from_gaussians({**first, "k": (mean, covariance)})
        for point in ({"b": 10, "a": 3}, pd.DataFrame({"b": [10], "a": [3]}), pd.Series({"b": 10, "a": 3})):
            np.testing.assert_allclose(model.distances(point), 3)


def test_dicts_are_points_and_tables():
    model, expected = fit(FRAME.to_dict("list")), fit(FRAME.to_numpy()).distances([[1, 2], [3, 4]])
    np.testing.assert_array_equal(model.distances({"b": [2, 4], "a": [1, 3]}), expected)
    np.testing.assert_array_equal(model.distances([{"b": 2, "a": 1}, {"a": 3, "b": 4}]), expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit(FRAME.assign(b=pd.array([1, pd.NA, 2, 3]))), "X, row 2, column b: the value is missing"),
        (lambda: fit(FRAME.assign(site=list("pqrs"))), "X, row 1, column site: “p” is not a number"),
        (lambda: fit(pl.DataFrame({"a": [1, 2], "site": ["p", "q"]})), "column site: “p”"),
        (lambda: fit(FRAME, pd.array(["p", "p", pd.NA, "q"])), "the first in row 3"),
        (lambda: fit(FRAME).predict([[pd.NA, np.inf]]), "row 1, column b: the value is"),
        (lambda: fit(FRAME).predict({"a": 1, "c": 2}), "lack these columns: b. They have: a, c"),
        (lambda: fit(FRAME).predict({"a": 1, "b": "tall"}), "b: “tall” is not a number"),
        (lambda: from_gaussians({"k": (MEAN.rename({"b": "c"}), COVARIANCE)}), "a, c, not a, b"),
        (lambda: from_gaussians({"k": 3}), "Class k needs a pair"),
    ],
)
def test_a_fault_is_named(call, message):
    with pytest.raises(LabError, match=message):
        call()
