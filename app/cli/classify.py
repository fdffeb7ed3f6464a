"""The `classify` command."""

import sys
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mahalanobis_lab.core.base.atomic import save_csv
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import no_progress
from mahalanobis_lab.core.base.table import as_delimited
from mahalanobis_lab.core.evaluation.far_points import far_points
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.reading.choices import DecimalMark, Samples
from mahalanobis_lab.core.results.decisions import (
    classify_record,
    decision_table,
    distance_table,
    point_tables,
    wide_table,
)
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Scene

from .options import ModelOptions, Points, Source, UserPath, scene_from, with_typed_points
from .output import Format, aligned, emit, progress_bar, status_of, warn
from .source import DataOptions, naming_options, worded
from .streams import begin_csv


@Parameter(name="*", group="File of points")
@dataclass(frozen=True)
class PointsOptions:
    points: UserPath | None = None
    """A file with a row for each point. Its columns are matched by name."""
    points_sheet: str | None = None
    """As --sheet, for that file."""
    points_header: int | None = None
    """As --header."""
    points_samples: Samples | None = None
    """As --samples."""
    points_side_by_side: int | None = None
    """As --side-by-side."""
    points_decimal: DecimalMark | None = None
    """As --decimal."""
    points_separator: str | None = None
    """As --separator."""
    points_encoding: str | None = None
    """As --encoding."""
    points_missing: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """As --missing, which is its default."""


def classify(
    source: Source = "lab",
    /,
    *,
    point: Points = None,
    file: PointsOptions | None = None,
    out: UserPath | None = None,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    format: Format = "table",
) -> int:
    """Decide points by the Euclidean, Mahalanobis and Bayes rules and, with losses, by minimum risk.

    Parameters
    ----------
    point
        A point such as 1,2,1, with ? for a feature that was not measured; repeat it for more.
        Without one, the source's own test points are used.
    out
        Write the results to this CSV file, for a spreadsheet.
    """
    file = file or PointsOptions()
    if point and file.points:
        raise LabError(tr("Give --point or --points, not both."))
    scene = scene_from(source, data, settings)
    model = fit_scene(scene)
    if out is not None:
        require_export_path(out, [*scene.data.files, *filter(None, [file.points])])
        if out.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".parquet"):
            raise LabError(tr("--out writes CSV, so give it a name that ends in .csv."))
    if file.points is not None:
        return _score_file(
            scene, model, file.points, (data or DataOptions()).of_other_file(file, "points_"), out, format
        )
    scene = with_typed_points(scene, point)
    if not scene.points:
        raise LabError(
            tr(
                "{name} has no test points. Give --point with a value for each of: {features}.",
                name=scene.data.name,
                features=", ".join(scene.features),
            )
        )
    return print_decisions(scene, model, format, out)


def print_decisions(scene: Scene, model: Model, format: Format = "table", out: Path | None = None) -> int:
    predictions = Predictions.of(model, scene.coordinates)
    far = far_points(predictions)
    if out is not None:
        save_csv(out, [as_delimited(wide_table(scene, predictions, far))])
    emit(
        scene,
        model,
        format,
        tables=lambda: [
            decision_table(scene, predictions, far),
            distance_table(scene, predictions),
            *point_tables(scene, predictions),
        ],
        flat=lambda: wide_table(scene, predictions, far),
        record=lambda: classify_record(scene, predictions, far),
    )
    return status_of(scene, model)


def _score_file(
    scene: Scene, model: Model, path: Path, options: DataOptions, out: Path | None, format: Format
) -> int:
    from mahalanobis_lab.core.scoring import Scores

    with progress_bar(tr("Reading {name}", name=path.name)) as progress, naming_options("points-"):
        scores = Scores(scene, options.read(path, progress, verbatim=True), options.choices().layout, model)
    for warning in [
        *warnings_of(scene, model),
        *(f"{path.name}: {worded(note, 'points-')}" for note in scores.notes),
    ]:
        warn(warning)
    if out is not None:
        with progress_bar(tr("Scoring {name}", name=path.name)) as progress:
            scores.save(out, progress)
        warn(tr("Wrote {count} rows to {name}.", count=scores.row_count, name=out))
        return status_of(scene, model)
    # A bar would be drawn in among rows that scroll past on the same terminal.
    bar = (
        nullcontext(no_progress)
        if sys.stdout.isatty()
        else progress_bar(tr("Scoring {name}", name=path.name))
    )
    if format == "csv":
        begin_csv()
    with bar as progress:
        sys.stdout.writelines(
            {"csv": scores.csv, "json": scores.json, "table": scores.text}[format](progress)
        )
    if format == "table":
        print(f"\n{aligned(scores.counts())}")
    return status_of(scene, model)
