"""Reading and writing the file: a ZIP of one JSON record and each class's numbers."""

import math
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..base.atomic import write_atomically
from ..base.errors import LabError
from ..base.language import reworded, tr
from ..base.limits import require_cells, require_unpacked_size
from ..base.progress import Progress, no_progress
from ..scene.dataset import Dataset, TextColumn
from ..scene.lesson import Lesson, Step
from ..scene.scene import Scene
from . import RECORD
from .conversion import data_record, dataset_from, scene_record, step_from
from .migrations import migrated
from .records import VERSION, DataRecord, FileRecord, Heading

_ARRAYS = {"values": "<f8", "lines": "<i4", "uses": "u1", "entries": "<i4"}


def save(path: Path, content: Scene | Lesson, progress: Progress = no_progress) -> None:
    steps = content.steps if isinstance(content, Lesson) else (Step(content),)
    datasets = list(dict.fromkeys(step.scene.data for step in steps))
    require_cells(sum(data.cells for data in datasets))  # or it could not be opened again
    scenes = [scene_record(step, datasets.index(step.scene.data)) for step in steps]
    title, opens_at = (
        (str(reworded(content.title)), content.opens_at) if isinstance(content, Lesson) else (None, 0)
    )
    record = FileRecord(
        "mahalanobis-lab", VERSION, [data_record(data) for data in datasets], scenes, title, opens_at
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
                for name, kind in _ARRAYS.items():
                    if (array := getattr(part, name)) is not None:
                        stored = array.astype(kind, "C", copy=False).reshape(-1).view(np.uint8)
                        archive.writestr(f"data/{number}/{index}.{name}", stored.data)
            for index, column in enumerate(data.texts):
                archive.writestr(f"data/{number}/{index}.texts", msgspec.json.encode(column.cells.to_list()))


def load(path: Path, progress: Progress = no_progress) -> Scene | Lesson:
    try:
        with ZipFile(path) as archive:
            record = _record_in(archive)
            require_cells(sum(c.rows * len(data.columns) for data in record.datasets for c in data.classes))
            datasets = [
                _dataset(archive, number, data, progress) for number, data in enumerate(record.datasets)
            ]
        steps = tuple(step_from(scene, datasets) for scene in record.scenes)
    except LabError:
        raise
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        TypeError,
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
    return msgspec.convert(migrated(msgspec.json.decode(text), version), FileRecord)


def _dataset(archive: ZipFile, number: int, record: DataRecord, progress: Progress) -> Dataset:
    arrays = []
    for index, part in enumerate(record.classes):
        progress(index / len(record.classes))
        own = {
            "values": _array(
                archive, f"data/{number}/{index}.values", "<f8", (part.rows, len(record.columns))
            )
        }
        for name in ["lines", *["uses"] * part.has_uses, *["entries"] * part.has_entries]:
            array = _array(archive, f"data/{number}/{index}.{name}", _ARRAYS[name], (part.rows,))
            own[name] = array if name == "uses" else array.astype(np.intp)
        arrays.append(own)
    members = [f"data/{number}/{index}.texts" for index in range(len(record.text_columns))]
    require_unpacked_size(sum(archive.getinfo(member).file_size for member in members))
    texts = tuple(map(partial(_text_column, archive), members, record.text_columns, strict=True))
    return replace(dataset_from(record, arrays, texts), files=(Path(str(archive.filename)).absolute(),))


def _text_column(archive: ZipFile, member: str, name: str) -> TextColumn:
    import polars as pl  # slow to load

    cells = pl.Series(msgspec.json.decode(archive.read(member), type=list[str | None]), dtype=pl.String)
    return TextColumn(name, len(cells), lambda: cells)


def _array(archive: ZipFile, name: str, kind: str, shape: tuple[int, ...]) -> NDArray[Any]:
    if archive.getinfo(name).file_size != math.prod(shape) * np.dtype(kind).itemsize:
        raise ValueError(name)
    return np.frombuffer(archive.read(name), dtype=kind).reshape(shape)
