"""The options that every command shares, and the scene that they describe."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from mahalanobis_lab.core.base.atomic import user_path
from mahalanobis_lab.core.base.typed_numbers import parse_number, parse_points
from mahalanobis_lab.core.model.api import read_units
from mahalanobis_lab.core.model.losses import read_loss
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.priors import read_pairs, read_priors
from mahalanobis_lab.core.model.settings import Covariance, Estimator, Scale
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.names import localised_if_built_in
from mahalanobis_lab.core.scene.point_edits import add_points
from mahalanobis_lab.core.scene.scene import Scene

from .output import warn
from .source import DataOptions, open_source

Source = Annotated[
    str,
    Parameter(
        help="A data file, a folder of class files, a saved scene, or lab, textbook, people, iris or wine."
    ),
]
UserPath = Annotated[Path, Parameter(converter=lambda _, tokens: user_path(tokens[0].value))]
Language = Annotated[Literal["en", "zh"], Parameter(help="English or Simplified Chinese.")]
Points = Annotated[list[str] | None, Parameter(allow_leading_hyphen=True, json_list=False)]


@Parameter(name="*", group="Model")
@dataclass(frozen=True)
class ModelOptions:
    priors: str | None = None
    """counts (the default), equal, 0.8,0.1,0.1 in class order, or a=0.8,b=0.2."""
    covariance: Covariance | None = None
    """Which Σ each class gets; class is the default."""
    estimator: Estimator | None = None
    """sample (the default) divides by n−1 and mle by n."""
    scale: Scale | None = None
    """Rescale the features, fitted on all classes together; none is the default."""
    units: str | None = None
    """Multiply features by factors, as in x1=10."""
    loss: str | None = None
    """A loss matrix such as "0,1;4,0", which adds the rule risk. Rows are true classes, and columns decisions."""
    reject: str | None = None
    """The loss of declining to decide, such as 0.2. For this and --loss, none removes a saved one."""


def with_typed_points(scene: Scene, texts: list[str] | None) -> Scene:
    """The scene with these points in place of its own, if any are given."""
    rows = [row for text in texts or () for row in parse_points(text, scene.features)]
    return add_points(replace(scene, points=()), rows) if rows else scene


def scene_from(source: str, data: DataOptions | None, options: ModelOptions | None) -> Scene:
    """The source's scene. An option that is given replaces the setting saved in it."""
    scene = open_source(source, data or DataOptions())
    options, saved = options or ModelOptions(), scene.settings
    settings = replace(
        saved,
        priors=saved.priors if options.priors is None else read_priors(options.priors, scene.data.names),
        covariance=options.covariance or saved.covariance,
        estimator=options.estimator or saved.estimator,
        scale=options.scale or saved.scale,
        units=saved.units
        if options.units is None
        else read_units(dict(read_pairs(options.units)), scene.features),
    )
    loss = _given(options.loss, saved.loss, lambda text: read_loss(text, scene.data.names))
    return replace(scene, settings=settings).with_losses(
        loss, _given(options.reject, saved.reject, parse_number)
    )


def fitted_for_export(scene: Scene, source: str) -> tuple[Scene, Model]:
    """With an example's names in the language of the output, and the fit's warnings printed."""
    scene = localised_if_built_in(scene, source)
    model = fit_scene(scene)
    for warning in warnings_of(scene, model):
        warn(warning)
    return scene, model


def _given[T](text: str | None, saved: T | None, read: Callable[[str], T]) -> T | None:
    return saved if text is None else None if text.lower() == "none" else read(text)


def has_options(data: DataOptions | None, settings: ModelOptions | None) -> bool:
    return data not in (None, DataOptions()) or settings not in (None, ModelOptions())
