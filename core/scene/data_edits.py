"""Changes to a scene's samples, classes and features. Each returns a new scene."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

import numpy as np

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.limits import MAX_CLASSES, require_feature_count
from ..model.gaussian import Gaussian
from ..model.losses import loss_among
from ..model.model import Model
from ..model.priors import resolve_priors
from .dataset import ClassData, Columns, Definition, in_natural_order
from .point_edits import filled, typical_row
from .scene import Scene

# Each undo step keeps a copy of the class that it changed.
MAX_EDITED_CELLS = 300_000

# A sample is named by its class and its row among those that the model uses.
SampleId = tuple[int, int]


def move_sample(scene: Scene, sample: SampleId, row: Floats) -> Scene:
    old, index = _locate(scene, sample)
    values = old.values.copy()
    values[index, list(scene.columns)] = row
    return _with_class(scene, sample[0], replace(old, values=values))


def add_sample(scene: Scene, index: int, row: Floats) -> Scene:
    every = np.array(filled(scene, np.full(len(scene.data.columns), np.nan), row))
    added = ClassData("", every[None], np.zeros(1, np.intp))
    return _with_class(scene, index, _editable(scene, index).joined(added))


def delete_sample(scene: Scene, sample: SampleId) -> Scene:
    old, index = _locate(scene, sample)
    if len(old.rows(scene.columns)) == 1 and old.sample(scene.columns).defined is None:
        raise LabError(tr("This is class {name}'s last sample. Remove the class instead.", name=old.name))
    return _with_class(scene, sample[0], old.take(np.delete(np.arange(len(old.values)), index)))


def relabel_sample(scene: Scene, sample: SampleId, index: int) -> Scene:
    old, other_index = _locate(scene, sample)
    if index == sample[0]:
        return scene
    longer = _editable(scene, index).joined(old.take(np.array([other_index])))
    return _with_class(delete_sample(scene, sample), index, longer)


def move_class(scene: Scene, index: int, step: Floats) -> Scene:
    """Shift a class's samples, and its stated mean if it has one."""
    old = _editable(scene, index)
    shift = np.array(filled(scene, np.zeros(len(scene.data.columns)), step))
    definition = old.definition and replace(old.definition, mean=old.definition.mean + shift)
    return _with_class(scene, index, replace(old, values=old.values + shift, definition=definition))


def reshape_class(scene: Scene, index: int, matrix: Floats) -> Scene:
    """Map a defined class's offsets from its mean, and so its Σ, by a matrix over the features in use."""
    old, definition = _defined(scene, index)
    whole = np.eye(len(definition.mean))
    whole[np.ix_(scene.columns, scene.columns)] = matrix
    covariance = whole.T @ definition.covariance @ whole
    stated = replace(definition, covariance=(covariance + covariance.T) / 2)
    Gaussian.from_covariance(stated.mean, stated.covariance)
    offsets = _editable(scene, index).values - stated.mean
    values = np.where(np.isnan(offsets), np.nan, stated.mean + np.nan_to_num(offsets) @ whole)
    return _with_class(scene, index, replace(old, values=values, definition=stated))


def rename_class(scene: Scene, index: int, name: str) -> Scene:
    old = scene.data.classes[index]
    return _with_class(scene, index, replace(old, name=_free_name(scene, name, old.name)))


def recolour_class(scene: Scene, index: int, colour: str) -> Scene:
    old = scene.data.classes[index]
    classes = scene.data.classes
    return with_classes(scene, (*classes[:index], replace(old, colour=colour), *classes[index + 1 :]))


def remove_class(scene: Scene, index: int) -> Scene:
    if len(scene.data.classes) == 1:
        raise LabError(tr("A scene needs at least one class."))
    return with_classes(scene, (c for k, c in enumerate(scene.data.classes) if k != index))


