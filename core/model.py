"""One Gaussian per class, and the three rules that decide between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, as_rows, by_name, column_names
from .class_sample import ClassSample
from .discriminant import Discriminant
from .errors import SingularCovarianceError
from .estimation import estimate
from .gaussian import Defect, Gaussian
from .language import tr
from .listing import listed
from .moments import Moments, combined
from .priors import resolve_priors
from .scaling import Scaling
from .settings import RULES, Priors, Rule, Settings, require_choice
from .table import Position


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
    _discriminants: dict[Rule, Discriminant] = field(default_factory=dict, init=False)

    @staticmethod
    def of(
        labels: ArrayLike, features: tuple[str, ...], samples: Sequence[ClassSample], settings: Settings
    ) -> "Model":
        priors = resolve_priors(settings.priors, [len(sample.values) for sample in samples])
        scaling = Scaling.fitted(settings, features, [sample.moments for sample in samples])
        gaussians = estimate(samples, settings, scaling)
        return Model(np.asarray(labels), features, tuple(samples), settings, scaling, gaussians, priors)

    def with_priors(self, priors: Priors) -> "Model":
        """The same Gaussians under other priors."""
        settings = replace(self.settings, priors=priors)
        return replace(self, settings=settings, priors=resolve_priors(priors, self.counts))

    def __repr__(self) -> str:
        return f"Model(classes={self.classes}, features={list(self.features)}, {self.settings})"

    @property
    def classes(self) -> list[Any]:
        return list(self.labels.tolist())

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(str(label) for label in self.classes)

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
        return combined([sample.moments for sample in self.samples])

    @cached_property
    def log_priors(self) -> Floats:
        return np.array([math.log(prior) if prior > 0 else -math.inf for prior in self.priors])

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that are defined: only the Euclidean one while a class is singular."""
        return ("euclidean",) if any(gaussian.defect for gaussian in self.gaussians) else RULES

    @property
    def shares_covariance(self) -> bool:
        return self.settings.covariance in ("pooled", "spherical", "identity")

    def problems(self) -> list[str]:
        """Why each singular class has no Σ⁻¹."""
        found = [self.problem(index) for index, gaussian in enumerate(self.gaussians) if gaussian.defect]
        return list(dict.fromkeys(found))

    def problem(self, index: int) -> str:
        defect = self.gaussians[index].defect
        if defect is None:
            return ""
        if self.shares_covariance:
            return tr("The shared Σ has no inverse: {cause}.", cause=self._cause(defect))
        return tr(
            "Class {name}'s Σ has no inverse: {cause}.", name=self.names[index], cause=self._cause(defect)
        )

    def discriminant(self, rule: Rule) -> Discriminant:
        if rule not in self._discriminants:
            self._discriminants[rule] = self._build_discriminant(rule)
        return self._discriminants[rule]

    def scaled(self, points: ArrayLike) -> Floats:
        """Array-like points as (points, features) in scaled units."""
        name = tr("The points")
        if isinstance(points, list | tuple) and points and all(isinstance(row, Mapping) for row in points):
            points = np.concatenate([by_name(row, self.features, name) for row in points])
        elif isinstance(points, Mapping) or (self.named_columns and self._has_names(points)):
            points = by_name(points, self.features, name)
        return self.scaling.apply(as_rows(points, name, len(self.features)))

    def positions(self, point: Floats, scaled: bool = False) -> list[Position]:
        """A point's coordinates, each shown with the digits that its feature's offset uses up."""
        return list(map(Position, point.tolist(), self._offset_digits[scaled]))

    @cached_property
    def _offset_digits(self) -> tuple[list[int], list[int]]:
        """In the data's own units, and in scaled ones."""
        low, high = self.overall.low, self.overall.high

        def digits(low: Floats, high: Floats) -> list[int]:
            ratios = np.maximum(-low, high) / np.where(high > low, high - low, np.inf)
            return [int(math.log10(ratio)) + 1 if ratio > 100 else 0 for ratio in ratios.tolist()]

        return digits(low, high), digits(self.scaling.apply(low), self.scaling.apply(high))

    def distances(self, points: ArrayLike, rule: Rule = "mahalanobis") -> Floats:
        """(points, classes): the Mahalanobis D, or the Euclidean distance, from each class's mean."""
        return self.discriminant(rule).distances(self.scaled(points))

    def log_scores(self, points: ArrayLike) -> Floats:
        """(points, classes): ln(P·N)."""
        return self.log_scores_of(self.discriminant("bayes").costs(self.scaled(points)))

    def log_scores_of(self, costs: Floats) -> Floats:
        return -0.5 * (
            costs + (self.discriminant("bayes").baseline + len(self.features) * math.log(2 * math.pi))
        )

    def posteriors(self, points: ArrayLike) -> Floats:
        """(points, classes): the probability of each class, given the point."""
        return self.discriminant("bayes").posteriors(self.scaled(points))

    def predict(self, points: ArrayLike, rule: Rule = "bayes") -> NDArray[Any]:
        """Each point's label. A tie goes to the first class."""
        return self.discriminant(rule).decide(self.scaled(points), self.labels)

    def _build_discriminant(self, rule: Rule) -> Discriminant:
        require_choice("rule", rule, RULES)
        if rule not in self.rules:
            raise SingularCovarianceError(" ".join(self.problems()))
        count, width = self.means.shape
        if rule == "euclidean":
            return Discriminant(
                self.means,
                np.tile(np.eye(width), (count, 1, 1)),
                np.zeros(count),
                plain=True,
                features=self.features,
            )
        # Stored transposed, as the block product reads them.
        whiteners = np.array([gaussian.whitener.T for gaussian in self.gaussians]).transpose(0, 2, 1)
        if rule == "mahalanobis":
            return Discriminant(self.means, whiteners, np.zeros(count), features=self.features)
        constants = np.array([gaussian.log_det for gaussian in self.gaussians]) - 2 * self.log_priors
        # Costs count from 1 upwards, so that one relative tolerance finds ties in any units.
        return Discriminant(
            self.means,
            whiteners,
            constants - (constants.min() - 1),
            constants.min() - 1,
            features=self.features,
        )

    def _has_names(self, points: object) -> bool:
        """A Series may be one labelled row, or just numbers under a default index."""
        return hasattr(points, "columns") or not set(self.features).isdisjoint(column_names(points))

    def _cause(self, defect: Defect) -> str:
        columns = listed([self.features[column] for column in defect.columns])
        if defect.kind == "few":
            return tr("it needs {needed} samples and has {count}", needed=defect.needed, count=defect.count)
        if defect.kind == "constant":
            return tr("there is no variation in {columns}", columns=columns)
        return tr(
            "{columns} are linearly dependent (rank {rank} of {width})",
            columns=columns,
            rank=defect.rank,
            width=len(self.features),
        )
