"""The `figures` command."""

from concurrent.futures import ThreadPoolExecutor

from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.names import localised_if_built_in

from ..common.opengl import offscreen_drawing
from .options import Language, ModelOptions, Source, UserPath, scene_from
from .output import progress_bar, warn
from .source import DataOptions


def figures(
    source: Source = "lab",
    /,
    *,
    out: UserPath,
    language: Language = "en",
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
) -> None:
    """Write the lab's figures as print-quality PNGs. It needs no display.

    Parameters
    ----------
    out
        The folder for figure-1.png, figure-2.png, and so on. They replace an earlier set.
    """
    set_language(language)
    scene = scene_from(source, data, settings)
    scene = localised_if_built_in(scene, source)
    model = fit_scene(scene)
    for warning in warnings_of(scene, model):
        warn(warning)
    with offscreen_drawing():
        from ..rendering.figures import figure_paths, lab_figures, save_figures
        from ..rendering.pictures import as_png

    paths = figure_paths(out, len(scene.data.classes) + 1)
    for path in paths:
        require_export_path(path, scene.data.files)
    # Each figure is compressed while the next is drawn.
    with progress_bar(tr("Drawing")) as progress, ThreadPoolExecutor(2) as pool:
        pngs = []
        for figure in lab_figures(scene, model):
            pngs.append(pool.submit(as_png, figure))
            progress(len(pngs) / len(paths))
    save_figures([png.result() for png in pngs], out)
    print(*paths, sep="\n")
