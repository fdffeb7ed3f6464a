"""What losses do to a point's decision: each action's conditional risk, and which loss decided."""

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..base.table import Cell, Table, percent
from ..model.model import Model
from ..model.predictions import Predictions

_MAX_TERMS = 4


def loss_table(model: Model) -> Table:
    header = (tr("True class"), *(action_name(model, action) for action in range(len(model.actions))))
    rows = [[name, *row] for name, row in zip(model.names, model.losses.tolist(), strict=True)]
    return Table(tr("Losses"), header, rows)


def action_name(model: Model, action: int) -> str:
    return tr("Decide {name}", name=model.names[action]) if action < len(model.names) else tr("Reject")


def risk_terms(predictions: Predictions, point: int) -> Table:
    """A row for each action: with few classes each one's loss times its posterior, and then their sum."""
    model = predictions.model
    names = model.names if len(model.names) <= _MAX_TERMS else ()
    terms = (predictions.posteriors[point, :, None] * model.losses)[: len(names)].T.tolist()
    rows: list[list[Cell]] = [
        [action_name(model, action), *terms[action], risk]
        for action, risk in enumerate(predictions.risks[point].tolist())
    ]
    header = (tr("Action"), *(tr("if {name}", name=name) for name in names), "R(α|x)")
    return Table(tr("Conditional risks"), header, rows)


def explain_risk(predictions: Predictions, point: int) -> str:
    """One sentence, or none where the rule is absent or has nothing to choose."""
    model, winners = predictions.model, predictions.winners("risk", point)
    if not winners or len(model.names) == 1:
        return ""
    risks, posteriors, action = predictions.risks[point], predictions.posteriors[point], winners[0]
    if len(winners) > 1:
        names = ", ".join(model.actions[k] for k in winners)
        return tr("{names} have the same risk: a tie, which goes to the first.", names=names)
    if action == len(model.names):
        best = predictions.ranking("risk", point)[0]
        return tr(
            "The point is rejected: even class {name} risks {risk:.3g}, and rejecting costs only {cost:.3g}.",
            name=model.names[best],
            risk=risks[best],
            cost=risks[action],
        )
    likeliest = predictions.winners("bayes", point)[0]
    if action == likeliest:
        return tr(
            "The losses leave Bayes's choice: class {name} also has the least risk, {risk:.3g}.",
            name=model.names[action],
            risk=risks[action],
        )
    true, decided = _overturning_loss(model, posteriors, likeliest, action)
    return tr(
        "Bayes chooses class {bayes}, but deciding {decided} for a true {true} (posterior {posterior}) costs "
        "{loss:.3g}. So class {winner} risks less: {least:.3g} against {risk:.3g}.",
        bayes=model.names[likeliest],
        decided=model.names[decided],
        true=model.names[true],
        loss=model.losses[true, decided],
        posterior=percent(posteriors[true]),
        winner=model.names[action],
        least=risks[action],
        risk=risks[likeliest],
    )


def _overturning_loss(model: Model, posteriors: Floats, bayes: int, winner: int) -> tuple[int, int]:
    """The cell of the loss matrix that most favours the winner, measured against one cost for every mistake."""
    mistakes = 1 - np.eye(len(model.names))
    losses = model.losses[:, : len(model.names)]
    costs = losses[mistakes > 0]
    usual = 1.0 if (costs == 1).mean() >= 0.5 else np.median(costs)  # 1 is what the user has left alone
    pushes = posteriors[:, None] * (losses - usual * mistakes)[:, [bayes, winner]] * (1, -1)
    true, side = np.unravel_index(pushes.argmax(), pushes.shape)
    return int(true), (bayes, winner)[side]
