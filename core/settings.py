"""The choices that turn data into a model."""

from dataclasses import dataclass
from typing import Literal, get_args

from .arrays import LARGEST_VALUE
from .errors import LabError
from .language import tr

Rule = Literal["euclidean", "mahalanobis", "bayes"]
Covariance = Literal["class", "pooled", "diagonal", "spherical", "identity"]
Estimator = Literal["sample", "mle", "shrunk", "robust"]
Scale = Literal["none", "zscore", "range"]
Priors = Literal["counts", "equal"] | tuple[float, ...]

RULES: tuple[Rule, ...] = get_args(Rule)


@dataclass(frozen=True)
class Settings:
    priors: Priors = "counts"  # numbers are in class order
    covariance: Covariance = "class"
    estimator: Estimator = "sample"
    scale: Scale = "none"
    units: tuple[tuple[str, float], ...] = ()  # (feature, factor that its values are multiplied by)

    def __post_init__(self) -> None:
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


def rule_name(rule: Rule) -> str:
    return {"euclidean": tr("Euclidean"), "mahalanobis": tr("Mahalanobis"), "bayes": tr("Bayes")}[rule]
