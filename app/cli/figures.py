"""The `figures` command."""

from mahalanobis_lab.core.base.language import set_language, tr
from mahalanobis_lab.core.saving.exports import require_export_path

from ..common.opengl import offscreen_drawing
from .options import Language, ModelOptions, Source, UserPath, fitted_for_export, scene_from
from .output import progress_bar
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
    scene, model = fitted_for_export(scene_from(source, data, settings), source)
    with offscreen_drawing():
        from ..rendering.figures import figure_paths, figure_pngs, save_figures

    paths = figure_paths(out, len(scene.data.classes) + 1)
    for path in paths:
        require_export_path(path, scene.data.files)
    with progress_bar(tr("Drawing")) as progress:
        save_figures(figure_pngs(scene, model, progress), out)
    print(*paths, sep="\n")
