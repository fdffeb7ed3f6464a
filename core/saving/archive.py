"""Reading and writing the file: a ZIP of one JSON record and each class's numbers."""

import math
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..atomic import write_atomically
from ..dataset import ClassData, Dataset, Definition
from ..errors import LabError
from ..examples import data_description, differs_from_built_in, is_built_in
from ..language import reworded, tr
from ..lesson import Lesson, Step
from ..limits import require_cells, require_unpacked_size
from ..progress import Progress, unwatched
from ..scene import Scene
from . import RECORD
from .records import (
    VERSION,
    ClassRecord,
    DataRecord,
    DefinitionRecord,
    FileRecord,
    Heading,
    SceneRecord,
    inconsistency,
)


def save(path: Path, content: Scene | Lesson, progress: Progress = unwatched) -> None:
    steps = content.steps if isinstance(content, Lesson) else (Step(content),)
    datasets = list(dict.fromkeys(step.scene.data for step in steps))
    require_cells(sum(data.cells for data in datasets))  # or it could not be opened again
    scenes = [_scene_record(step, datasets.index(step.scene.data)) for step in steps]
    title, opens_at = (content.title, content.opens_at) if isinstance(content, Lesson) else (None, 0)
    record = FileRecord(
        "mahalanobis-lab", VERSION, [_data_record(data) for data in datasets], scenes, title, opens_at
    )
    text = msgspec.json.format(msgspec.json.encode(record, enc_hook=float), indent=1)
    try:  # a file that would not open again must not replace one that does
        msgspec.json.decode(text, type=FileRecord)
    except msgspec.ValidationError as error:
        raise LabError(tr("Cannot write {name}: {reason}.", name=path, reason=error)) from error
    with write_atomically(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(RECORD, text)
        for number, data in enumerate(datasets):
            for index, part in enumerate(data.classes):
                progress((number + index / len(data.classes)) / len(datasets))
                for name, array in (
                    ("values", part.values.astype("<f8", "C", copy=False)),
                    ("lines", part.lines.astype("<i4")),
                ):
                    archive.writestr(f"data/{number}/{index}.{name}", array.reshape(-1).view(np.uint8).data)


def load(path: Path, progress: Progress = unwatched) -> Scene | Lesson:
    try:
        with ZipFile(path) as archive:
            record = _record_in(archive)
            require_cells(sum(c.rows * len(data.columns) for data in record.datasets for c in data.classes))
            datasets = [
                _dataset(archive, number, data, progress) for number, data in enumerate(record.datasets)
            ]
        steps = tuple(_step(scene, datasets) for scene in record.scenes)
    except LabError:
        raise
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        RuntimeError,
        msgspec.MsgspecError,
    ) as error:
        raise LabError(
            tr("{name} is damaged, or is not a scene: {reason}", name=path.name, reason=error)
        ) from error
    except OSError as error:
        raise LabError(tr("Cannot read {name}: {reason}.", name=path, reason=error.strerror)) from error
    return (
        steps[0].scene
        if record.lesson is None
        else Lesson(record.lesson, steps, min(record.opens_at, len(steps) - 1))
    )


def _record_in(archive: ZipFile) -> FileRecord:
    require_unpacked_size(
        archive.getinfo(RECORD).file_size * 10
    )  # parsed JSON takes about ten times its size
    text = archive.read(RECORD)
    version = msgspec.json.decode(text, type=Heading).version
    if version > VERSION:
        raise LabError(
            tr("This file has format version {version}. Update Mahalanobis Lab to open it.", version=version)
        )
    return msgspec.json.decode(text, type=FileRecord)


def _scene_record(step: Step, data: int) -> SceneRecord:
    scene = step.scene
    shown = (scene.points, scene.selected, scene.view, scene.camera)
    return SceneRecord(data, scene.columns, scene.settings, *shown, step.caption, step.tab)


def _data_record(data: Dataset) -> DataRecord:
    classes = [
        ClassRecord(c.name, len(c.values), c.style, c.colour, _definition_record(c)) for c in data.classes
    ]
    notes, origin = tuple(map(reworded, data.notes)), data.origin
    if origin is not None:
        origin = replace(origin, roles=tuple(replace(c, reason=reworded(c.reason)) for c in origin.roles))
    return DataRecord(data.name, data.columns, classes, data_description(data), notes, origin, data.edited)


def _definition_record(data: ClassData) -> DefinitionRecord | None:
    stated = data.definition
    if stated is None:
        return None
    return DefinitionRecord(stated.mean.tolist(), stated.covariance.tolist(), stated.seed, stated.exact)


def _dataset(archive: ZipFile, number: int, record: DataRecord, progress: Progress) -> Dataset:
    classes = []
    for index, part in enumerate(record.classes):
        progress(index / len(record.classes))
        values = _array(archive, f"data/{number}/{index}.values", "<f8", (part.rows, len(record.columns)))
        lines = _array(archive, f"data/{number}/{index}.lines", "<i4", (part.rows,)).astype(np.intp)
        definition = None
        if stated := part.definition:
            definition = Definition(
                np.array(stated.mean), np.array(stated.covariance), stated.seed, stated.exact
            )
        classes.append(ClassData(part.name, values, lines, part.style, part.colour, definition))
    data = Dataset(
        record.name, record.columns, tuple(classes), record.description, record.notes, record.origin
    )
    edited = is_built_in(data) and differs_from_built_in(data) if record.edited is None else record.edited
    return replace(data, edited=edited, files=(Path(str(archive.filename)).absolute(),))


def _array(archive: ZipFile, name: str, kind: str, shape: tuple[int, ...]) -> NDArray[Any]:
    if archive.getinfo(name).file_size != math.prod(shape) * np.dtype(kind).itemsize:
        raise ValueError(name)
    return np.frombuffer(archive.read(name), dtype=kind).reshape(shape)


def _step(record: SceneRecord, datasets: list[Dataset]) -> Step:
    scene = Scene(
        datasets[record.data],
        record.columns,
        record.settings,
        record.points,
        record.selected,
        record.view,
        record.camera,
    )
    if part := inconsistency(scene):
        raise ValueError(part)
    return Step(scene, record.caption, record.tab)
