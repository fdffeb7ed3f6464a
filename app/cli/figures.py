"""The `figures` command."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mahalanobis_lab.core.cautions import warnings_of
from mahalanobis_lab.core.language import set_language, tr

from ..opengl import offscreen_drawing
from .options import Language, ModelOptions, Source, scene_from
from .output import progress_bar, warn
from .source import DataOptions


def figures(
    source: Source = "lab",
    /,
    *,
    out: Path,
    language: Language = "en",
    data: DataOptions | None = None,
    model: ModelOptions | None = None,
) -> None:
    """Write the lab's figures as print-quality PNGs. It needs no display.

    Parameters
    ----------
    out
        The folder for figure-1.png, figure-2.png, and so on.
    """
    set_language(language)
    scene = scene_from(source, data, model)
    for warning in warnings_of(scene):
        warn(warning)
    with offscreen_drawing():
        from ..figures import figure_path, lab_figures, save_figure

    count = len(scene.data.classes) + 1
    # Each figure is compressed while the next is drawn.
    with progress_bar(tr("Drawing")) as progress, ThreadPoolExecutor(2) as pool:
        saves = []
        for number, figure in enumerate(lab_figures(scene), 1):
            saves.append(pool.submit(save_figure, figure, out, number))
            progress(number / count)
    for save in saves:
        save.result()
    print(*(figure_path(out, number + 1) for number in range(count)), sep="\n")
