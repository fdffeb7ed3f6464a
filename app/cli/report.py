"""The `report` command."""

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving import is_saved_file
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.lesson import Lesson
from mahalanobis_lab.core.scene.names import localised_if_built_in

from ..common.opengl import offscreen_drawing
from ..common.version import product_version
from .options import (
    Language,
    ModelOptions,
    Points,
    Source,
    UserPath,
    has_options,
    scene_from,
    with_typed_points,
)
from .output import progress_bar, status_of, warn
from .source import DataOptions


def report(
    source: Source = "lab",
    /,
    *,
    out: UserPath,
    point: Points = None,
    title: str = "",
    author: str = "",
    student_id: str = "",
    course: str = "",
    language: Language = "en",
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
) -> int:
    """Write a self-contained lab report or, of a lesson file, a handout. It needs no display.

    Parameters
    ----------
    out
        The file to write, ending in .html, .pdf or .docx.
    point
        A test point such as 1,2,1, in place of the source's own; repeat it for more.
    title
        In place of the data's or the lesson's.
    author
        Printed under the title, as are the next two.
    """
    set_language(language)
    if out.suffix.lower() not in (".html", ".htm", ".pdf", ".docx"):
        raise LabError(tr("The report's name must end in .html, .pdf or .docx."))
    scene = with_typed_points(scene_from(source, data, settings), point)
    scene = localised_if_built_in(scene, source)
    model = fit_scene(scene)
    require_export_path(out, scene.data.files)
    for warning in warnings_of(scene, model):
        warn(warning)
    saved = next((path for path in scene.data.files if not point and is_saved_file(path)), None)
    # Options change one scene, so with any of them a lesson gives the report of its first step.
    unchanged = not has_options(data, settings)
    with offscreen_drawing():
        from mahalanobis_lab.core.lessons.handout import handout_sections
        from mahalanobis_lab.core.results.report import report_sections
        from mahalanobis_lab.core.saving.archive import load

        from ..rendering.document import Cover
        from ..rendering.report import handout_pictures, report_pictures, report_title, write_report

    with progress_bar(tr("Writing the report")) as progress:
        if saved and unchanged and isinstance(lesson := load(saved), Lesson):
            sections = handout_sections(lesson, lambda fraction: progress(fraction / 2))
            title, pictures = title or lesson.title, handout_pictures(lesson)
        else:
            sections = report_sections(
                scene,
                model,
                product_version(),
                lambda fraction: progress(fraction / 2),
                saved.name if saved else None,
            )
            title, pictures = title or report_title(scene), report_pictures(scene, model)
        write_report(out, Cover(title, author, student_id, course), sections, list(pictures))
    print(out)
    return status_of(scene, model)
