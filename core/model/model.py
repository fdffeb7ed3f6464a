"""One Gaussian per class, and the rules that decide between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import LARGEST_VALUE, Flags, Floats, Ints, as_rows, by_name, column_names, require_finite
from ..base.errors import LabError, SingularCovarianceError
from ..base.language import tr
from ..base.listing import listed
from ..base.parallel import joined_blocks
from ..base.table import Position
from .class_sample import ClassSample
from .discriminant import Discriminant, first_best, posteriors_of, too_far
from .estimation import estimate
from .gaussian import Gaussian, Singularity
from .losses import action_losses
from .marginals import marginal_squares
from .moments import Moments, overall_of
from .priors import resolve_priors
from .rules import RULES, RuleKey, Terms
from .scaling import Scaling
from .settings import Loss, Priors, Settings, require_choice

_SEARCHED_ROWS = 500
_BLOCK_CELLS = 1 << 18


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Points are given in the data's own units; `gaussians` and discriminants are in scaled units."""

    labels: NDArray[Any]
    features: tuple[str, ...]
    samples: tuple[ClassSample, ...]
    settings: Settings
    scaling: Scaling
    gaussians: tuple[Gaussian, ...]
    priors: Floats
    named_columns: bool = False  # whether a data frame's columns are matched by name
    _quadrics: dict[RuleKey, Discriminant | None] = field(default_factory=dict, init=False)

    @staticmethod
    def of(
        labels: ArrayLike,
        features: tuple[str, ...],
        samples: Sequence[ClassSample],
        settings: Settings,
        named_columns: bool = False,
    ) -> Model:
        priors = resolve_priors(settings.priors, [len(sample.values) for sample in samples])
        scaling = Scaling.fitted(settings, features, [sample.moments for sample in samples])
        gaussians = estimate(samples, settings, scaling)
        return Model(
            np.asarray(labels), features, tuple(samples), settings, scaling, gaussians, priors, named_columns
        )

    def deciding_by(self, settings: Settings) -> Model:
        """The same Gaussians under these settings' priors and losses."""
        return replace(self, settings=settings, priors=resolve_priors(settings.priors, self.counts))

    def with_priors(self, priors: Priors) -> Model:
        return self.deciding_by(replace(self.settings, priors=priors))

    def with_losses(self, loss: Loss | None = None, reject: float | None = None) -> Model:
        return self.deciding_by(replace(self.settings, loss=loss, reject=reject))

    def __repr__(self) -> str:
        return f"Model(classes={self.classes}, features={list(self.features)}, {self.settings})"

    @property
    def classes(self) -> list[Any]:
        return list(self.labels.tolist())

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(str(label) for label in self.classes)

    @property
    def actions(self) -> tuple[str, ...]:
        """The names of all that can be decided: each class and then, if it has a cost, rejecting."""
        return self.names if self.settings.reject is None else (*self.names, tr("(rejected)"))

    @cached_property
    def losses(self) -> Floats:
        """(classes, actions)."""
        return action_losses(self.settings, len(self.labels))

    @cached_property
    def regrets(self) -> tuple[Ints, Floats]:
        """The classes that bear on a decision, and what each action costs them beyond their best, scaled to 1.

        One for which all actions cost alike is left out, since beside it the others' posteriors can underflow.
        """
        regrets = self.losses - self.losses.min(axis=1, keepdims=True)
        at_stake = regrets.any(axis=1) & (self.priors > 0)
        classes = np.flatnonzero(at_stake if at_stake.any() else self.priors)
        return classes, regrets[classes] / (regrets[classes].max() or 1)

    @property
    def counts(self) -> list[int]:
        return [len(sample.values) for sample in self.samples]

    @cached_property
    def means(self) -> Floats:
        return np.array([gaussian.mean for gaussian in self.gaussians])

    @property
    def covariances(self) -> Floats:
        return np.array([gaussian.covariance for gaussian in self.gaussians])

    @cached_property
    def overall(self) -> Moments:
        """Of all classes together, in the data's own units."""
        return overall_of(tuple(sample.moments for sample in self.samples))

    @cached_property
    def log_priors(self) -> Floats:
        return np.array([math.log(prior) if prior > 0 else -math.inf for prior in self.priors])

    @cached_property
    def whiteners(self) -> Floats:
        return np.array([gaussian.whitener for gaussian in self.gaussians])

    @cached_property
    def is_singular(self) -> bool:
        """Whether some class's Σ has no inverse."""
        return any(gaussian.singularity for gaussian in self.gaussians)

    @cached_property
    def all_rules(self) -> tuple[RuleKey, ...]:
        """The rules that results have a column for, whether or not they are defined."""
        return tuple(key for key, rule in RULES.items() if rule.applies(self.settings))

    @cached_property
    def rules(self) -> tuple[RuleKey, ...]:
        """Those that are defined."""
        return tuple(key for key in self.all_rules if not (self.is_singular and RULES[key].needs_inverse))

    def rule_or_fallback(self, rule: RuleKey = "bayes") -> RuleKey:
        """Bayes stands in for a rule that this model lacks, and the Euclidean rule for an undefined one."""
        return next(key for key in (rule, "bayes", "euclidean") if key in self.rules)

    @property
    def shares_covariance(self) -> bool:
        return self.settings.covariance in ("pooled", "spherical", "identity")

    def gaussian(self, index: int) -> Gaussian:
        """A class's Gaussian, or a refusal that says why its Σ has no inverse."""
        if self.gaussians[index].singularity:
            raise SingularCovarianceError(self.problem(index))
        return self.gaussians[index]

    def problems(self) -> list[str]:
        """Why each singular class has no Σ⁻¹."""
        found = [self.problem(index) for index, gaussian in enumerate(self.gaussians) if gaussian.singularity]
        return list(dict.fromkeys(found))

    def problem(self, index: int) -> str:
        singularity = self.gaussians[index].singularity
        if singularity is None:
            return ""
        if self.shares_covariance:
            return tr("The shared Σ has no inverse: {cause}.", cause=self._cause(singularity))
        return tr(
            "Class {name}'s Σ has no inverse: {cause}.",
            name=self.names[index],
            cause=self._cause(singularity),
        )

    def quadric(self, rule: RuleKey) -> Discriminant | None:
        """A defined rule's quadratic forms, if it has any."""
        if rule not in self._quadrics:
            if rule == "risk" and not self.settings.has_losses:
                raise LabError(tr("The rule “risk” needs a loss matrix or a cost of rejecting."))
            require_choice("rule", rule, self.all_rules)
            if rule not in self.rules:
                raise SingularCovarianceError(" ".join(self.problems()))
            self._quadrics[rule] = RULES[rule].quadric(self)
        return self._quadrics[rule]

    def discriminant(self, rule: RuleKey) -> Discriminant:
        quadric = self.quadric(rule)
        if quadric is None:
            raise LabError(tr("The rule {rule} has no distance of its own.", rule=rule))
        return quadric

    def terms(self, scaled: Floats) -> Terms:
        """NaN where a singular class leaves a term undefined."""
        if (missing := np.isnan(scaled)).any():
            return self._marginal_terms(scaled, missing)
        euclidean = self.discriminant("euclidean").squared(scaled).T
        if not self.is_singular:
            bayes = self.discriminant("bayes")
            squared = bayes.squared(scaled).T
            return Terms(euclidean, squared, squared + bayes.constants[:, None])
        undefined = np.full(len(scaled), np.nan)
        squared = np.array(
            [undefined if g.singularity else g.squared_distances(scaled) for g in self.gaussians]
        )
        return Terms(euclidean, squared, np.full(squared.shape, np.nan))

    def _marginal_terms(self, scaled: Floats, missing: Flags) -> Terms:
        if (np.abs(scaled) > LARGEST_VALUE).any():
            require_finite(np.where(missing, 0, scaled), tr("The points"), self.features)
        counts = np.einsum("nd->n", missing, dtype=np.intp)
        for row in np.flatnonzero(counts == len(self.features))[:1]:
            raise LabError(tr("Point {number} has no value at all.", number=row + 1))
        euclidean, squared, changes = marginal_squares(self.gaussians, scaled)
        if np.isinf(squared).any():
            raise too_far()
        if self.is_singular:
            return Terms(euclidean, squared, np.full(squared.shape, np.nan))
        least = changes.min(axis=0)
        changes -= least
        bayes = np.add(squared, changes, out=changes)
        bayes += self.discriminant("bayes").constants[:, None]
        return Terms(euclidean, squared, bayes, least - counts * math.log(2 * math.pi))

    def decide(self, rule: RuleKey, scaled: Floats, labels: NDArray[Any] | None = None) -> NDArray[Any]:
        """Each point's label, by default its class's index."""
        if (quadric := self.quadric(rule)) is not None:
            return quadric.decide(scaled, labels)
        step, costs = _BLOCK_CELLS // self.means.size + 1, RULES[rule].costs
        indices = joined_blocks(lambda rows: first_best(costs(self, scaled[rows]).T), len(scaled), step)
        return indices if labels is None else labels.take(indices)

    def scaled(self, points: ArrayLike) -> Floats:
        """Array-like points as (points, features) in scaled units."""
        return self.scaling.apply(self.unscaled(points))

    def unscaled(self, points: ArrayLike) -> Floats:
        name = tr("The points")
        if isinstance(points, list) and points and all(isinstance(row, dict) for row in points):
            points = np.concatenate([by_name(row, self.features, name) for row in points])
        elif isinstance(points, dict) or (self.named_columns and self._has_names(points)):
            points = by_name(points, self.features, name)
        return as_rows(points, name, len(self.features))

    def positions(self, point: Floats, scaled: bool = False) -> list[Position]:
        """A point's coordinates, each shown with the digits that its feature's offset uses up."""
        return list(map(Position, point.tolist(), self._offset_digits[scaled], strict=True))

    @cached_property
    def _offset_digits(self) -> tuple[list[int], list[int]]:
        """In the data's own units, and in scaled ones."""
        low, high = self.overall.low, self.overall.high

        def digits(low: Floats, high: Floats) -> list[int]:
            ratios = np.maximum(-low, high) / np.where(high > low, high - low, np.inf)
            return [int(math.log10(ratio)) + 1 if ratio > 100 else 0 for ratio in ratios.tolist()]

        return digits(low, high), digits(self.scaling.apply(low), self.scaling.apply(high))

    def distances(self, points: ArrayLike, rule: RuleKey = "mahalanobis") -> Floats:
        """The distance of each point from each class's mean, as (points, classes).

        Parameters
        ----------
        points
            (points, features) in the data's own units: an array, a data frame, or one point as a list or a dict.
            NaN is a feature that was not measured, and the marginal Gaussians are then used.
        rule
            "mahalanobis" for D, or "euclidean".
        """
        if rule == "risk":
            raise LabError(tr("The rule {rule} has no distance of its own.", rule=rule))
        return self._answer(
            points,
            self.discriminant(rule).distances,
            lambda _, terms: np.sqrt(terms.euclidean if rule == "euclidean" else terms.squared).T,
        )

    def log_scores(self, points: ArrayLike) -> Floats:
        """ln p(x|ω)P(ω), the log of each class's prior times its density, as (points, classes).

        Parameters
        ----------
        points
            As for `distances`.
        """
        costs = self._answer(points, self.discriminant("bayes").costs, lambda _, t: (t.bayes + t.shift).T)
        return self.log_scores_of(costs)

    def log_scores_of(self, costs: Floats) -> Floats:
        return -0.5 * (
            costs + (self.discriminant("bayes").baseline + len(self.features) * math.log(2 * math.pi))
        )

    def posteriors(self, points: ArrayLike) -> Floats:
        """The probability of each class given each point, as (points, classes).

        Parameters
        ----------
        points
            As for `distances`.
        """
        return self._answer(
            points, self.discriminant("bayes").posteriors, lambda _, t: posteriors_of(t.bayes, t.bayes).T
        )

    def risks(self, points: ArrayLike) -> Floats:
        """The expected loss of deciding each class at each point, as (points, classes).

        Parameters
        ----------
        points
            As for `distances`.
        """
        return np.asarray(self.posteriors(points) @ self.losses[:, : len(self.labels)])

    def predict(self, points: ArrayLike, rule: RuleKey = "bayes") -> NDArray[Any]:
        """Each point's label. A tie goes to the first class, and a rejected point gets None.

        Parameters
        ----------
        points
            As for `distances`.
        rule
            One of `all_rules`: "bayes", "mahalanobis", "euclidean" or, with a loss or a reject cost, "risk".
        """
        self.quadric(rule)  # refuses one that is unknown or undefined
        rejects = RULES[rule].can_reject and self.settings.reject is not None
        labels = np.append(self.labels.astype(object), [None]) if rejects else self.labels
        return self.choose(points, rule, labels)

    def choose(self, points: ArrayLike, rule: RuleKey, labels: NDArray[Any] | None = None) -> NDArray[Any]:
        """As `decide`, for points in the data's own units that may lack features."""
        names = np.arange(len(self.labels) + 1) if labels is None else labels
        return self._answer(
            points,
            lambda scaled: self.decide(rule, scaled, labels),
            lambda scaled, terms: names.take(first_best(RULES[rule].costs_given(self, scaled, terms).T)),
        )

    def _answer(
        self,
        points: ArrayLike,
        quickly: Callable[[Floats], NDArray[Any]],
        from_terms: Callable[[Floats, Terms], NDArray[Any]],
    ) -> NDArray[Any]:
        """The quick way refuses a missing value as it goes, so only the first of many points are searched for one."""
        scaled = self.scaled(points)
        if len(scaled) <= _SEARCHED_ROWS or not np.isnan(scaled[:_SEARCHED_ROWS]).any():
            try:
                return quickly(scaled)
            except LabError:
                pass
        return from_terms(scaled, self.terms(scaled))

    def _has_names(self, points: object) -> bool:
        """A Series may be one labelled row, or just numbers under a default index."""
        return hasattr(points, "columns") or not set(self.features).isdisjoint(column_names(points))

    def _cause(self, singularity: Singularity) -> str:
        columns = listed([self.features[column] for column in singularity.columns])
        if singularity.kind == "few":
            return tr(
                "it needs {needed} samples and has {count}",
                needed=singularity.needed,
                count=singularity.count,
            )
        if singularity.kind == "constant":
            return tr("there is no variation in {columns}", columns=columns)
        return tr(
            "{columns} are linearly dependent (rank {rank} of {width})",
            columns=columns,
            rank=singularity.rank,
            width=len(self.features),
        )
