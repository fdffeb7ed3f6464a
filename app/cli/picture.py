"""The `picture` command."""

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.names import localised_if_built_in

from ..common.mode import Mode
from ..common.opengl import offscreen_drawing
from ..common.style import Style
from .options import Language, ModelOptions, Points, Source, UserPath, scene_from, with_typed_points
from .output import warn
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
    scene = with_typed_points(scene_from(source, data, settings), point)
    scene = localised_if_built_in(scene, source)
    model = fit_scene(scene)
    require_export_path(out, scene.data.files)
    for warning in warnings_of(scene, model):
        warn(warning)
    with offscreen_drawing():
        from ..rendering.offscreen import offscreen_renderer
        from ..rendering.pictures import as_png
        from ..rendering.slides import SLIDE_PIXELS, slide

    with offscreen_renderer(_SIZE, Style(dark, pixel_ratio=SLIDE_PIXELS / max(_SIZE))) as renderer:
        if out.suffix.lower() == ".glb":
            from ..rendering.glb import as_glb  # loads trimesh

            content = as_glb(renderer.frame(scene, model, Mode()))
        else:
            content = as_png(slide(renderer, scene, model, Mode(), transparent))
    with write_atomically(out) as file:
        file.write(content)
    print(out)
