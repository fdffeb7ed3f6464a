"""The decision rules. Everything else loops over a model's rules, so a new one only has to be registered here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..base.parallel import serial_product
from ..base.table import Cell, exp_cell
from .discriminant import Discriminant, relative_weights
from .losses import mistake_weights
from .settings import Settings

if TYPE_CHECKING:
    from .model import Model
    from .predictions import Predictions

RuleKey = str

BAYES_DISCRIMINANT = (
    r"g_i(\mathbf{x}) = -\frac{1}{2} D_i^2 - \frac{1}{2} \ln \, \left| \, \Sigma_i \right| + \ln P(\omega_i)"
)
CONDITIONAL_RISK = (
    r"R(\alpha_i | \mathbf{x}) = \sum_j \lambda(\alpha_i | \omega_j) \, P(\omega_j | \mathbf{x})"
)


class Rule(ABC):
    """A way to choose a class: the least cost wins. Points are in the model's scaled units."""

    key: ClassVar[RuleKey]  # in options, JSON and scene files
    symbol: ClassVar[str]  # of the number that it compares
    needs_inverse: ClassVar[bool] = True  # whether it is undefined while a class is singular
    uses_priors: ClassVar[bool] = True  # or losses, which change as freely
    can_reject: ClassVar[bool] = False  # if so, its costs have a column for each of the model's `actions`

    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def costs(self, model: Model, points: Floats) -> Floats:
        """(points, classes), none below zero."""

    def costs_given(self, model: Model, points: Floats, terms: Terms) -> Floats:
        """The same, where the points' terms are at hand."""
        return self.costs(model, points)

    def quadric(self, model: Model) -> Discriminant | None:
        """The costs as quadratic forms, if they are. Regions and error rates are then exact."""
        return None

    def applies(self, settings: Settings) -> bool:
        return True

    def method(self) -> tuple[str, str]:
        """A sentence and a TeX formula for the report."""
        return f"{self.name()}: {self.hint()}", ""

    def figures(self, predictions: Predictions) -> dict[str, Floats]:
        """The (points, classes) numbers that JSON gives."""
        return {"costs": predictions.costs[self.key]}

    def cells(self, predictions: Predictions) -> list[list[Cell]]:
        """The (points, classes) values of `symbol`."""
        return list(next(iter(self.figures(predictions).values())).tolist())


@dataclass(frozen=True, eq=False)
class Terms:
    """What the closed-form rules are made of. Each array is (classes, points)."""

    euclidean: Floats  # ‖x − μ‖²
    squared: Floats  # D²
    bayes: Floats  # D² + ln|Σ| − 2 ln P(ω), plus one constant for each point
    shift: Floats | float = 0.0  # the part of that constant which missing features account for


class ClosedFormRule(Rule):
    """A rule that needs only the terms, so that leaving a sample out needs no refit."""

    @abstractmethod
    def costs_from(self, model: Model, terms: Terms) -> Floats:
        """(classes, points)."""

    def costs(self, model: Model, points: Floats) -> Floats:
        return self.costs_given(model, points, model.terms(points))

    def costs_given(self, model: Model, points: Floats, terms: Terms) -> Floats:
        return self.costs_from(model, terms).T


class Euclidean(ClosedFormRule):
    key, symbol, needs_inverse, uses_priors = "euclidean", "‖x − μ‖", False, False

    def name(self) -> str:
        return tr("Euclidean")

    def hint(self) -> str:
        return tr("Chooses the class whose mean is nearest: the least ‖x − μ‖.")

    def method(self) -> tuple[str, str]:
        return tr("The Euclidean rule chooses the class with the least ‖x − μ‖."), ""

    def costs_from(self, model: Model, terms: Terms) -> Floats:
        return terms.euclidean

    def quadric(self, model: Model) -> Discriminant:
        return Discriminant.euclidean(model.means, model.features)

    def figures(self, predictions: Predictions) -> dict[str, Floats]:
        return {"distances": predictions.euclidean}


