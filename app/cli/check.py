"""The `check` command."""

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import part
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.evaluation.assumptions import check as check_model
from mahalanobis_lab.core.evaluation.features import feature_report
from mahalanobis_lab.core.results import assumptions as results
from mahalanobis_lab.core.scene.fitting import fit_scene

from .options import ModelOptions, Source, scene_from
from .output import Format, emit, progress_bar
from .source import DataOptions


def check(
    source: Source = "lab",
    /,
    *,
    without_each: bool = False,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    format: Format = "table",
) -> int:
    """Test whether the classes are Gaussian, share one Σ and differ in their means, and rank the features.

    Parameters
    ----------
    without_each
        Add the left-out error without each feature, which takes longer.
    """
    scene = scene_from(source, data, settings)
    model = fit_scene(scene)
    with progress_bar(tr("Evaluating")) as progress:
        found = check_model(model, part(progress, 0, 0.5))
        report = feature_report(model, part(progress, 0.5, 1), without_each) if len(model.names) > 1 else None

    def tables() -> list[Table]:
        if report is None:
            return results.assumption_tables(found)
        features = results.feature_table(report).only(*range(3 + without_each))
        fisher = [results.discriminant_table(report, coefficients) for coefficients in (False, True)]
        return [*results.assumption_tables(found), features, *fisher]

    emit(
        scene,
        model,
        format,
        tables,
        lambda: results.check_row(found),
        lambda: results.check_record(scene, found, report),
    )
    return 0
