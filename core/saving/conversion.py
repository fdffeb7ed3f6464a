"""Between the program's classes and the file's records, field by field, so that renaming one cannot change a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from ..base.arrays import LARGEST_VALUE
from ..base.language import reworded
from ..model.settings import Settings
from ..scene.dataset import ClassData, ColumnRole, Dataset, Definition, Origin, TextColumn, Use
from ..scene.examples import data_description, differs_from_built_in, is_built_in
from ..scene.lesson import Exhibit, Panel, Step
from ..scene.scene import LEVEL_RANGE, MAX_LEVELS, ZOOM_RANGE, Camera, Point, Scene, View
from . import records


def data_record(data: Dataset) -> records.DataRecord:
    origin = None
    if data.origin is not None:
        roles = tuple(records.RoleRecord(c.name, c.role, reworded(c.reason)) for c in data.origin.roles)
        origin = records.OriginRecord(data.origin.label, data.origin.columns, roles)
    classes, notes = list(map(_class_record, data.classes)), tuple(map(reworded, data.notes))
    return records.DataRecord(
        data.name,
        data.columns,
        classes,
        data_description(data),
        notes,
        origin,
        data.edited,
        tuple(c.name for c in data.texts),
    )


def dataset_from(
    record: records.DataRecord, arrays: Sequence[dict[str, Any]], texts: tuple[TextColumn, ...]
) -> Dataset:
    """`arrays` are each class's, by name."""
    origin = None
    if record.origin is not None:
        roles = tuple(ColumnRole(c.name, c.role, c.reason) for c in record.origin.roles)
        origin = Origin(record.origin.label, record.origin.columns, roles)
    classes = tuple(_class_from(part, own) for part, own in zip(record.classes, arrays, strict=True))
    data = Dataset(
        record.name, record.columns, classes, record.description, record.notes, origin, texts=texts
    )
    edited = is_built_in(data) and differs_from_built_in(data) if record.edited is None else record.edited
    return replace(data, edited=edited)


def scene_record(step: Step, data: int) -> records.SceneRecord:
    scene, settings, camera = step.scene, step.scene.settings, step.scene.camera
    panel = step.panel
    return records.SceneRecord(
        data,
        scene.columns,
        records.SettingsRecord(
            settings.priors,
            settings.covariance,
            settings.estimator,
            settings.scale,
            settings.units,
            settings.loss,
            settings.reject,
        ),
        tuple(records.PointRecord(point.name, point.coordinates) for point in scene.points),
        scene.selected,
        _view_record(scene.view),
        records.CameraRecord(camera.azimuth, camera.elevation, camera.zoom, camera.pan, camera.framed),
        str(reworded(step.caption)),
        panel.tab,
        records.PanelRecord(panel.exhibit, panel.alone, panel.classes, panel.confusion, panel.rings),
    )


def step_from(record: records.SceneRecord, datasets: Sequence[Dataset]) -> Step:
    """Raises a ValueError that names any part which does not fit the rest."""
    settings, camera = record.settings, record.camera
    scene = Scene(
        datasets[record.data],
        record.columns,
        Settings(
            settings.priors,
            settings.covariance,
            settings.estimator,
            settings.scale,
            settings.units,
            settings.loss,
            settings.reject,
        ),
        tuple(Point(point.name, point.coordinates) for point in record.points),
        record.selected,
        _view_from(record.view),
        Camera(camera.azimuth, camera.elevation, camera.zoom, camera.pan, camera.framed),
    )
    if part := _inconsistency(scene):
        raise ValueError(part)
    panel, classes = record.panel, scene.data.classes
    exhibit = next((known for known in get_args(Exhibit) if known == panel.exhibit), None)
    counts = [len(data.rows(scene.columns)) for data in classes] if panel.rings else []
    if any(k >= len(classes) or row >= counts[k] for k, row in panel.rings):
        raise ValueError("rings")
    shown = Panel(record.tab, exhibit, panel.alone, panel.classes, panel.confusion, panel.rings)
    return Step(scene, record.caption, shown)


def _class_record(data: ClassData) -> records.ClassRecord:
    definition = None
    if stated := data.definition:
        mean, covariance = stated.mean.tolist(), stated.covariance.tolist()
        definition = records.DefinitionRecord(mean, covariance, stated.seed, stated.exact)
    return records.ClassRecord(
        data.name,
        len(data.values),
        data.style,
        data.colour,
        definition,
        data.uses is not None,
        data.entries is not None,
    )


