"""Gaussian classifiers: the mathematics, the geometry and the files. No Qt, no VTK."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .base.errors import LabError, SingularCovarianceError
from .model.api import fit, from_gaussians, mahal
from .model.model import Model

if TYPE_CHECKING:
    from .evaluation.assumptions import check
    from .evaluation.comparison import compare_models
    from .evaluation.screening import outliers
    from .evaluation.summary import evaluate
    from .model.classifier import (
        GaussianClassifier as GaussianClassifier,
    )  # not in __all__, or * would load scikit-learn

__all__ = [
    "LabError",
    "Model",
    "SingularCovarianceError",
    "check",
    "compare_models",
    "evaluate",
    "fit",
    "from_gaussians",
    "mahal",
    "outliers",
]

# These need SciPy or scikit-learn, which are slow to load.
_ON_FIRST_USE = {
    "GaussianClassifier": ".model.classifier",
    "check": ".evaluation.assumptions",
    "compare_models": ".evaluation.comparison",
    "evaluate": ".evaluation.summary",
    "outliers": ".evaluation.screening",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name], __name__), name)
