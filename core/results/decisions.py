"""The tables and records of `classify`."""

from typing import Any

import numpy as np

from ..base.arrays import Flags, Floats
from ..base.language import tr
from ..base.table import Cell, Table, exp_cell
from ..model.model import Model
from ..model.predictions import Verdicts
from ..model.rules import rule_name
from ..scene.scene import Scene
from .common import common_record, scaling_note
from .point_columns import as_records, point_columns, remarks


def decision_table(scene: Scene, verdicts: Verdicts, far: Flags) -> Table:
    """A row for each test point: its name, its coordinates, the three decisions and any remark."""
    names = verdicts.model.names
    rows: list[list[Cell]] = []
    for index, (point, remark) in enumerate(zip(scene.points, remarks(verdicts, far).tolist(), strict=True)):
        decisions = [
            names[tied[0]] if (tied := verdicts.winners(rule, index)) else None
            for rule in verdicts.model.all_rules
        ]
        rows.append([point.name, *verdicts.model.positions(verdicts.points[index]), *decisions, remark])
    return Table(
        tr("Decisions"),
        (tr("Point"), *scene.features, *map(rule_name, verdicts.model.all_rules), tr("Note")),
        rows,
    )


def distance_table(scene: Scene, verdicts: Verdicts, only: int | None = None) -> Table:
    """A row for each test point and class, with the numbers behind the decisions."""
    columns = (verdicts.euclidean, verdicts.distances, verdicts.squared)
    rows: list[list[Cell]] = [
        [
            scene.points[index].name,
            name,
            *(float(column[index, k]) for column in columns),
            exp_cell(verdicts.log_scores[index, k]),
            float(verdicts.posteriors[index, k]),
        ]
        for index in (range(len(scene.points)) if only is None else [only])
        for k, name in enumerate(verdicts.model.names)
    ]
    header = (tr("Point"), tr("Class"), tr("Euclidean"), "D", "D²", "P·N", tr("Posterior"))
    return Table(tr("Distances and scores"), header, rows, scaling_note(verdicts.model))


def wide_table(scene: Scene, verdicts: Verdicts, far: Flags) -> Table:
    """The decisions and every class's numbers, in one row for each point."""
    decisions = decision_table(scene, verdicts, far)
    header, numbers = class_columns(verdicts)
    rows = [[*row, *more] for row, more in zip(decisions.rows, numbers.tolist(), strict=True)]
    return Table(decisions.title, (*decisions.header, *header), rows)


def class_columns(verdicts: Verdicts) -> tuple[tuple[str, ...], Floats]:
    """The names and the (points, columns) values of each class's distances and scores."""
    parts = {
        tr("Euclidean"): verdicts.euclidean,
        "D": verdicts.distances,
        "P·N": verdicts.scores,
        tr("Posterior"): verdicts.posteriors,
    }
    header = tuple(f"{part} {name}" for part in parts for name in verdicts.model.names)
    return header, np.hstack(list(parts.values()))


def classify_heading(scene: Scene, model: Model) -> dict[str, Any]:
    """The JSON of `classify`, up to its points."""
    return {"classes": model.names, **common_record(scene, model)}


def classify_record(scene: Scene, verdicts: Verdicts, far: Flags) -> dict[str, Any]:
    points = as_records({"point": verdicts.points, **point_columns(verdicts, far)}, len(verdicts.points))
    return {**classify_heading(scene, verdicts.model), "points": points}
