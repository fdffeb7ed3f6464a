"""The lessons in assets/lessons. Each step states only what differs from the step before it."""

from dataclasses import asdict, replace
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import numpy as np

from ..base.language import kept, translated
from ..geometry.space import Space
from ..geometry.true_view import true_view
from ..model.gaussian import Gaussian
from ..scene.data_edits import with_classes
from ..scene.dataset import ClassData, Dataset, Definition
from ..scene.examples import example
from ..scene.fitting import fit_scene
from ..scene.lesson import Exhibit, Lesson, Panel, Step, tab_of
from ..scene.names import localised_data
from ..scene.scene import Camera, Point, Scene


class ClassSpec(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    mean: list[float] = []
    covariance: list[list[float]] = []
    samples: int = 0
    seed: int = 0
    rows: list[list[float]] = []  # further samples; a class with these is fitted rather than stated
    style: int | None = None  # picks the colour and the marker; by default the class's place does


class DataSpec(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    columns: tuple[str, ...]
    classes: list[ClassSpec]


class StepSpec(msgspec.Struct, forbid_unknown_fields=True):
    caption: str
    data: str | DataSpec | None = None  # starts afresh
    classes: list[str] | None = None
    features: list[str] | None = None
    settings: dict[str, Any] = {}
    view: dict[str, Any] = {}
    points: dict[str, tuple[float | None, ...]] | None = None
    selected: str | None = None
    camera: tuple[float, float] | None = None
    true_view: bool = False  # turns and zooms the camera from there, as the command does
    zoom: float = 1.0
    show: Exhibit = "distances"
    alone: bool = False
    about: tuple[int, ...] = ()  # the exhibit's class or pair


class LessonSpec(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    steps: list[StepSpec]


def lesson_specs() -> dict[str, LessonSpec]:
    found = sorted((files("mahalanobis_lab.assets") / "lessons").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".json"): msgspec.json.decode(file.read_bytes(), type=LessonSpec)
        for file in found
    }


def lesson_titles() -> dict[str, str]:
    return {name: translated(spec.title) for name, spec in lesson_specs().items()}


def built_in_lesson(name: str) -> Lesson:
    spec, steps = lesson_specs()[name], []
    scene, local = example("lab"), cache(localised_data)  # steps share their data
    for step in spec.steps:
        scene = _changed(scene, step)
        steps.append(
            Step(
                replace(scene, data=local(scene.data)),
                kept(step.caption),
                Panel(tab_of(step.show), step.show, step.alone, step.about),
            )
        )
    return Lesson(kept(spec.title), tuple(steps))


def _changed(scene: Scene, step: StepSpec) -> Scene:
    if step.data is not None:
        scene = example(step.data) if isinstance(step.data, str) else Scene.of(_dataset(step.data))
    if step.classes is not None:
        scene = with_classes(scene, (c for c in scene.data.classes if c.name in step.classes))
    if step.features is not None:
        scene = replace(scene, columns=tuple(map(scene.data.columns.index, step.features)))
    if step.points is not None:
        points = tuple(Point(*entry) for entry in step.points.items())
        scene = replace(scene, points=points, selected=0 if points else None)
    if step.selected is not None:
        scene = replace(scene, selected=[point.name for point in scene.points].index(step.selected))
    settings = msgspec.convert({**asdict(scene.settings), **step.settings}, type(scene.settings))
    view = msgspec.convert({**asdict(scene.view), **step.view}, type(scene.view))
    camera = replace(Camera.at(*step.camera) if step.camera else scene.camera, zoom=step.zoom)
    scene = replace(scene, settings=settings, view=view, camera=camera)
    if step.true_view:
        model = fit_scene(scene)
        scene = replace(scene, camera=true_view(scene, model, Space.of(scene, model))[0])
    return scene


def _dataset(spec: DataSpec) -> Dataset:
    classes = []
    for part in spec.classes:
        values, definition = np.array(part.rows).reshape(-1, len(spec.columns)), None
        if part.mean:
            drawn = Gaussian.from_covariance(part.mean, part.covariance).draw(
                part.samples, np.random.default_rng(part.seed)
            )
            values = np.vstack([drawn, values])
            definition = (
                None if part.rows else Definition(np.array(part.mean), np.array(part.covariance), part.seed)
            )
        classes.append(ClassData(part.name, values, np.arange(1, len(values) + 1), definition=definition))
    data = Dataset.of(spec.name, spec.columns, classes)
    styles = {part.name: part.style for part in spec.classes if part.style is not None}
    return replace(data, classes=tuple(replace(c, style=styles.get(c.name, c.style)) for c in data.classes))
