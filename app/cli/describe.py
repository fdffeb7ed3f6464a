"""The `describe` command."""

from dataclasses import replace

from mahalanobis_lab.core import results
from mahalanobis_lab.core.examples import data_description
from mahalanobis_lab.core.scene import Scene
from mahalanobis_lab.core.table import Table

from .options import Format, ModelOptions, Source, scene_from
from .output import emit
from .source import DataOptions


def describe(
    source: Source = "lab",
    /,
    *,
    data: DataOptions | None = None,
    model: ModelOptions | None = None,
    format: Format = "table",
) -> None:
    """Print each column's role, and each class's count, prior, μ, Σ, |Σ| and volume."""
    print_description(scene_from(source, data, model), format)


def print_description(scene: Scene, format: Format = "table") -> None:
    model = scene.model

    def tables() -> list[Table]:
        summary = results.class_table(model)
        summary = replace(summary, note=f"{summary.note} {data_description(scene.data)}".strip())
        roles = [results.role_table(results.column_roles(scene))] if scene.data.origin else []
        return [
            *roles,
            summary,
            *(results.parameter_table(model, index) for index in range(len(model.names))),
        ]

    emit(
        scene, format, tables, lambda: results.long_class_table(model), lambda: results.describe_record(scene)
    )
