"""Finding the table in a sheet: which sheet, which way round, and where its columns are."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ..base.language import phrase, tr
from ..base.limits import require_table_size
from ..base.listing import listed
from . import vocabulary
from .choices import NO_HEADER, ChoiceNeeded, DecimalMark, Layout, Note, Samples, find
from .header import Header, find_header
from .labels import tidy
from .matrices import Matrices
from .missing import missing_codes, stated_missing
from .records import Field, Records
from .sheet import Column, Sheet, stacked
from .side_by_side import find_blocks
from .spelling import read_numbers
from .stray_rows import stray_rows


def records_of(sheets: Sequence[Sheet | Matrices], layout: Layout) -> Records:
    names = [sheet.name for sheet in sheets]
    if layout.sheet is not None:
        index = find(layout.sheet, names, "sheet", range(1, len(names) + 1))
        return _oriented(sheets[index], replace(layout, sheet=index))
    # A cover or a page of remarks may come before the data.
    index = next((index for index, sheet in enumerate(sheets) if len(sheets) > 1 and _has_table(sheet)), 0)
    records = _oriented(sheets[index], replace(layout, sheet=index))
    return replace(records, notes=(*sheet_notes(sheets, index), *records.notes))


def sheet_notes(sheets: Sequence[Sheet | Matrices], index: int) -> list[Note]:
    """Names the sheet that was read unasked, if there are others."""
    chosen = sheets[index]
    used = set(chosen.blocks) if isinstance(chosen, Matrices) else set()
    if isinstance(chosen, Matrices) and chosen.labels:
        used.add(chosen.labels[0])
    others = [f"“{sheet.name}”" for sheet in sheets if sheet is not chosen and sheet.name not in used]
    text = phrase("Read “{name}”. The file also holds: {others}.", name=chosen.name, others=listed(others))
    return [Note(text, "sheet")] if others else []


def _has_table(sheet: Sheet | Matrices) -> bool:
    if isinstance(sheet, Matrices):
        return True
    readings = read_numbers([column.part(0, 500) for column in sheet.columns], None, None)
    return any(r.values is not None and (~np.isnan(r.values)).sum() > 3 for r in readings)


def _oriented(source: Sheet | Matrices, layout: Layout) -> Records:
    samples: Samples
    if isinstance(source, Matrices):
        samples = layout.samples or source.fitting()[0]
        sheet = source.sheet(samples)
    else:
        samples = layout.samples or ("columns" if _is_sideways(source) else "rows")
        sheet = source.transposed() if samples == "columns" else source
    records = _records(sheet, replace(layout, samples=samples))
    if layout.samples is None and samples == "columns":
        return replace(
            records, notes=(Note(phrase("Each column was read as one sample."), "samples"), *records.notes)
        )
    return records


def _is_sideways(sheet: Sheet) -> bool:
    """Whether the first column names the rows, one of them the label."""
    if sheet.names is not None or not 1 < len(sheet.lines) < len(sheet.columns):
        return False
    return any(
        vocabulary.label_strength(row[0]) == vocabulary.CERTAIN
        and 2 * len(set(row)) <= len(row) + 2
        and all(row)
        for row in sheet.head
    )


def _records(sheet: Sheet, layout: Layout) -> Records:
    header = find_header(sheet, layout.header)
    lines = sheet.lines[header.start :]
    columns = [column.part(header.start) for column in sheet.columns]
    names = _names(sheet, header, columns)
    if sheet.separator == " " and header.row is not None:
        columns = _with_last_phrase(columns, names)
    filled = [int(column.filled().sum()) for column in columns]
    # Stray cells beside the table are not columns.
    kept = [index for index, name in enumerate(names) if name or 3 * filled[index] > len(lines)]
    if header.row is None and sheet.names is None:
        kept = [index for index in range(max(kept, default=-1) + 1) if filled[index]]
    require_table_size(len(lines), len(kept))
    likely: DecimalMark | None = "comma" if sheet.separator == ";" else None
    written = [columns[index] for index in kept]
    marks = layout.missing
    cells = written if marks is None else [c.without(stated_missing(c, marks)) for c in written]
    readings = read_numbers(cells, layout.decimal, likely)
    positions = [sheet.positions[index] for index in kept]
    fields = [
        Field(names[index], position, raw, known, reading, sheet.value_names.get(position, {}), marks is None)
        for index, position, raw, known, reading in zip(
            kept, positions, written, cells, readings, strict=True
        )
    ]
    header_line = NO_HEADER if header.row is None else int(sheet.lines[header.row])
    beyond = range(kept[-1] + 1, len(columns)) if kept and sheet.separator else range(0)
    strays = [sheet.positions[p] for p in range(len(columns)) if filled[p] and p not in (*kept, *beyond)]
    label = sheet.label if header.label is None else sheet.positions[header.label]
    last_above = sheet.lines[header.start - 1] if header.row is not None else lines[:1].sum()
    records = Records(
        tuple(_without_codes(fields) if marks is None else fields),
        lines,
        replace(layout, header=header_line, side_by_side=1),
        stray_rows(cells, [field.values for field in fields], [columns[p] for p in beyond], sheet.separator),
        positions.index(label) if label in positions else None,
        (*sheet.notes, *_unused_notes(sheet, header, strays)),
        blank_lines=sheet.blank_lines[sheet.blank_lines > last_above],
    )
    if records.label is None:
        above = [tidy(header.above[index]) for index in kept] if header.above else []
        if restacked := _side_by_side(sheet, records, above, layout):
            return restacked
    return replace(records, problem=_problem(records, sheet, layout))


def _names(sheet: Sheet, header: Header, columns: Sequence[Column]) -> list[str]:
    names = [tidy(name) for name in header.names]
    full = [index for index, column in enumerate(columns) if len(column) and column.filled().all()]
    if not sheet.separator or header.row is None or not full or not names[0] or names[full[-1]]:
        return names
    # R leaves the row names' column out of the header.
    first = columns[0].part(0, 200).as_list()
    row_names = len(set(first)) == len(first) and not any(re.search(r"\d[.,]\d", cell) for cell in first)
    counted = np.isnan(columns[0].numbers[0]) or bool((np.diff(columns[0].numbers) > 0).all())
    if sheet.separator == "," and len(first) < 10:  # too few to tell from an unnamed last column
        return names
    if row_names and counted and all(names[: full[-1]]) and not vocabulary.is_id(names[0]):
        return ["", *names[:-1]]
    return names


def _with_last_phrase(columns: list[Column], names: Sequence[str]) -> list[Column]:
    """Words beyond the last name belong to the last cell, as in `5.1 3.5 Iris setosa`."""
    last = max((index for index, name in enumerate(names) if name), default=0)
    rest = columns[last:]
    if len(rest) < 2 or not np.isnan(rest[0].numbers).all():
        return columns
    words = pl.concat_str([pl.lit(column.as_text()) for column in rest], separator=" ", ignore_nulls=True)
    phrase = Column.of_texts(pl.select(words).to_series())
    return [*columns[:last], phrase, *(Column.empty(len(phrase)) for _ in rest[1:])]


def _without_codes(fields: list[Field]) -> list[Field]:
    numeric = [field for field in fields if field.values is not None]
    codes = missing_codes([field.values for field in numeric if field.values is not None])
    changed = {
        field: field.without_code(sure) if sure else replace(field, doubtful_code=doubtful)
        for field, sure, doubtful in zip(numeric, *codes, strict=True)
    }
    return [changed.get(field, field) for field in fields]


def _unused_notes(sheet: Sheet, header: Header, strays: list[int]) -> list[Note]:
    lines = [int(line) for row, line in enumerate(sheet.lines[: header.start]) if row != header.row]
    above = phrase("These lines above the data were not used: {lines}.", lines=listed(lines))
    beside = phrase(
        "These columns have no name and few cells, and were not used: {numbers}.", numbers=listed(strays)
    )
    return [Note(above, "header")] * bool(lines) + [Note(beside)] * bool(strays)


def _side_by_side(sheet: Sheet, records: Records, above: Sequence[str], layout: Layout) -> Records | None:
    names = [field.name for field in records.fields]
    has_label = any(vocabulary.label_strength(name) == vocabulary.CERTAIN for name in names)
    if has_label and layout.side_by_side is None:
        return None
    blocks = find_blocks(names, above, records.numeric, layout.side_by_side)
    if blocks is None:
        return None
    parts = [(name, records, indices) for name, indices in zip(blocks.classes, blocks.indices, strict=True)]
    table = restacked(parts, blocks.features, "class", layout, sheet.separator)
    text = phrase("The columns were read as {count} classes side by side.", count=len(parts))
    notes = (*records.notes, Note(text, "side-by-side"), *set_aside_notes(records))
    return replace(table, layout=replace(records.layout, side_by_side=len(parts)), notes=notes)


def restacked(
    parts: Sequence[tuple[str, Records, Sequence[int]]],
    names: Sequence[str],
    label: str,
    layout: Layout,
    separator: str,
) -> Records:
    """One table of each class's (name, table, fields), with the class in a last column called `label`."""
    classes = []
    for name, records, indices in parts:
        rows = np.flatnonzero(records.is_sample)
        columns = [records.fields[index].written.take(rows) for index in indices]
        classes.append((name, columns, records.lines[rows]))
    sheet = replace(stacked("", classes, names, label), separator=separator)
    return replace(_records(sheet, layout), blank_lines=np.empty(0, np.intp))


def set_aside_notes(records: Records) -> list[Note]:
    return [
        Note(
            phrase(
                "Lines {lines} were skipped: {reason}",
                lines=listed(records.lines[flags].tolist()),
                reason=reason,
            )
        )
        for reason, flags in records.set_aside
    ]


def _problem(records: Records, sheet: Sheet, chosen: Layout) -> ChoiceNeeded | None:
    if not len(records.lines):
        return ChoiceNeeded(tr("There are no rows of data below the header."), "header")
    if not records.numeric:
        return ChoiceNeeded(tr("No column holds numbers."), "header")
    named = [bool(field.name) for field in records.fields]
    whole = all(field.values is None or not (field.values[:500] % 1 > 0).any() for field in records.fields)
    if sheet.separator == "," and named[0] and not any(named[-2:]) and whole and chosen.header is None:
        return ChoiceNeeded(
            tr(
                "The rows have more cells than the header has names. If commas are also the decimal mark, "
                "save the file with semicolons or tabs between the cells."
            ),
            "header",
        )
    return None