def define_class(scene: Scene, index: int | None, name: str, stated: Definition, samples: int) -> Scene:
    """State a new class, or class `index`, by μ and Σ over the features in use, and draw its samples."""
    Gaussian.from_covariance(stated.mean, stated.covariance)
    classes = scene.data.classes
    if index is None and len(classes) >= MAX_CLASSES:
        raise LabError(tr("A scene holds up to {most} classes.", most=MAX_CLASSES))
    old = None if index is None else classes[index]
    mean, covariance = _over_all_columns(scene, old, stated)
    style = old.style if old else next(s for s in count() if s not in {c.style for c in classes})
    name = _free_name(scene, name, old.name if old else None)
    empty = ClassData(
        name, np.empty((0, len(mean))), np.empty(0, np.intp), style, old.colour if old else None
    )
    made = drawn_class(empty, replace(stated, mean=mean, covariance=covariance), samples)
    # How many samples are drawn says nothing of how common a class is.
    counts = [len(data.rows(scene.columns)) for data in classes]
    if scene.settings.priors == "counts" and (index is None or counts[index] != samples):
        priors = resolve_priors("counts", counts)
        scene = scene.with_settings(priors="equal" if np.ptp(priors) == 0 else tuple(priors.tolist()))
    return _with_class(scene, len(classes) if index is None else index, made)


def resample_class(scene: Scene, index: int) -> Scene:
    """Draw a defined class's samples again, with the next seed."""
    old, definition = _defined(scene, index)
    again = drawn_class(old, replace(definition, seed=(definition.seed + 1) % 2**31), len(old.values))
    return _with_class(scene, index, again)


def fit_samples(scene: Scene, index: int, fitted: bool) -> Scene:
    """Choose between a defined class's exact μ and Σ and those of its samples."""
    old, definition = _defined(scene, index)
    if fitted and len(old.rows(scene.columns)) == 0:
        raise LabError(tr("Class {name} has no samples to fit.", name=old.name))
    return _with_class(scene, index, replace(old, definition=replace(definition, exact=not fitted)))


def use_columns(scene: Scene, columns: Columns) -> Scene:
    if not columns:
        raise LabError(tr("Choose at least one feature."))
    require_feature_count(len(columns))
    return replace(scene, columns=columns)


def suggested_definition(scene: Scene, model: Model, index: int | None) -> Definition:
    """A μ and Σ to start from, over the features in use: the class's own, or round ones for a new class."""
    data = None if index is None else scene.data.classes[index]
    if data is not None and data.definition:
        covariance = data.definition.covariance[np.ix_(scene.columns, scene.columns)]
        return replace(data.definition, mean=data.definition.mean[list(scene.columns)], covariance=covariance)
    whole = model.overall
    spread = np.sqrt(whole.scatter_diagonal / whole.count)
    deviations = np.array([float(f"{size / 2:.1g}") or 1.0 for size in spread])
    if data is None:
        return Definition(np.round(whole.mean / deviations + 3) * deviations, np.diag(deviations**2))
    moments = data.sample(scene.columns).moments
    covariance = moments.root.T @ moments.root / max(moments.count - 1, 1)
    return Definition(moments.mean, covariance + np.diag(np.where(np.diag(covariance) > 0, 0, deviations**2)))


def unused_name(scene: Scene) -> str:
    return next(str(n) for n in count(len(scene.data.classes) + 1) if str(n) not in scene.data.names)


def _over_all_columns(scene: Scene, old: ClassData | None, stated: Definition) -> tuple[Floats, Floats]:
    """The stated μ and Σ, extended to the features not in use by what was known of them."""
    if old is not None and old.definition is not None:
        mean, known = old.definition.mean, old.definition.covariance.copy()
    else:
        rows = np.ma.masked_invalid(
            np.concatenate([c.values[:10_000] for c in ([old] if old else scene.data.classes)])
        )
        mean = (
            np.where(rows.count(axis=0) > 0, rows.mean(axis=0).filled(0), typical_row(scene))
            if len(rows)
            else typical_row(scene)
        )
        variances = rows.var(axis=0, ddof=1).filled(0) if len(rows) > 1 else np.zeros(len(mean))
        known = np.diag(np.where(variances > 0, variances, 1.0))
    mean, used = np.array(filled(scene, mean, stated.mean)), np.isin(np.arange(len(mean)), scene.columns)
    known[np.ix_(scene.columns, scene.columns)] = stated.covariance
    try:
        Gaussian.from_covariance(mean, known)
    except LabError:  # the old covariances with unused features do not fit the new Σ
        known[np.not_equal.outer(used, used)] = 0
    return mean, known


