"""The `report` command."""

from mahalanobis_lab.core.base.atomic import save_bytes
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.base.progress import part
from mahalanobis_lab.core.saving import is_saved_file
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.lesson import Lesson

from ..common.opengl import offscreen_drawing
from ..common.version import product_version
from .options import (
    Language,
    ModelOptions,
    Points,
    Source,
    UserPath,
    fitted_for_export,
    has_options,
    scene_from,
    with_typed_points,
)
from .output import progress_bar, status_of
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
    scene, model = fitted_for_export(with_typed_points(scene_from(source, data, settings), point), source)
    require_export_path(out, scene.data.files)
    saved = next((path for path in scene.data.files if not point and is_saved_file(path)), None)
    # Options change one scene, so with any of them a lesson gives the report of its first step.
    unchanged = not has_options(data, settings)
    with offscreen_drawing():
        from mahalanobis_lab.core.lessons.handout import handout_sections
        from mahalanobis_lab.core.results.report import report_sections
        from mahalanobis_lab.core.saving.archive import load

        from ..rendering.document import Cover
        from ..rendering.report import handout, lab_report, report_title

    with progress_bar(tr("Writing the report")) as progress:
        computing, drawing = part(progress, 0, 0.4), part(progress, 0.4, 1)
        if saved and unchanged and isinstance(lesson := load(saved), Lesson):
            cover = Cover(title or lesson.title, author, student_id, course)
            save_bytes(out, handout(out.suffix, cover, handout_sections(lesson, computing), lesson, drawing))
        else:
            cover = Cover(title or report_title(scene), author, student_id, course)
            saved_as = saved.name if saved else None
            sections = report_sections(scene, model, product_version(), computing, saved_as)
            save_bytes(out, lab_report(out.suffix, cover, sections, scene, model, drawing))
    print(out)
    return status_of(scene, model)