def _class_from(record: records.ClassRecord, arrays: dict[str, Any]) -> ClassData:
    definition = None
    if stated := record.definition:
        definition = Definition(np.array(stated.mean), np.array(stated.covariance), stated.seed, stated.exact)
    return ClassData(record.name, style=record.style, colour=record.colour, definition=definition, **arrays)


def _view_record(view: View) -> records.ViewRecord:
    return records.ViewRecord(
        levels=view.levels,
        hidden_levels=view.hidden_levels,
        hidden_classes=view.hidden_classes,
        equal_axes=view.equal_axes,
        rule=view.rule,
        boundaries=view.boundaries,
        boundary_classes=view.boundary_classes,
        compare_alone=view.compare_alone,
        rulers=view.rulers,
        slice=view.slice,
        regions=view.regions,
        curves=view.curves,
        hills=view.hills,
        arrows=view.arrows,
        compare=view.compare,
        mean_lines=view.mean_lines,
        point_shells=view.point_shells,
        principal_axes=view.principal_axes,
        whitened_class=view.whitened_class,
        whitening=view.whitening,
        projection=view.projection,
        shown_columns=view.shown_columns,
    )


def _view_from(record: records.ViewRecord) -> View:
    return View(
        levels=record.levels,
        hidden_levels=record.hidden_levels,
        hidden_classes=record.hidden_classes,
        equal_axes=record.equal_axes,
        rule=record.rule,
        boundaries=record.boundaries,
        boundary_classes=record.boundary_classes,
        compare_alone=record.compare_alone,
        rulers=record.rulers,
        slice=record.slice,
        regions=record.regions,
        curves=record.curves,
        hills=record.hills,
        arrows=record.arrows,
        compare=record.compare,
        mean_lines=record.mean_lines,
        point_shells=record.point_shells,
        principal_axes=record.principal_axes,
        whitened_class=record.whitened_class,
        whitening=record.whitening,
        projection=record.projection,
        shown_columns=record.shown_columns,
    )


def _inconsistency(scene: Scene) -> str | None:
    """The part of a scene that does not fit the rest, if any."""
    data, view, camera, n_features = scene.data, scene.view, scene.camera, len(scene.data.columns)
    stated = [c.definition for c in data.classes if c.definition]
    loss, n_entries = scene.settings.loss, min((column.length for column in data.texts), default=0)
    angles = (camera.azimuth, camera.elevation, *camera.framed, *camera.pan)
    checks = {
        "classes": len(set(data.names)) == len({c.style for c in data.classes}) == len(data.classes),
        "values": not any((np.abs(c.values) > LARGEST_VALUE).any() for c in data.classes),
        "definition": all(
            d.mean.shape == (n_features,) and d.covariance.shape == (n_features, n_features) for d in stated
        ),
        "columns": len(set(scene.columns) & set(range(n_features))) == len(scene.columns),
        "points": all(
            len(p.coordinates) == n_features
            and all(abs(value or 0) <= LARGEST_VALUE for value in p.coordinates)
            for p in scene.points
        ),
        "loss": loss is None
        or (
            {len(loss), *map(len, loss)} == {len(data.classes)}
            and 0 <= min(map(min, loss)) <= max(map(max, loss)) <= LARGEST_VALUE
        ),
        "shown_columns": set(view.shown_columns) <= set(range(n_features)),
        "origin": data.origin is None or set(data.origin.columns) <= set(range(n_features)),
        "priors": isinstance(scene.settings.priors, str) or len(scene.settings.priors) == len(data.classes),
        "lines": all((c.lines >= 0).all() for c in data.classes),
        "uses": all(c.uses is None or c.uses.max(initial=0) <= max(Use) for c in data.classes),
        "entries": all(
            c.entries is None or ((c.entries >= -1) & (c.entries < n_entries)).all() for c in data.classes
        ),
        "selected": scene.selected is None or scene.selected < len(scene.points),
        "levels": 0 < len(view.levels) <= MAX_LEVELS
        and all(LEVEL_RANGE[0] <= level <= LEVEL_RANGE[1] for level in view.levels),
        "boundary_classes": len(set(named := view.boundary_classes or ()) & set(data.names)) == len(named),
        "whitening": 0 <= view.whitening <= 1,
        "camera": ZOOM_RANGE[0] <= camera.zoom <= ZOOM_RANGE[1] and max(map(abs, angles)) < 1e12,
    }
    return next((part for part, holds in checks.items() if not holds), None)
