"""The tables and records of `classify` and `describe`."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from .arrays import Flags, Floats
from .cautions import warnings_of
from .dataset import ColumnRole
from .examples import data_description
from .language import reworded, tr
from .model import Model
from .point_columns import as_records, point_columns, remarks
from .scene import Scene
from .settings import RULES, rule_name
from .table import Cell, Table
from .verdicts import Verdicts, exp_cell


def decision_table(scene: Scene, verdicts: Verdicts, far: Flags) -> Table:
    """A row for each test point: its name, its coordinates, the three decisions and any remark."""
    names = scene.model.names
    rows: list[list[Cell]] = []
    for index, (point, remark) in enumerate(zip(scene.points, remarks(verdicts, far).tolist(), strict=True)):
        decisions = [names[tied[0]] if (tied := verdicts.winners(rule, index)) else None for rule in RULES]
        rows.append([point.name, *scene.model.positions(verdicts.points[index]), *decisions, remark])
    return Table(tr("Decisions"), (tr("Point"), *scene.features, *map(rule_name, RULES), tr("Note")), rows)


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
        for k, name in enumerate(scene.model.names)
    ]
    header = (tr("Point"), tr("Class"), tr("Euclidean"), "D", "D²", "P·N", tr("Posterior"))
    return Table(tr("Distances and scores"), header, rows, scaling_note(scene.model))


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


def class_table(model: Model) -> Table:
    rows: list[list[Cell]] = [
        [name, count, float(prior), exp_cell(gaussian.log_det), exp_cell(gaussian.log_volume)]
        for name, count, prior, gaussian in zip(
            model.names, model.counts, model.priors, model.gaussians, strict=True
        )
    ]
    header = (tr("Class"), tr("Samples"), tr("Prior"), "|Σ|", tr("Volume at D=1"))
    return Table(tr("Classes"), header, rows, scaling_note(model))


def parameter_table(model: Model, index: int) -> Table:
    """One class's μ, and its Σ row by row."""
    features = model.scaling.names
    rows: list[list[Cell]] = [["μ", *model.positions(model.means[index], scaled=True)]]
    rows += [
        [f"Σ {name}", *row] for name, row in zip(features, _covariance(model, index).tolist(), strict=True)
    ]
    return Table(tr("Class {name}", name=model.names[index]), ("", *features), rows, model.problem(index))


def axes_table(model: Model, index: int) -> Table:
    """The semi-axes of one class's D = 1 shell, and their directions."""
    lengths, directions = model.gaussians[index].principal_axes()
    rows: list[list[Cell]] = [
        [str(number), length, *direction]
        for number, (length, direction) in enumerate(
            zip(lengths.tolist(), directions.tolist(), strict=True), 1
        )
    ]
    return Table(tr("Principal axes"), (tr("Axis"), tr("Semi-axis"), *model.scaling.names), rows)


def long_class_table(model: Model) -> Table:
    """The class table and every class's μ and Σ, as one rectangle."""
    summary = class_table(model)
    rows = [
        [*summary.rows[index], *row]
        for index in range(len(model.names))
        for row in parameter_table(model, index).rows
    ]
    return Table(summary.title, (*summary.header, tr("Row"), *model.scaling.names), rows)


def scaling_note(model: Model) -> str:
    if model.scaling.is_identity:
        return ""
    return tr("In scaled units: {features}.", features=", ".join(model.scaling.names))


def column_roles(scene: Scene) -> list[ColumnRole]:
    """Each column's role and its reason, following any change of features since the file was read."""
    origin = scene.data.origin
    read = {c.name: replace(c, reason=reworded(c.reason)) for c in (origin.roles if origin else ())}
    for name in scene.data.columns:
        used, known = name in scene.features, read.get(name)
        if known is None or used != (known.role == "feature"):
            reason = tr("chosen") if used else tr("not chosen")
            read[name] = ColumnRole(name, "feature" if used else "left out", reason)
    return list(read.values())


def role_table(roles: Iterable[ColumnRole]) -> Table:
    names = {
        "label": tr("label"),
        "feature": tr("feature"),
        "identifier": tr("identifier"),
        "left out": tr("left out"),
    }
    rows: list[list[Cell]] = [[column.name, names[column.role], str(column.reason)] for column in roles]
    return Table(tr("Columns"), (tr("Column"), tr("Role"), tr("Reason")), rows)


def classify_heading(scene: Scene) -> dict[str, Any]:
    """The JSON of `classify`, up to its points."""
    return {"classes": scene.model.names, **common_record(scene)}


def classify_record(scene: Scene, verdicts: Verdicts, far: Flags) -> dict[str, Any]:
    points = as_records({"point": verdicts.points, **point_columns(verdicts, far)}, len(verdicts.points))
    return {**classify_heading(scene), "points": points}


def describe_record(scene: Scene) -> dict[str, Any]:
    model = scene.model
    classes = [
        {
            "name": model.names[index],
            "count": model.counts[index],
            "prior": float(model.priors[index]),
            "mean": gaussian.mean.tolist(),
            "covariance": _covariance(model, index).tolist(),
            "log_determinant": gaussian.log_det,
            "determinant": _number(exp_cell(gaussian.log_det)),
            "volume": _number(exp_cell(gaussian.log_volume)),
            "rank": gaussian.defect.rank if gaussian.defect else len(model.features),
        }
        for index, gaussian in enumerate(model.gaussians)
    ]
    about = {"description": data_description(scene.data), "columns": list(map(asdict, column_roles(scene)))}
    return {**about, **common_record(scene), "classes": classes}


def common_record(scene: Scene) -> dict[str, Any]:
    """What every JSON result states: the features used, the settings and the warnings."""
    model, settings = scene.model, scene.settings
    return {
        "features": scene.features,
        "settings": {
            "priors": model.priors.tolist(),
            "covariance": settings.covariance,
            "estimator": settings.estimator,
            "scale": settings.scale,
            "units": dict(settings.units),
        },
        "warnings": warnings_of(scene),
    }


def _covariance(model: Model, index: int) -> Floats:
    """Σ, or NaN where one sample over n − 1 leaves it undefined."""
    gaussian = model.gaussians[index]
    undefined = (
        gaussian.defect is not None and gaussian.defect.count == 1 and model.settings.estimator != "mle"
    )
    return np.full_like(gaussian.covariance, np.nan) if undefined else gaussian.covariance


def _number(cell: Cell) -> float | None:
    return cell if isinstance(cell, float) else None