class Mahalanobis(ClosedFormRule):
    key, symbol, uses_priors = "mahalanobis", "D", False

    def name(self) -> str:
        return tr("Mahalanobis")

    def hint(self) -> str:
        return tr("Chooses the least D, which measures distance in each class's own spread.")

    def method(self) -> tuple[str, str]:
        return tr(
            "The Mahalanobis rule chooses the least D:"
        ), r"D_i^2 = (\mathbf{x} - \mu_i)^t \, \Sigma_i^{-1} (\mathbf{x} - \mu_i)"

    def costs_from(self, model: Model, terms: Terms) -> Floats:
        return terms.squared

    def quadric(self, model: Model) -> Discriminant:
        return Discriminant(model.means, model.whiteners, np.zeros(len(model.means)), features=model.features)

    def figures(self, predictions: Predictions) -> dict[str, Floats]:
        return {"distances": predictions.distances}


class Bayes(ClosedFormRule):
    key, symbol = "bayes", "p(x|ω)P(ω)"

    def name(self) -> str:
        return tr("Bayes")

    def hint(self) -> str:
        return tr("Chooses the greatest p(x|ω)P(ω): D again, corrected by each class's volume and prior.")

    def method(self) -> tuple[str, str]:
        sentence = tr(
            "The Bayes rule chooses the greatest p(x|ω)P(ω). Its logarithm, without the term −(d/2)·ln 2π that "
            "all classes share, is the discriminant function:"
        )
        return sentence, BAYES_DISCRIMINANT

    def costs_from(self, model: Model, terms: Terms) -> Floats:
        return terms.bayes

    def quadric(self, model: Model) -> Discriminant:
        constants = np.array([gaussian.log_det for gaussian in model.gaussians]) - 2 * model.log_priors
        return Discriminant.above_one(model.means, model.whiteners, constants, model.features)

    def figures(self, predictions: Predictions) -> dict[str, Floats]:
        return {
            "scores": predictions.scores,
            "log_scores": predictions.log_scores,
            "posteriors": predictions.posteriors,
        }

    def cells(self, predictions: Predictions) -> list[list[Cell]]:
        return [list(map(exp_cell, logs)) for logs in predictions.log_scores.tolist()]


class Risk(ClosedFormRule):
    key, symbol, can_reject = "risk", "R(α|x)", True

    def name(self) -> str:
        return tr("Min risk")

    def hint(self) -> str:
        return tr("Chooses the action with the least expected loss: the posteriors, weighed by the losses.")

    def method(self) -> tuple[str, str]:
        return tr(
            "The minimum-risk rule chooses the action with the least conditional risk:"
        ), CONDITIONAL_RISK

    def applies(self, settings: Settings) -> bool:
        return settings.has_losses

    def costs(self, model: Model, points: Floats) -> Floats:
        return _regrets(model, model.discriminant("bayes").costs(points).T).T

    def costs_from(self, model: Model, terms: Terms) -> Floats:
        return _regrets(model, terms.bayes)

    def quadric(self, model: Model) -> Discriminant | None:
        """Where only the true class sets a mistake's loss, the rule is Bayes's with those losses in the priors."""
        weights = mistake_weights(model.losses)
        if weights is None or not (weights * model.priors).any():
            return None
        with np.errstate(divide="ignore"):
            constants = model.discriminant("bayes").constants - 2 * np.log(weights)
        return Discriminant.above_one(model.means, model.whiteners, constants, model.features)

    def figures(self, predictions: Predictions) -> dict[str, Floats]:
        return {"risks": predictions.risks[:, : len(predictions.model.names)]}


def _regrets(model: Model, bayes: Floats) -> Floats:
    """(actions, points): the risks, less what no action avoids, and up to a factor for each point."""
    classes, regrets = model.regrets
    return serial_product(regrets.T, relative_weights(bayes[classes]))


# In the order in which they are shown.
RULES: dict[RuleKey, Rule] = {rule.key: rule for rule in (Euclidean(), Mahalanobis(), Bayes(), Risk())}


def rule_name(key: RuleKey) -> str:
    return RULES[key].name()


def rule_hint(key: RuleKey) -> str:
    return RULES[key].hint()
