"""The `report` command."""

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving import is_saved_file
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene

from ..common.opengl import offscreen_drawing
from ..common.version import product_version
from .options import Language, ModelOptions, Points, Source, UserPath, scene_from, with_typed_points
from .output import progress_bar, status_of, warn
from .source import DataOptions


def report(
    source: Source = "lab",
    /,
    *,
    out: UserPath,
    point: Points = None,
    language: Language = "en",
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
) -> int:
    """Write a self-contained lab report. It needs no display.

    Parameters
    ----------
    out
        The file to write, ending in .html or .pdf.
    point
        A test point such as 1,2,1, in place of the source's own; repeat it for more.
    """
    set_language(language)
    if out.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise LabError(tr("The report's name must end in .html or .pdf."))
    scene = with_typed_points(scene_from(source, data, settings), point)
    model = fit_scene(scene)
    require_export_path(out, scene.data.files)
    for warning in warnings_of(scene, model):
        warn(warning)
    saved_as = next((path.name for path in scene.data.files if not point and is_saved_file(path)), None)
    with offscreen_drawing():
        from mahalanobis_lab.core.results.report import report_sections

        from ..rendering.report import report_pictures, write_report

    with progress_bar(tr("Writing the report")) as progress:
        sections = report_sections(
            scene, model, product_version(), lambda fraction: progress(fraction / 2), saved_as
        )
        write_report(out, scene, sections, list(report_pictures(scene, model)))
    print(out)
    return status_of(scene, model)
