"""Everything that the three rules say about some points."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Flags, Floats, Ints
from .discriminant import posteriors_of, tied_for_best
from .language import tr
from .model import Model
from .settings import Rule
from .table import UNDEFINED


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Arrays are (points, classes). NaN stands for a number that a singular class leaves undefined."""

    model: Model
    points: Floats
    euclidean: Floats
    squared: Floats  # Mahalanobis D²
    log_scores: Floats  # ln(P·N)
    posteriors: Floats
    best: dict[Rule, Flags]  # for each defined rule, the classes that win or tie

    @staticmethod
    def of(model: Model, points: Floats) -> "Verdicts":
        scaled = model.scaled(points)
        plain = model.discriminant("euclidean").squared(scaled)
        euclidean = np.sqrt(plain)
        best: dict[Rule, Flags] = {"euclidean": tied_for_best(plain.T).T}
        if "bayes" in model.rules:
            bayes = model.discriminant("bayes")
            squared = bayes.squared(scaled)
            costs = squared + bayes.constants
            best |= {"mahalanobis": tied_for_best(squared.T).T, "bayes": tied_for_best(costs.T).T}
            scores = model.log_scores_of(costs)
            return Verdicts(
                model, points, euclidean, squared, scores, posteriors_of(costs.T, costs.T).T, best
            )
        undefined = np.full(euclidean.shape, np.nan)
        squared = undefined.copy()
        for index, gaussian in enumerate(model.gaussians):
            if gaussian.defect is None:
                squared[:, index] = np.square((scaled - gaussian.mean) @ gaussian.whitener).sum(axis=1)
        return Verdicts(model, points, euclidean, squared, undefined, undefined, best)

    @cached_property
    def distances(self) -> Floats:
        return np.sqrt(self.squared)

    @property
    def scores(self) -> Floats:
        """P·N, which can underflow to 0 or overflow where its log does not."""
        with np.errstate(over="ignore"):
            return np.exp(self.log_scores)

    def decisions(self, rule: Rule) -> Ints | None:
        return self.best[rule].argmax(axis=1) if rule in self.best else None

    def winners(self, rule: Rule, point: int) -> list[int]:
        """The deciding class and then any that tie with it; empty where the rule is undefined."""
        return (
            [k for k, wins in enumerate(self.best[rule][point].tolist()) if wins] if rule in self.best else []
        )

    def decision_text(self, rule: Rule, point: int) -> str:
        winners = self.winners(rule, point)
        if not winners:
            return UNDEFINED
        name = self.model.names[winners[0]]
        return tr("{name} (tie)", name=name) if len(winners) > 1 else name

    def disagree(self, point: int) -> bool:
        return len({self.winners(rule, point)[0] for rule in self.best}) > 1


def exp_text(log: float, digits: int = 6) -> str:
    """exp(log) as text, even where no float can hold it."""
    if math.isnan(log):
        return UNDEFINED
    if log == -math.inf:
        return "0"
    if abs(log) < 700:
        return f"{math.exp(log):.{digits}g}"
    if abs(log) > 1e9:  # the log has no digits left for a mantissa
        return f"exp({log:.{digits}g})"
    exponent, fraction = divmod(log / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry):+d}"


def exp_cell(log: float) -> float | str | None:
    """exp(log) as a table's cell: a number where a float can hold it, and text beyond."""
    if math.isnan(log):
        return None
    return math.exp(log) if abs(log) < 700 or log == -math.inf else exp_text(log, 4)
