"""Everything that the rules say about some points."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..base.language import tr
from ..base.table import UNDEFINED
from .discriminant import posteriors_of, tied_for_best
from .model import Model
from .rules import RULES, RuleKey


@dataclass(frozen=True, eq=False)
class Predictions:
    """Arrays are (points, classes). NaN stands for a number that a singular class leaves undefined."""

    model: Model
    points: Floats  # NaN where a feature was not measured
    euclidean: Floats
    squared: Floats  # Mahalanobis D²
    log_scores: Floats  # ln p(x|ω)P(ω)
    posteriors: Floats
    costs: dict[RuleKey, Floats]  # of each defined rule
    best: dict[RuleKey, Flags]  # the actions that win or tie

    @staticmethod
    def of(model: Model, points: Floats) -> Predictions:
        scaled = model.scaled(points)
        terms = model.terms(scaled)
        costs = {key: RULES[key].costs_given(model, scaled, terms) for key in model.rules}
        best = {key: tied_for_best(table.T).T for key, table in costs.items()}
        scores = posteriors = terms.bayes.T
        if not model.is_singular:
            scores = model.log_scores_of((terms.bayes + terms.shift).T)
            posteriors = posteriors_of(terms.bayes.copy(), np.empty_like(terms.bayes)).T
        return Predictions(
            model, points, np.sqrt(terms.euclidean.T), terms.squared.T, scores, posteriors, costs, best
        )

    @cached_property
    def distances(self) -> Floats:
        return np.sqrt(self.squared)

    @property
    def scores(self) -> Floats:
        """p(x|ω)P(ω), which can underflow to 0 or overflow where its log does not."""
        with np.errstate(over="ignore"):
            return np.exp(self.log_scores)

    @cached_property
    def risks(self) -> Floats:
        """(points, actions)."""
        return np.asarray(self.posteriors @ self.model.losses)

    @cached_property
    def missing(self) -> Flags:
        """(points, features)."""
        return np.isnan(self.points)

    def decisions(self, rule: RuleKey) -> Ints | None:
        return self.best[rule].argmax(axis=1) if rule in self.best else None

    def winners(self, rule: RuleKey, point: int) -> list[int]:
        """The chosen action and then any that tie with it; empty where the rule is undefined."""
        return (
            [k for k, wins in enumerate(self.best[rule][point].tolist()) if wins] if rule in self.best else []
        )

    def ranking(self, rule: RuleKey, point: int) -> list[int]:
        """The classes from the best to the worst."""
        winners = self.winners(rule, point)
        order = dict.fromkeys([*winners, *np.argsort(self.costs[rule][point]).tolist()])
        return [k for k in order if k < len(self.model.names)]

    def decision_text(self, rule: RuleKey, point: int) -> str:
        winners = self.winners(rule, point)
        if not winners:
            return UNDEFINED
        name = self.model.actions[winners[0]]
        return tr("{name} (tie)", name=name) if len(winners) > 1 else name

    def disagree(self, point: int) -> bool:
        return len({self.winners(rule, point)[0] for rule in self.best}) > 1
