"""Gaussian classifiers: the mathematics, the geometry and the files. No Qt, no VTK."""

from .api import fit, from_gaussians, mahal
from .errors import LabError, SingularCovarianceError
from .model import Model

__all__ = ["LabError", "Model", "SingularCovarianceError", "fit", "from_gaussians", "mahal"]
