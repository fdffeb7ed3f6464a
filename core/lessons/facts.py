"""The facts that a caption can quote, such as {D P3 2}: each is worked out from a scene."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from ..base.language import source_text
from ..base.table import UNDEFINED, Cell, exp_text, percent, shown
from ..evaluation.bounds import pair_bounds
from ..evaluation.confusion import Confusion, training
from ..evaluation.held_out import leave_one_out
from ..evaluation.integration import model_error
from ..evaluation.ratio_tests import minimax
from ..evaluation.roc import OperatingPoint, roc
from ..evaluation.screening import outliers
from ..geometry.equations import equation_of
from ..geometry.intervals import intervals
from ..model.coverage import coverage, level_for
from ..model.gaussian import correlations_of
from ..model.model import Model
from ..model.predictions import Predictions
from ..model.rules import RULES, RuleKey
from ..results.explanation import explain, worksheet
from ..results.missing_features import with_means
from ..scene.scene import Scene

# These set a question rather than answer it, so a quiz leaves them on show.
GIVEN = ("point", "mean", "deviations", "correlation", "prior", "count", "coverage", "loss", "reject")
# These take longer than a frame.
SLOW = (
    "training",
    "left_out",
    "model_error",
    "outliers",
    "tail",
    "model_risk",
    "model_rejected",
    "false_alarms",
    "hits",
    "minimax",
)


@dataclass(frozen=True)
class Facts:
    """Arguments are the names of test points, classes and rules. One that is unknown raises a ValueError."""

    scene: Scene
    model: Model

    def table(self) -> dict[str, Callable[..., str]]:
        model, n_features, of_class, point = self.model, len(self.scene.columns), self._class, self._point
        return {
            "point": lambda p: _vector(self.predictions.points[point(p)].tolist()).replace(UNDEFINED, "?"),
            "euclid": lambda p, k: _number(self.predictions.euclidean[point(p), of_class(k)]),
            "D": lambda p, k: _number(self.predictions.distances[point(p), of_class(k)]),
            "D2": lambda p, k: _number(self.predictions.squared[point(p), of_class(k)]),
            "posterior": lambda p, k: percent(self.predictions.posteriors[point(p), of_class(k)]),
            "confidence": lambda p: percent(self.predictions.posteriors[point(p)].max()),
            "decision": lambda p, rule: self.predictions.decision_text(_rule(rule), point(p)),
            "decisions": lambda rule: ", ".join(
                self.predictions.decision_text(_rule(rule), p) for p in range(len(self.scene.points))
            ),
            "why": lambda p: explain(self.predictions, point(p)),
            "risk": lambda p, k: _number(self.predictions.risks[point(p), of_class(k)], 3),
            "filled": lambda p, rule: with_means(self.predictions, point(p)).decision_text(_rule(rule), 0),
            "loss": lambda true, decided: _number(model.losses[of_class(true), of_class(decided)]),
            "reject": lambda: _number(model.settings.reject),
            "thresholds": lambda rule: ", ".join(map(_number, self._cuts(_rule(rule)))),
            "model_risk": lambda rule: _number(model_error(model, _rule(rule)).risk, 3),
            "model_rejected": lambda: percent(model_error(model, "risk").rejected),
            "false_alarms": lambda a, b: percent(self._operating(a, b).false_alarm),
            "hits": lambda a, b: percent(self._operating(a, b).hit),
            "minimax": lambda a, b: _number(minimax(model, of_class(a), of_class(b)).prior, 3),
            "offset": lambda p, k: _vector(self._worked(p, k, 2)),
            "product": lambda p, k: _vector(self._worked(p, k, -3)),
            "mean": lambda k: _vector(model.means[of_class(k)].tolist()),
            "deviations": lambda k: _vector(model.gaussians[of_class(k)].deviations.tolist()),
            "correlation": lambda k, i, j: _number(
                correlations_of(model.covariances[of_class(k)])[1][int(i) - 1, int(j) - 1], 2
            ),
            "volume": lambda k: exp_text(model.gaussians[of_class(k)].log_volume, 3),
            "prior": lambda k: _number(model.priors[of_class(k)], 2),
            "count": lambda k: str(model.counts[of_class(k)]),
            "coverage": lambda level: percent(coverage(float(level), n_features)),
            "level": lambda share: _number(level_for(float(share), n_features), 3),
            "kind": lambda a, b: equation_of(self.scene, self.model, of_class(a), of_class(b)).kind,
            "problem": lambda: model.problems()[0],
            "training": lambda rule: _rate(training(model).rules[_rule(rule)]),
            "left_out": lambda rule: _rate(leave_one_out(model).rules[_rule(rule)]),
            "model_error": lambda rule: percent(model_error(model, _rule(rule)).error),
            "bhattacharyya": lambda a, b: percent(pair_bounds(model, of_class(a), of_class(b)).bhattacharyya),
            "outliers": lambda: str(sum(len(found.flagged) for found in outliers(model).classes if found)),
            "tail": lambda p, k: _number(
                outliers(model).of_points(self.predictions.points).tails[point(p), of_class(k)], 2
            ),
            "chi_tail": lambda p, k: _number(
                1 - coverage(self.predictions.distances[point(p), of_class(k)], n_features), 1
            ),
        }

    @cached_property
    def predictions(self) -> Predictions:
        return Predictions.of(self.model, self.scene.coordinates)

    def _point(self, name: str) -> int:
        return [point.name for point in self.scene.points].index(name)

    def _class(self, name: str) -> int:
        names = self.scene.data.names
        return (names if name in names else tuple(map(source_text, names))).index(name)

    def _worked(self, point: str, name: str, step: int) -> Iterable[Cell]:
        sheet = worksheet(self.model, self.predictions.points[self._point(point)], self._class(name))
        return sheet.rows[step][1:]

    def _cuts(self, rule: RuleKey) -> list[float]:
        if len(self.model.features) > 1:
            raise ValueError(rule)
        return list(intervals(self.model, rule).cuts.round(12).tolist())

    def _operating(self, first: str, second: str) -> OperatingPoint:
        return roc(self.model, self._class(first), self._class(second)).points[
            self.model.rule_or_fallback("risk")
        ]


def _rule(name: str) -> RuleKey:
    return RULES[name].key


def _number(value: Cell, digits: int = 4) -> str:
    return shown(value, digits).replace("-", "−")


def _vector(values: Iterable[Cell]) -> str:
    return f"({', '.join(map(_number, values))})"


def _rate(confusion: Confusion) -> str:
    return shown(None) if confusion.rate is None else percent(confusion.rate)
