"""The bare command: open the window or, where there can be none, print the results and say why."""

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.fitting import fit_scene

from ..common.opengl import has_display
from .classify import print_decisions
from .describe import print_description
from .options import Language, ModelOptions, Source, has_options, scene_from
from .output import warn
from .source import DataOptions


def window(
    source: Source = "lab",
    /,
    *,
    language: Language | None = None,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
) -> int:
    """See how Gaussian classifiers think. Without a command, the window opens on SOURCE."""

    def instead(reason: str) -> int:
        warn(tr("No window was opened. {reason}", reason=reason))
        scene = scene_from(source, data, settings)
        model = fit_scene(scene)
        if scene.points:
            return print_decisions(scene, model)
        print_description(scene, model)
        return 0

    if not has_display():
        return instead(tr("There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set."))
    try:
        from ..window.launch import launch
    except ImportError as error:
        return instead(tr("A system library is missing: {error}", error=error))
    return launch(
        source,
        (lambda: scene_from(source, data, settings)) if has_options(data, settings) else None,
        language,
        instead,
    )
