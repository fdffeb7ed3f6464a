"""The choices that turn data into a model."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..base.arrays import LARGEST_VALUE
from ..base.errors import LabError
from ..base.language import tr

Covariance = Literal["class", "pooled", "diagonal", "spherical", "identity"]
Estimator = Literal["sample", "mle", "shrunk", "robust"]
Scale = Literal["none", "zscore", "range"]
Priors = Literal["counts", "equal"] | tuple[float, ...]
Loss = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Settings:
    priors: Priors = "counts"  # numbers are in class order
    covariance: Covariance = "class"
    estimator: Estimator = "sample"
    scale: Scale = "none"
    units: tuple[tuple[str, float], ...] = ()  # (feature, factor that its values are multiplied by)
    loss: Loss | None = None  # rows are true classes, and columns are decisions
    reject: float | None = None  # the loss of declining to decide

    @property
    def has_losses(self) -> bool:
        return self.loss is not None or self.reject is not None

    @property
    def of_fit(self) -> Settings:
        """Those on which the Gaussians depend."""
        return Settings("equal", self.covariance, self.estimator, self.scale, self.units)

    def __post_init__(self) -> None:
        if self.reject is not None and not 0 <= self.reject <= LARGEST_VALUE:
            raise LabError(tr("The cost of rejecting must be from 0 to 1e100."))
        require_choice("covariance", self.covariance, get_args(Covariance))
        require_choice("estimator", self.estimator, get_args(Estimator))
        require_choice("scale", self.scale, get_args(Scale))
        for feature, factor in self.units:
            if not LARGEST_VALUE**-0.2 <= factor <= LARGEST_VALUE**0.2:
                raise LabError(
                    tr("The unit factor of {feature} must be from 1e-20 to 1e20.", feature=feature)
                )


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise LabError(
            tr(
                "{name} must be one of {choices}, not “{value}”.",
                name=name,
                choices=", ".join(choices),
                value=value,
            )
        )


def covariance_choices() -> list[tuple[Covariance, str, str]]:
    """Each setting with its name and what it teaches."""
    return [
        ("class", tr("Per class"), tr("Each class has its own Σ, so the boundaries are quadrics.")),
        ("pooled", tr("Pooled"), tr("All classes share one Σ, so the boundaries flatten into planes.")),
        (
            "diagonal",
            tr("Diagonal"),
            tr("Each class keeps its variances and ignores correlations: naive Bayes."),
        ),
        ("spherical", tr("Spherical"), tr("One σ²I for all: the shells are equal spheres.")),
        ("identity", tr("Identity"), tr("Σ = I, which turns the Mahalanobis rule into the Euclidean rule.")),
    ]


def estimator_choices() -> list[tuple[Estimator, str, str]]:
    return [
        (
            "sample",
            tr("Sample, over n − 1"),
            tr("The unbiased covariance, as in the lab and in MATLAB's cov."),
        ),
        ("mle", tr("Maximum likelihood, over n"), tr("Slightly smaller shells, as in scikit-learn.")),
        (
            "shrunk",
            tr("Shrunk"),
            tr("Pulls Σ toward a sphere of standardised features, which gives it an inverse."),
        ),
        ("robust", tr("Robust"), tr("Minimum covariance determinant: fits the bulk and ignores outliers.")),
    ]


def scale_choices() -> list[tuple[Scale, str, str]]:
    return [
        ("none", tr("As measured"), tr("The features keep their own units.")),
        ("zscore", tr("z-scores"), tr("Each feature gets mean 0 and deviation 1 over all classes together.")),
        ("range", tr("From −1 to 1"), tr("Each feature's range over all classes together becomes −1 to 1.")),
    ]
