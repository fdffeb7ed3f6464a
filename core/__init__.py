"""Gaussian classifiers: the mathematics, the geometry and the files. No Qt, no VTK."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .base.errors import LabError, SingularCovarianceError
from .model.api import fit, from_gaussians, mahal
from .model.model import Model

if TYPE_CHECKING:
    from .evaluation.screening import outliers
    from .evaluation.summary import evaluate

__all__ = [
    "LabError",
    "Model",
    "SingularCovarianceError",
    "evaluate",
    "fit",
    "from_gaussians",
    "mahal",
    "outliers",
]

# These need SciPy, which is slow to load.
_ON_FIRST_USE = {"evaluate": ".evaluation.summary", "outliers": ".evaluation.screening"}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name], __name__), name)
