"""The `picture` command."""

from mahalanobis_lab.core.base.atomic import save_bytes
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving.exports import require_export_path

from ..common.mode import Mode
from ..common.opengl import offscreen_drawing
from ..common.style import Style
from .options import (
    Language,
    ModelOptions,
    Points,
    Source,
    UserPath,
    fitted_for_export,
    scene_from,
    with_typed_points,
)
from .source import DataOptions

_SIZE = (866, 626)


def picture(
    source: Source = "lab",
    /,
    *,
    out: UserPath,
    point: Points = None,
    dark: bool = False,
    transparent: bool = False,
    language: Language = "en",
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
) -> None:
    """Write the scene's view, as saved, for a slide. It needs no display.

    Parameters
    ----------
    out
        The file to write: a picture ending in .png, or a 3-D model ending in .glb.
    point
        A test point such as 1,2,1, in place of the source's own; repeat it for more.
    dark
        Use the dark theme.
    transparent
        Leave out a picture's background.
    """
    set_language(language)
    if out.suffix.lower() not in (".png", ".glb"):
        raise LabError(tr("The picture's name must end in .png or .glb."))
    scene, model = fitted_for_export(with_typed_points(scene_from(source, data, settings), point), source)
    require_export_path(out, scene.data.files)
    if out.suffix.lower() == ".glb":
        from mahalanobis_lab.core.geometry.space import Space

        from ..rendering.frame_builder import FrameBuilder
        from ..rendering.glb import as_glb  # loads trimesh

        frame = FrameBuilder().frame(scene, model, Space.of(scene, model), Style(dark), Mode(), _SIZE)
        save_bytes(out, as_glb(frame))
    else:
        with offscreen_drawing():
            from ..rendering.slides import slide_png

        save_bytes(out, slide_png(scene, model, Mode(), _SIZE, Style(dark), transparent))
    print(out)
