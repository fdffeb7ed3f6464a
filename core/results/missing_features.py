"""Deciding a point without some features, beside deciding it with their means filled in."""

from itertools import compress

import numpy as np

from ..base.language import tr
from ..base.listing import listed
from ..base.table import Cell, Table, percent
from ..model.predictions import Predictions


def with_means(predictions: Predictions, point: int) -> Predictions:
    """Of that point alone, with the mean of all samples for each feature that it lacks."""
    model = predictions.model
    return Predictions.of(
        model, np.where(predictions.missing[point], model.overall.mean, predictions.points[point])[None]
    )


def filling_table(predictions: Predictions, point: int) -> Table:
    filled = with_means(predictions, point)
    columns = (
        predictions.distances[point],
        predictions.posteriors[point],
        filled.distances[0],
        filled.posteriors[0],
    )
    rows: list[list[Cell]] = [
        [name, *numbers]
        for name, numbers in zip(predictions.model.names, np.array(columns).T.tolist(), strict=True)
    ]
    header = (tr("Class"), "D", tr("Posterior"), tr("D, filled"), tr("Posterior, filled"))
    return Table(tr("Marginal, and with the mean filled in"), header, rows)


def explain_missing(predictions: Predictions, point: int) -> str:
    """Nothing for a complete point."""
    model, missing = predictions.model, predictions.missing[point]
    if not missing.any():
        return ""
    lead = tr(
        "{names}: not measured, so the marginal Gaussians of the other features are used.",
        names=listed(list(compress(model.features, missing))),
    )
    if model.is_singular:
        return lead
    filled = with_means(predictions, point)
    if len(model.names) == 1:
        return f"{lead} " + tr("Filling in the mean would give D = {d:.4g}.", d=filled.distances[0, 0])
    winner, other = predictions.winners("bayes", point)[0], filled.winners("bayes", 0)[0]
    words = {
        "winner": model.names[winner],
        "sure": percent(predictions.posteriors[point, winner]),
        "other": model.names[other],
        "filled": percent(filled.posteriors[0, other]),
    }
    if winner == other:
        return f"{lead} " + tr(
            "Filling in the mean would also give class {winner}, at {filled} and not {sure}.", **words
        )
    return f"{lead} " + tr(
        "Filling in the mean would give class {other} at {filled}, and not class {winner} at {sure}.", **words
    )
