"""The `classify` command."""

from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

from mahalanobis_lab.core import results
from mahalanobis_lab.core.errors import LabError
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.point_edits import add_points
from mahalanobis_lab.core.scene import Scene
from mahalanobis_lab.core.typed_numbers import parse_points
from mahalanobis_lab.core.verdicts import Verdicts

from .options import Format, ModelOptions, Source, scene_from
from .output import emit, status_of
from .source import DataOptions


def classify(
    source: Source = "lab",
    /,
    *,
    point: Annotated[list[str] | None, Parameter(allow_leading_hyphen=True, json_list=False)] = None,
    data: DataOptions | None = None,
    model: ModelOptions | None = None,
    format: Format = "table",
) -> int:
    """Decide points by the Euclidean, Mahalanobis and Bayes rules.

    Parameters
    ----------
    point
        A point such as 1,2,1; repeat it for more. Without one, the source's own test points are used.
    """
    scene = scene_from(source, data, model)
    if point:
        rows = [row for text in point for row in parse_points(text, scene.features)]
        scene = add_points(replace(scene, points=()), rows)
    if not scene.points:
        raise LabError(
            tr(
                "{name} has no test points. Give --point with a value for each of: {features}.",
                name=scene.data.name,
                features=", ".join(scene.features),
            )
        )
    return print_decisions(scene, format)


def print_decisions(scene: Scene, format: Format = "table") -> int:
    verdicts = Verdicts.of(scene.model, scene.coordinates)
    emit(
        scene,
        format,
        tables=lambda: [results.decision_table(scene, verdicts), results.distance_table(scene, verdicts)],
        flat=lambda: results.wide_table(scene, verdicts),
        record=lambda: results.classify_record(scene, verdicts),
    )
    return status_of(scene)
