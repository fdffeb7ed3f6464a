"""The command that gives a scene's results again."""

import re
import shlex

from ..base.language import source_text, tr
from ..base.typed_numbers import join_names
from ..model.api import UNLABELLED
from ..model.losses import loss_text
from ..scene.dataset import Reopening
from ..scene.examples import EXAMPLES
from ..scene.scene import Scene

_SUGGESTED_FILE = "scene.mlab"
_MAX_POINT_CHARACTERS = 4000  # cmd.exe takes 8191 in all


def reproduction(scene: Scene, saved_as: str | None = None) -> tuple[str, str]:
    """An instruction and its command. `saved_as` names a scene file that has this data and these points."""
    verb = "classify" if scene.points else "evaluate" if len(scene.data.classes) > 1 else "describe"
    points = [
        ("point", ",".join(repr(value).removesuffix(".0").replace("nan", "?") for value in point))
        for point in scene.coordinates.tolist()
    ]
    set_aside = any(data.uses is not None for data in scene.data.classes)
    if (
        scene.data.reopening
        and not set_aside
        and sum(len(text) + 9 for _, text in points) <= _MAX_POINT_CHARACTERS
    ):
        reopening = scene.data.reopening
    elif saved_as:
        merged = scene.data.names == (UNLABELLED,) and not scene.data.classes[0].definition
        reopening, points = Reopening(saved_as, (("label", "none"),) * merged), []
    else:
        instruction = tr(
            "Some of this work exists only in the window. Once the scene is saved as {name}, "
            "this command gives the same results:",
            name=_SUGGESTED_FILE,
        )
        return instruction, f"mahalanobis-lab {verb} {_SUGGESTED_FILE}"
    instruction = (
        tr("In the folder that holds {name}, this command gives the same results:", name=reopening.source)
        if scene.data.files or reopening is not scene.data.reopening
        else tr("This command gives the same results:")
    )
    options = [*reopening.options, *_model_options(scene, reopening), *points]
    source = f"./{reopening.source}" if reopening.source.startswith(("-", "~")) else reopening.source
    words = ["mahalanobis-lab", verb, source]
    for name, value in options:
        words += [f"--{name}", value] if value[:1] not in "-" else [f"--{name}={value}"]
    return instruction, " ".join(map(_quoted, words))


def _model_options(scene: Scene, reopening: Reopening) -> list[tuple[str, str]]:
    settings, numbers = scene.settings, dict(reopening.numbers)
    # Commands know a built-in's columns and classes by their English names.
    known = source_text if reopening.source in EXAMPLES and not scene.data.files else str
    names = tuple(map(known, scene.data.names))
    options = {
        "features": join_names(str(numbers.get(name, known(name))) for name in scene.features),
        "classes": "" if names == (UNLABELLED,) else join_names(names),
        "priors": settings.priors
        if isinstance(settings.priors, str)
        else ",".join(map(repr, settings.priors)),
        "covariance": settings.covariance,
        "estimator": settings.estimator,
        "scale": settings.scale,
        "units": join_names(f"{known(name)}={by!r}" for name, by in settings.units if name in scene.features),
        "loss": loss_text(settings.loss or ()),
        "reject": "" if settings.reject is None else repr(settings.reject),
    }
    return [(name, value) for name, value in options.items() if value]


def _quoted(word: str) -> str:
    """Double quotes mean the same to the shells of Windows, macOS and Linux, so they come first."""
    if re.fullmatch(r"[\w=.,+/:-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
