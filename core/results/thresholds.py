"""The tables and records of Neyman–Pearson, minimax and the cost of rejecting."""

from typing import Any

import numpy as np

from ..base.language import tr
from ..base.table import Cell, Table, percent, shown
from ..evaluation.bounds import pair_model
from ..evaluation.ratio_tests import Minimax, RatioTest, loss_for_ratio
from ..evaluation.rejection import Rejection
from ..geometry.intervals import intervals
from ..model.losses import loss_text
from ..model.model import Model


def neyman_pearson_table(model: Model, test: RatioTest) -> Table:
    loss = loss_text(loss_for_ratio(model, test.first, test.second, test.log_ratio, 7))
    note = tr("The loss matrix {loss} gives this test.", loss=loss)
    return _test_table(tr("Neyman–Pearson"), model, test, {}, note)


def minimax_table(model: Model, found: Minimax) -> Table:
    figures = {tr("Prior of {name}", name=model.names[found.test.first]): found.prior, tr("Risk"): found.risk}
    return _test_table(tr("Minimax"), model, found.test, figures, "")


def explain_minimax(model: Model, found: Minimax, worst: float) -> str:
    """`worst` is the present rule's greatest risk."""
    sentence = tr(
        "If the true priors differ, this rule's risk can reach {worst:.3g}. Designed for a prior of {prior:.3g} "
        "on class {name}, it is {risk:.3g} whatever they are.",
        worst=worst,
        prior=found.prior,
        name=model.names[found.test.first],
        risk=found.risk,
    )
    rescaled = tr("Here the pair stands alone, with its two priors rescaled to add up to 1.")
    return sentence if len(model.names) == 2 else f"{sentence} {rescaled}"


def explain_rejection(found: Rejection, cost: float | None) -> str:
    """Under the model."""
    _, whole = found.under_model.at(np.inf)
    if cost is None:
        return tr("With nothing rejected, the error under the model is {error}.", error=percent(whole))
    rejected, error = found.under_model.at(cost)
    return tr(
        "Under the model, rejecting {rejected} of all points takes the error from {whole} to {error}.",
        rejected=percent(rejected),
        whole=percent(whole),
        error=percent(error),
    )


def ratio_test_record(model: Model, test: RatioTest) -> dict[str, Any]:
    return {
        "classes": [model.names[test.first], model.names[test.second]],
        "likelihood_ratio": test.ratio,
        "false_alarm": test.false_alarm,
        "hit": test.hit,
        "thresholds": _thresholds(model, test),
    }


def minimax_record(model: Model, found: Minimax) -> dict[str, Any]:
    return {**ratio_test_record(model, found.test), "prior": found.prior, "risk": found.risk}


def rejection_record(found: Rejection) -> dict[str, Any]:
    curves = {"model": found.under_model, "training": found.training}
    return {
        name: curve
        and dict(zip(("rejected", "errors"), (part.tolist() for part in curve.thinned()), strict=True))
        for name, curve in curves.items()
    }


def _test_table(title: str, model: Model, test: RatioTest, figures: dict[str, float], note: str) -> Table:
    cells: dict[str, Cell] = {
        **figures,
        tr("Likelihood ratio"): test.ratio,
        tr("False alarms"): test.false_alarm,
        tr("Hits"): test.hit,
    }
    if cuts := _thresholds(model, test):
        cells[tr("Thresholds")] = ", ".join(shown(cut, 7) for cut in cuts)
    pair = tr("Telling {second} from {first}", first=model.names[test.first], second=model.names[test.second])
    return Table(f"{title}: {pair}", tuple(cells), [list(cells.values())], note)


def _thresholds(model: Model, test: RatioTest) -> list[float] | None:
    """With one feature, where the test's decision changes."""
    if len(model.features) > 1:
        return None
    pair = pair_model(model, test.first, test.second).with_priors("equal").with_losses(None)
    places = (0, 1) if test.first < test.second else (1, 0)
    return list(
        intervals(pair.with_losses(loss_for_ratio(pair, *places, test.log_ratio, 17)), "risk").cuts.tolist()
    )
