"""Adding a file of labelled rows to a scene, to test on."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from ..base.arrays import Ints
from ..base.language import phrase, source_text, tr
from ..base.limits import require_cells
from ..base.listing import listed
from ..scene.dataset import ClassData, TextColumn, Use
from ..scene.row_edits import without_test_rows
from ..scene.scene import Scene
from .choices import ChoiceNeeded, Layout, Note, Reference, find, name_key
from .files import Source
from .labels import Labels
from .points import PointTable, decidable_rows, point_table
from .records import Field
from .skipped import Skipped


def with_test_file(
    scene: Scene, source: Source, layout: Layout | None = None, label: Reference | None = None
) -> tuple[Scene, list[Note]]:
    """The scene with these in place of any other test rows, and what the user should know about them."""
    scene = without_test_rows(scene)
    table = point_table(scene, source, layout or Layout())
    records, data = table.records, scene.data
    labels, classes = _labels(scene, table, label)
    features = [(table.names[index], records.fields[index]) for index in table.indices]
    decidable, _ = decidable_rows(records, features)
    usable = decidable & (labels.codes >= 0)
    owners = np.where(usable, classes[labels.codes], -1)
    if not (owners >= 0).any():
        raise ChoiceNeeded(
            tr("No row of {name} has both a known class and a value.", name=source.name), "label"
        )
    require_cells(data.cells + len(owners) * len(data.columns))
    skipped = Skipped(
        records,
        np.flatnonzero(~usable & ~np.isin(records.lines, records.blank_lines)),
        features,
        labels.codes < 0,
    )
    notes = [*table.notes, *([Note(skipped.summary())] if len(skipped) else [])]
    if strangers := [labels.names[code] for code in np.unique(labels.codes[usable & (owners < 0)])]:
        text = phrase(
            "Rows skipped because the model has no such class: {count:,} ({names}).",
            count=int((usable & (owners < 0)).sum()),
            names=listed(strangers),
        )
        notes.append(Note(text))
    by_name = {name_key(name): field for name, field in zip(table.names, records.fields, strict=True)}
    fields = [by_name.get(name_key(name)) for name in data.columns]
    for column, index in zip(scene.columns, table.indices, strict=True):
        fields[column] = records.fields[index]
    values = np.column_stack([_numbers(field, len(owners)) for field in fields])
    start, longer = data.texts[0].length if data.texts else 0, []
    for k, own in enumerate(data.classes):
        rows = np.flatnonzero(owners == k)
        uses, entries = np.full(len(rows), Use.TEST_FILE, np.uint8), start + rows if data.texts else None
        longer.append(
            own.joined(ClassData("", values[rows], records.lines[rows], uses=uses, entries=entries))
        )
    texts = tuple(
        TextColumn(
            old.name, start + len(owners), partial(_joined, old, by_name.get(name_key(old.name)), len(owners))
        )
        for old in data.texts
    )
    return replace(
        scene, data=replace(data, classes=tuple(longer), texts=texts, files=(*data.files, *source.files))
    ), notes


def _labels(scene: Scene, table: PointTable, chosen: Reference | None) -> tuple[Labels, Ints]:
    """The label column, and the scene's class for each of its names, or −1."""
    fields, origin = table.records.fields, scene.data.origin
    known = {spelling: k for k, name in enumerate(scene.data.names) for spelling in (source_text(name), name)}
    candidates = [index for index in range(len(fields)) if index not in table.indices]
    if chosen is not None:
        candidates = [find(chosen, table.names, "label", [field.position for field in fields])]
    elif origin and origin.label:
        candidates = [
            i for i in candidates if name_key(table.names[i]) == name_key(origin.label)
        ] or candidates
    found = {}
    for index in candidates:
        if (labels := fields[index].labels) is not None:
            labels = labels.filled_down() or labels
            classes = np.array([*(known.get(name, -1) for name in labels.names), -1])
            share = (classes[labels.codes] >= 0).sum() / max(int((labels.codes >= 0).sum()), 1)
            if share > (0 if len(candidates) == 1 else 0.5):
                found[table.names[index]] = labels, classes
    if len(found) > 1:
        raise ChoiceNeeded(
            tr("Any of these columns could hold the classes: {names}.", names=listed(list(found))), "label"
        )
    if not found:
        raise ChoiceNeeded(
            tr("No column holds the classes: {names}.", names=listed(scene.data.names)), "label"
        )
    return next(iter(found.values()))


def _numbers(field: Field | None, count: int) -> np.ndarray:
    if field is None:
        return np.full(count, np.nan)
    return field.cells.numbers if field.values is None else field.values


def _joined(old: TextColumn, field: Field | None, count: int) -> pl.Series:
    new = pl.repeat(None, count, dtype=pl.String, eager=True) if field is None else field.written.as_text()
    return pl.concat([old.cells, new])
