"""Finding a model's features among the columns of a file of points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags
from ..base.errors import LabError
from ..base.language import phrase, tr
from ..base.listing import listed
from ..scene.scene import Scene
from . import roles
from .choices import NO_HEADER, ChoiceNeeded, Layout, Note, indices_named, name_key
from .files import Source
from .label_guess import guess_label, label_evidence
from .missing import is_missing
from .records import Field, Records
from .sheet import Sheet
from .spelling import Reading
from .tables import sheet_notes


@dataclass(frozen=True, eq=False)
class PointTable:
    records: Records
    indices: tuple[int, ...]  # each feature's field
    names: tuple[str, ...]  # of all the fields
    notes: tuple[Note, ...]


def point_table(scene: Scene, source: Source, layout: Layout) -> PointTable:
    guided = _guided(layout, source, scene.features)
    records = source.records(guided)
    if records.problem:
        raise records.problem
    titles = [field.name for field in records.fields]
    matches = [indices_named(feature, titles) for feature in scene.features]
    notes = list(records.notes)
    if layout.sheet is None and isinstance(guided.sheet, int):
        notes += sheet_notes(source.sheets, guided.sheet)
    if all(matches):
        for feature, found in zip(scene.features, matches, strict=True):
            if len(found) > 1 or matches.count(found) > 1:
                raise LabError(
                    tr("{name} has more than one column like “{column}”.", name=source.name, column=feature)
                )
        indices = tuple(found[0] for found in matches)
    else:
        named = any(titles[index] for index in records.numeric if index != records.label)
        indices = _by_position(scene, records)
        if not indices or (named and layout.header != NO_HEADER):
            error = _mismatch(scene, source, records, matches, named)
            if not indices or any(matches):
                raise error
            raise ChoiceNeeded(
                tr("{error} To match by position, set the header line to 0.", error=error), "header"
            )
        numbers = [records.fields[index].position for index in indices]
        text = phrase(
            "Columns {numbers} were taken as {names}.", numbers=listed(numbers), names=listed(scene.features)
        )
        notes.append(Note(text))
    features = dict(zip(indices, scene.features, strict=True))
    names = tuple(
        field.name or features.get(index) or tr("column {number}", number=field.position)
        for index, field in enumerate(records.fields)
    )
    return PointTable(
        _with_blank_rows(records), indices, names, (*notes, *records.value_notes(indices, names))
    )


def decidable_rows(records: Records, features: Sequence[tuple[str, Field]]) -> tuple[Flags, int]:
    """Those with some value, and no cell that is neither a number nor empty; and how many of them lack a value."""
    readable, counts = records.is_sample.copy(), np.zeros(len(records.lines), np.intp)
    for _, field in features:
        absent = np.flatnonzero(np.isnan(field.cells.numbers if field.values is None else field.values))
        readable[absent] &= is_missing(field.cells.take(absent).as_text())
        counts[absent] += 1
    decidable = readable & (counts < len(features))
    return decidable, int((counts[decidable] > 0).sum())


def _with_blank_rows(records: Records) -> Records:
    """Results are pasted back beside their rows, so an empty row keeps its place."""
    if not len(records.blank_lines):
        return records
    lines = np.sort(np.concatenate([records.lines, records.blank_lines]))
    rows = np.searchsorted(lines, records.lines)

    def spread(values: NDArray[Any], empty: float) -> NDArray[Any]:
        longer = np.full(len(lines), empty, dtype=values.dtype)
        longer[rows] = values
        return longer

    fields = tuple(
        replace(
            field,
            written=field.written.spread(rows, len(lines)),
            cells=field.cells.spread(rows, len(lines)),
            reading=Reading(None if field.values is None else spread(field.values, np.nan)),
        )
        for field in records.fields
    )
    set_aside = [(reason, spread(flags, False)) for reason, flags in records.set_aside]
    blank = (phrase("The row is empty."), spread(np.zeros(len(rows), dtype=bool), True))
    return replace(records, fields=fields, lines=lines, set_aside=(*set_aside, blank))


def _guided(layout: Layout, source: Source, features: tuple[str, ...]) -> Layout:
    """The features' names and count settle what would otherwise be guessed."""
    wanted = set(map(name_key, features))
    if layout.sheet is not None or layout.header is not None or source.members:
        return layout
    for index, sheet in enumerate(source.sheets):
        if not isinstance(sheet, Sheet):
            rows, columns = next(iter(sheet.blocks.values())).shape
            if layout.samples is None and len(source.sheets) == 1 and len(features) in (rows, columns):
                return replace(layout, samples="rows" if columns == len(features) else "columns")
            continue
        for line, row in zip(
            sheet.lines[:30].tolist() if sheet.names is None else (), sheet.head, strict=False
        ):
            if wanted <= set(map(name_key, row)):
                return replace(layout, sheet=index, header=line)
    return layout


def _by_position(scene: Scene, records: Records) -> tuple[int, ...]:
    """The numeric columns, less a label and IDs if need be, where their count fits."""
    numeric = [index for index in records.numeric if index != records.label]
    ids = roles.identifiers(records)
    try:
        label = guess_label(records, label_evidence(records, ids))
    except ChoiceNeeded:
        label = None
    for left_out in ([], [label], [*ids], [label, *ids]):
        indices = [index for index in numeric if index not in left_out]
        if len(indices) == len(scene.columns):
            return tuple(indices)
        if len(indices) == len(scene.data.columns):
            return tuple(indices[column] for column in scene.columns)
    return ()


def _mismatch(
    scene: Scene, source: Source, records: Records, matches: list[list[int]], named: bool
) -> LabError:
    if named:
        return LabError(
            tr(
                "{name} lacks these columns: {missing}. It has: {found}.",
                name=source.name,
                missing=listed(
                    [feature for feature, found in zip(scene.features, matches, strict=True) if not found]
                ),
                found=listed([field.name for field in records.fields if field.name], 20),
            )
        )
    return LabError(
        tr(
            "{name} has no header and {got} numeric columns, but a point needs {want} ({features}).",
            name=source.name,
            got=len(records.numeric),
            want=len(scene.features),
            features=listed(scene.features),
        )
    )