def drawn_class(data: ClassData, definition: Definition, samples: int) -> ClassData:
    if samples * len(definition.mean) > MAX_EDITED_CELLS:
        raise LabError(tr("Draw at most {most} samples.", most=MAX_EDITED_CELLS // len(definition.mean)))
    gaussian = Gaussian.from_covariance(definition.mean, definition.covariance)
    values = gaussian.draw(samples, np.random.default_rng([definition.seed, data.style]))
    definition = replace(definition, exact=definition.exact or samples == 0)
    return replace(
        data, values=values, lines=np.zeros(samples, np.intp), definition=definition, uses=None, entries=None
    )


def _defined(scene: Scene, index: int) -> tuple[ClassData, Definition]:
    data = scene.data.classes[index]
    if data.definition is None:
        raise LabError(tr("Class {name} is not defined by μ and Σ.", name=data.name))
    return data, data.definition


def _editable(scene: Scene, index: int) -> ClassData:
    data = scene.data.classes[index]
    if data.values.size > MAX_EDITED_CELLS:
        raise LabError(tr("Samples can be edited in classes of up to {most:,} cells.", most=MAX_EDITED_CELLS))
    return data


def _locate(scene: Scene, sample: SampleId) -> tuple[ClassData, int]:
    data = _editable(scene, sample[0])
    return data, int(data.rows(scene.columns)[sample[1]])


def _free_name(scene: Scene, name: str, own: str | None) -> str:
    name = " ".join(name.split())
    if not name:
        raise LabError(tr("A class needs a name."))
    if name != own and name in scene.data.names:
        raise LabError(tr("There is already a class {name}.", name=name))
    return name


def _with_class(scene: Scene, index: int, changed: ClassData) -> Scene:
    """Every change to a class's name, samples or definition ends here."""
    classes = scene.data.classes
    edited = replace(scene, data=replace(scene.data, edited=True, reopening=None))
    return with_classes(edited, (*classes[:index], changed, *classes[index + 1 :]))


def with_classes(scene: Scene, classes: Iterable[ClassData]) -> Scene:
    """The scene with these classes. Priors, losses and view settings follow each class by its style."""
    ordered, view, priors = in_natural_order(classes), scene.view, scene.settings.priors
    new_names = {c.style: c.name for c in ordered}
    renamed = {c.name: new_names[c.style] for c in scene.data.classes if c.style in new_names}
    if not isinstance(priors, str):
        by_style = {c.style: prior for c, prior in zip(scene.data.classes, priors, strict=True)}
        weights = np.array([by_style.get(c.style, 1 / len(priors)) for c in ordered])
        if len(weights) != len(priors):
            weights = weights / weights.sum() if weights.sum() else np.full(len(weights), 1 / len(weights))
        priors = tuple(weights.tolist())
    hidden = tuple(renamed[name] for name in view.hidden_classes if name in renamed)
    whitened = renamed.get(view.whitened_class) if view.whitened_class is not None else None
    if view.boundary_classes:
        kept = tuple(renamed[name] for name in view.boundary_classes if name in renamed)
        view = replace(view, boundary_classes=kept or None)
    view = replace(
        view, hidden_classes=hidden, whitened_class=whitened, whitening=view.whitening if whitened else 0.0
    )
    data = replace(scene.data, classes=ordered)
    places = {c.style: k for k, c in enumerate(scene.data.classes)}
    loss = loss_among(scene.settings.loss, [places.get(c.style) for c in ordered])
    return replace(scene, data=data, view=view).with_settings(priors=priors, loss=loss)
