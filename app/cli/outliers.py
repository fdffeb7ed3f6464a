"""The `outliers` command."""

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.evaluation import screening
from mahalanobis_lab.core.model.coverage import COVERAGE
from mahalanobis_lab.core.results import outliers as outlier_results
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.fitting import fit_scene

from .options import ModelOptions, Points, Source, UserPath, scene_from, with_typed_points
from .output import Format, advice, emit, progress_bar, warn
from .source import DataOptions

_LISTED = {"table": 50, "csv": 100_000, "json": 100_000}


def outliers(
    source: Source = "lab",
    /,
    *,
    coverage: float = COVERAGE,
    point: Points = None,
    top: int | None = None,
    plot: UserPath | None = None,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    format: Format = "table",
) -> int:
    """Print each sample's and test point's D, with the chance of a larger one in clean data.

    CSV holds one table: the points given with --point, else the samples.

    Parameters
    ----------
    coverage
        The share of clean samples that lie within the cutoff.
    point
        A point such as 1,2,1; repeat it for more. Without one, the source's own test points are used.
    top
        How many samples to list, least probable first, or 0 for all. The default is 50 in a table,
        and 100000 in CSV and JSON.
    plot
        Save the Q–Q plot as .png, .svg or .pdf.
    """
    if top is not None and top < 0:
        raise LabError(tr("Give --top a number of samples, or 0 for all."))
    scene = scene_from(source, data, settings)
    model = fit_scene(scene)
    scene = with_typed_points(scene, point)
    if plot:
        require_export_path(plot, scene.data.files)
    with progress_bar(tr("Looking for outliers")) as progress:
        found = screening.outliers(model, coverage, progress)
    total = sum(model.counts)
    listed = outlier_results.ranked_samples(
        scene, found, _LISTED[format] if top is None else min(top, total) or total
    )
    if plot:
        from .. import plots  # Matplotlib is slow to load

        with plots.typeface(scene):
            plots.draw_quantiles(axes := plots.new_axes(), found, scene.data.classes)
            plots.save_plot(axes, plot)

    def tables() -> list[Table]:
        samples = [outlier_results.ranked_table(found, listed)] if listed else []
        points = [outlier_results.point_table(scene, found)] if scene.points else []
        return [outlier_results.cutoff_table(found), *samples, *points]

    emit(
        scene,
        model,
        format,
        tables,
        flat=lambda: (
            outlier_results.point_table(scene, found)
            if point
            else outlier_results.ranked_table(found, listed)
        ),
        record=lambda: outlier_results.outliers_record(scene, found, listed),
    )
    if top is None and len(listed) < outlier_results.screened(found):
        warn(tr("Only the {count} least probable samples are listed; --top 0 lists all.", count=len(listed)))
    if all(found.classes):
        return 0
    warn(tr("D is undefined where Σ has no inverse.") + advice(scene, model))
    return 1
