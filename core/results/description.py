"""The tables and the record of `describe`."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..base.arrays import Floats
from ..base.language import reworded, tr
from ..base.table import Cell, Table, exp_cell
from ..model.model import Model
from ..scene.dataset import ColumnRole
from ..scene.examples import data_description
from ..scene.scene import Scene
from .common import common_record, scaling_note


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
    if model.gaussians[index].singularity:  # what is left of a missing axis is rounding error
        lengths = lengths * (lengths > 1e-13 * lengths.max())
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


def describe_record(scene: Scene, model: Model) -> dict[str, Any]:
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
            "rank": gaussian.singularity.rank if gaussian.singularity else len(model.features),
        }
        for index, gaussian in enumerate(model.gaussians)
    ]
    about = {"description": data_description(scene.data), "columns": list(map(asdict, column_roles(scene)))}
    return {**about, **common_record(scene, model), "classes": classes}


def _covariance(model: Model, index: int) -> Floats:
    """Σ, or NaN where one sample over n − 1 leaves it undefined."""
    gaussian = model.gaussians[index]
    undefined = (
        gaussian.singularity is not None
        and gaussian.singularity.count == 1
        and model.settings.estimator != "mle"
    )
    return np.full_like(gaussian.covariance, np.nan) if undefined else gaussian.covariance


def _number(cell: Cell) -> float | None:
    return cell if isinstance(cell, float) else None
