"""The tables and records of `classify`."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..base.arrays import Flags, Floats
from ..base.language import tr
from ..base.table import Cell, Table, exp_cell
from ..model.model import Model
from ..model.predictions import Predictions
from ..model.rules import rule_name
from ..scene.scene import Scene
from .common import common_record, scaling_note
from .missing_features import explain_missing, filling_table
from .point_columns import as_records, point_columns, remarks
from .risks import explain_risk, risk_terms


def decision_table(scene: Scene, predictions: Predictions, far: Flags) -> Table:
    """A row for each test point: its name, its coordinates, each rule's decision and any remark."""
    names = predictions.model.actions
    rows: list[list[Cell]] = []
    for index, (point, remark) in enumerate(
        zip(scene.points, remarks(predictions, far).tolist(), strict=True)
    ):
        decisions = [
            names[tied[0]] if (tied := predictions.winners(rule, index)) else None
            for rule in predictions.model.all_rules
        ]
        rows.append([point.name, *predictions.model.positions(predictions.points[index]), *decisions, remark])
    return Table(
        tr("Decisions"),
        (tr("Point"), *scene.features, *map(rule_name, predictions.model.all_rules), tr("Note")),
        rows,
    )


def distance_table(scene: Scene, predictions: Predictions, only: int | None = None) -> Table:
    """A row for each test point and class, with the numbers behind the decisions."""
    columns = (predictions.euclidean, predictions.distances, predictions.squared)
    rows: list[list[Cell]] = [
        [
            scene.points[index].name,
            name,
            *(float(column[index, k]) for column in columns),
            exp_cell(predictions.log_scores[index, k]),
            float(predictions.posteriors[index, k]),
        ]
        for index in (range(len(scene.points)) if only is None else [only])
        for k, name in enumerate(predictions.model.names)
    ]
    header = (tr("Point"), tr("Class"), tr("Euclidean"), "D", "D²", "p(x|ω)P(ω)", tr("Posterior"))
    return Table(tr("Distances and scores"), header, rows, scaling_note(predictions.model))


def point_tables(scene: Scene, predictions: Predictions) -> list[Table]:
    """For each point, its risks if there are losses, and what filling in would do if it lacks a feature."""
    tables = []
    for index, point in enumerate(scene.points):
        if note := explain_risk(predictions, index):
            table = risk_terms(predictions, index)
            tables.append(replace(table, title=f"{point.name}: {table.title}", note=note))
        if note := explain_missing(predictions, index):
            table = filling_table(predictions, index)
            tables.append(replace(table, title=f"{point.name}: {table.title}", note=note))
    return tables


def wide_table(scene: Scene, predictions: Predictions, far: Flags) -> Table:
    """The decisions and every class's numbers, in one row for each point."""
    decisions = decision_table(scene, predictions, far)
    header, numbers = class_columns(predictions)
    rows = [[*row, *more] for row, more in zip(decisions.rows, numbers.tolist(), strict=True)]
    return Table(decisions.title, (*decisions.header, *header), rows)


def class_columns(predictions: Predictions) -> tuple[tuple[str, ...], Floats]:
    """The names and the (points, columns) values of each class's distances and scores."""
    parts = {
        tr("Euclidean"): predictions.euclidean,
        "D": predictions.distances,
        "P·N": predictions.scores,  # CSV headers are read by programs
        tr("Posterior"): predictions.posteriors,
    }
    if predictions.model.settings.has_losses:
        parts[tr("Risk")] = predictions.risks[:, : len(predictions.model.names)]
    header = tuple(f"{part} {name}" for part in parts for name in predictions.model.names)
    return header, np.hstack(list(parts.values()))


def classify_heading(scene: Scene, model: Model) -> dict[str, Any]:
    """The JSON of `classify`, up to its points."""
    return {"classes": model.names, **common_record(scene, model)}


def classify_record(scene: Scene, predictions: Predictions, far: Flags) -> dict[str, Any]:
    points = as_records(
        {"point": predictions.points, **point_columns(predictions, far)}, len(predictions.points)
    )
    return {**classify_heading(scene, predictions.model), "points": points}


def sample_name(scene: Scene, index: int, row: int) -> str:
    """Of a class's sample, counted among those that are complete in the features."""
    data = scene.data.classes[index]
    place = data.rows(scene.columns)[row]
    line, name = int(data.lines[place]), tr("Class {name}", name=data.name)
    if scene.data.texts and data.entries is not None and data.entries[place] >= 0:
        name = " · ".join(filter(None, [scene.data.texts[0].cells[int(data.entries[place])], name]))
    return tr("{name}, line {line}", name=name, line=line) if line else name
