"""The model as a scikit-learn estimator. Only this file needs scikit-learn."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from .api import fit
from .losses import read_loss
from .priors import PriorsLike, read_priors
from .rules import RuleKey
from .settings import Covariance, Estimator, Scale

# Tried in turn while Σ has no inverse. The last always has one.
_STAND_INS: tuple[Mapping[str, str], ...] = (
    {"estimator": "shrunk"},
    {"covariance": "spherical"},
    {"covariance": "identity"},
)


class GaussianClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One Gaussian for each class.

    NaN is a feature that was not measured: such a row is not fitted, and is decided from its other features.
    Where Σ has no inverse, a simpler one stands in with a warning, so that one fold cannot end a search.

    Parameters
    ----------
    priors, covariance, estimator, scale, loss
        As for `fit`. Numbers are in the order of `classes_`.
    rule
        "bayes", "mahalanobis", "euclidean" or "risk". By default it is "risk" with a loss, and otherwise "bayes".

    Attributes
    ----------
    model_
        The fitted `Model`, whose classes are indices in `classes_`.
    """

    def __init__(
        self,
        priors: PriorsLike = "counts",
        covariance: Covariance = "class",
        estimator: Estimator = "sample",
        scale: Scale = "none",
        loss: ArrayLike | None = None,
        rule: RuleKey | None = None,
    ) -> None:
        self.priors, self.covariance, self.estimator = priors, covariance, estimator
        self.scale, self.loss, self.rule = scale, loss, rule

    def fit(self, X: ArrayLike, y: ArrayLike) -> GaussianClassifier:
        values, labels = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        complete, names = ~np.isnan(values).any(axis=1), list(map(str, self.classes_.tolist()))
        for code in np.flatnonzero(np.bincount(codes[complete], minlength=len(names)) == 0)[:1]:
            raise LabError(tr("Class {name} has no samples to fit.", name=names[code]))
        options: dict[str, Any] = {
            "priors": read_priors(self.priors, names),
            "covariance": self.covariance,
            "estimator": self.estimator,
            "scale": self.scale,
            "loss": None if self.loss is None else read_loss(self.loss, names),
        }
        samples = (values, codes) if complete.all() else (values[complete], codes[complete])
        self.model_ = fit(*samples, **options)
        for stand_in in _STAND_INS:
            if self.model_.is_singular:
                warnings.warn(f"Σ has no inverse, so {stand_in} is tried instead.", stacklevel=2)
                self.model_ = fit(*samples, **{**options, **stand_in})
        self.model_.quadric(self._rule)  # refuses an unknown one
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        points = self._points(X)
        return self.model_.choose(points, self._rule, self.classes_)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posteriors, whatever the rule."""
        points = self._points(X)
        return self.model_.posteriors(points)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        return np.asarray(special.log_softmax(self.model_.log_scores(points), axis=1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @property
    def _rule(self) -> RuleKey:
        return self.rule or ("bayes" if self.loss is None else "risk")

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return np.asarray(
            validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        )
