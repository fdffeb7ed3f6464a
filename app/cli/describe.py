"""The `describe` command."""

from dataclasses import replace

from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results.description import (
    class_table,
    column_roles,
    describe_record,
    long_class_table,
    parameter_table,
    role_table,
)
from mahalanobis_lab.core.scene.examples import data_description
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Scene

from .options import ModelOptions, Source, scene_from
from .output import Format, emit
from .source import DataOptions


def describe(
    source: Source = "lab",
    /,
    *,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    format: Format = "table",
) -> None:
    """Print each column's role, and each class's count, prior, μ, Σ, |Σ| and volume."""
    scene = scene_from(source, data, settings)
    print_description(scene, fit_scene(scene), format)


def print_description(scene: Scene, model: Model, format: Format = "table") -> None:

    def tables() -> list[Table]:
        summary = class_table(model)
        summary = replace(summary, note=f"{summary.note} {data_description(scene.data)}".strip())
        roles = [role_table(column_roles(scene))] if scene.data.origin else []
        return [
            *roles,
            summary,
            *(parameter_table(model, index) for index in range(len(model.names))),
        ]

    emit(
        scene,
        model,
        format,
        tables,
        lambda: long_class_table(model),
        lambda: describe_record(scene, model),
    )
