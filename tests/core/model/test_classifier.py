import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from mahalanobis_lab.core import GaussianClassifier


@pytest.mark.parametrize(
    "options", [{}, {"covariance": "pooled", "scale": "zscore"}, {"estimator": "shrunk"}]
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_is_an_estimator(options):
    check_estimator(GaussianClassifier(**options))


def test_pipelines_and_searches():
    X, y = load_wine(return_X_y=True, as_frame=True)
    ours, theirs = (
        make_pipeline(StandardScaler(), m)
        for m in (GaussianClassifier(estimator="mle"), QuadraticDiscriminantAnalysis())
    )
    assert_array_equal(cross_val_score(ours, X, y), cross_val_score(theirs, X, y))
    assert_allclose(ours.fit(X, y).predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-9)
    search = GridSearchCV(GaussianClassifier(), {"covariance": ["identity", "pooled"]}).fit(X, y)
    assert search.best_params_ == {"covariance": "pooled"}


def test_priors_and_losses_follow_its_classes():
    X, y = np.array([[-1], [1], [1], [3]]), np.array(["10", "10", "9", "9"])
    assert GaussianClassifier(priors={"9": 0.9, "10": 0.1}).fit(X, y).predict([[0.5]]).tolist() == ["9"]
    assert GaussianClassifier(loss=[[0, 9], [1, 0]]).fit(X, y).predict([[1.5]]).tolist() == ["10"]


def test_a_singular_covariance_is_replaced_with_a_warning():
    X, y = load_wine(return_X_y=True)
    with pytest.warns(UserWarning, match="shrunk"):
        assert GaussianClassifier().fit(X[::8], y[::8]).score(X, y) > 0.9


def test_importing_core_does_not_load_scikit_learn():
    script = "import sys; from mahalanobis_lab.core import *; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
