"""The changes that give every singular class its inverse. Each is tried before it is offered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..base.arrays import NOISE_MARGIN
from ..base.errors import LabError
from ..base.language import tr
from ..base.listing import listed
from ..base.progress import Progress, no_progress
from ..base.typed_numbers import join_names
from ..model.gaussian import Gaussian
from ..model.model import Model
from .data_edits import use_columns, with_classes
from .fitting import fit_scene
from .scene import Scene

Change = Callable[[Scene], Scene]


@dataclass(frozen=True)
class Remedy:
    name: str
    hint: str
    options: str  # the same on the command line
    change: Change


def remedies(scene: Scene, model: Model, progress: Progress = no_progress) -> list[Remedy]:
    """Nothing if no class is singular."""
    found = []
    for remedy in _candidates(scene, model, progress) if model.is_singular else ():
        progress(0.0)
        with suppress(LabError):
            if not fit_scene(remedy.change(scene), model).is_singular:
                found.append(remedy)
    return found


def _candidates(scene: Scene, model: Model, progress: Progress) -> Iterator[Remedy]:
    names = scene.data.names
    if len(names) > 1 and not model.shares_covariance:
        pool = Remedy(
            tr("Pool"),
            tr("Let all classes share one Σ."),
            "--covariance pooled",
            lambda s: s.with_settings(covariance="pooled"),
        )
        yield _with_fewer_columns(scene, model, pool, progress)
    if scene.settings.estimator != "shrunk":
        hint = tr("Pull each Σ toward a sphere of the standardised features.")
        shrink = Remedy(
            tr("Shrink"), hint, "--estimator shrunk", lambda s: s.with_settings(estimator="shrunk")
        )
        yield _with_fewer_columns(scene, model, shrink, progress)
    yield _with_fewer_columns(scene, model, Remedy("", "", "", lambda s: s), progress)
    kept = [name for name, gaussian in zip(names, model.gaussians, strict=True) if not gaussian.singularity]
    if kept:
        dropped = [name for name in names if name not in kept]
        yield Remedy(
            tr("Drop class") if len(dropped) == 1 else tr("Drop {count} classes", count=len(dropped)),
            tr("Remove these classes from the scene: {names}.", names=listed(dropped)),
            f'--classes "{join_names(kept)}"',
            lambda s: with_classes(s, (c for c in s.data.classes if c.name in kept)),
        )


def _with_fewer_columns(scene: Scene, model: Model, remedy: Remedy, progress: Progress) -> Remedy:
    """The remedy, together with leaving out the columns that would still make some Σ singular."""
    kept = _independent_columns(scene, fit_scene(remedy.change(scene), model), progress)
    dropped = [scene.data.columns[column] for column in scene.columns if column not in kept]
    if not dropped:
        return remedy
    drop = tr("Drop column") if len(dropped) == 1 else tr("Drop {count} columns", count=len(dropped))
    hint = tr("Leave these columns out of the model: {names}.", names=listed(dropped, 30))
    features = join_names(scene.data.columns[column] for column in kept)
    return Remedy(
        " + ".join(filter(None, [remedy.name, drop])),
        f"{remedy.hint} {hint}".strip(),
        f'{remedy.options} --features "{features}"'.strip(),
        lambda s: use_columns(remedy.change(s), kept),
    )


def _independent_columns(scene: Scene, model: Model, progress: Progress) -> tuple[int, ...]:
    """The features less those that are constant or dependent in some class; too few samples drop none."""
    kept = np.arange(len(scene.columns))
    noise = model.scaling.of_moments(model.overall).noise
    singular = [
        gaussian
        for gaussian in model.gaussians
        if gaussian.singularity and gaussian.singularity.kind != "few"
    ]
    for gaussian in singular:
        kept = kept[gaussian.deviations[kept] > NOISE_MARGIN * noise[kept]]
    for gaussian in singular:
        while len(kept) and (
            singularity := Gaussian.from_root(
                gaussian.mean[kept], gaussian.root[:, kept], noise[kept]
            ).singularity
        ):
            progress(0.0)
            kept = np.delete(kept, singularity.columns[-1])
    return tuple(scene.columns[index] for index in kept.tolist())
