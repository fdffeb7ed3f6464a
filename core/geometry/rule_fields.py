"""The cost field of a model's rule."""

import numpy as np

from ..base.arrays import Floats
from ..model.model import Model
from ..model.rules import RULES, RuleKey
from .cost_fields import CostField, QuadricField, SampledField
from .risk_field import RiskField
from .space import Space

_MAX_COST = 1e100


def field_along(model: Model, rule: RuleKey, origin: Floats, steps: Floats) -> CostField:
    """The costs at the data points origin + w·steps."""
    origin, steps = model.scaling.apply(origin), steps * model.scaling.gain
    if (quadric := model.quadric(rule)) is not None:
        return QuadricField.of(quadric, origin, steps)
    if rule == "risk":
        (classes, regrets), bayes = model.regrets, QuadricField.of(model.discriminant("bayes"), origin, steps)
        bayes = QuadricField(classes, bayes.forms[np.searchsorted(bayes.classes, classes)], bayes.unit)
        return RiskField(np.arange(regrets.shape[1]), bayes, regrets, np.zeros(regrets.shape[1]))
    return SampledField(
        np.arange(len(model.names)),
        lambda points: np.minimum(RULES[rule].costs(model, origin + points @ steps).T, _MAX_COST),
    )


def field_in_world(model: Model, rule: RuleKey, space: Space, anchor: Floats) -> CostField:
    """The costs over the view's world; for a projection, over the cut through `anchor`."""
    return field_along(model, rule, space.to_data(np.zeros(3), anchor), space.backward)
