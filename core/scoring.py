"""Classifying every row of a file. Results are made block by block, so a large file needs little memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np
import polars as pl

from .base.arrays import Flags, Floats, Ints
from .base.atomic import save_csv, user_path
from .base.errors import LabError
from .base.language import phrase, tr
from .base.progress import Progress, no_progress
from .base.table import Table
from .evaluation.cutoffs import point_cutoffs
from .evaluation.far_points import far_from_all
from .model.model import Model
from .model.predictions import Predictions
from .model.rules import RuleKey, rule_name
from .reading.choices import Layout, Note, distinct_names
from .reading.files import Source
from .reading.labels import tidy
from .reading.points import decidable_rows, point_table
from .reading.sheet import number_texts
from .reading.skipped import Skipped
from .results.decisions import class_columns, classify_heading
from .results.frames import as_csv
from .results.point_columns import Categorical, Column, point_columns, remarks
from .saving.exports import require_export_path
from .scene.fitting import fit_scene
from .scene.scene import Scene

_BLOCK_CELLS = 1 << 20
_DOUBLE_WIDTH = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}！-｠]"


@dataclass(frozen=True, eq=False)
class _Block:
    rows: Ints
    scored: Ints  # the indices in `rows` that have predictions
    predictions: Predictions
    far: Flags

    def spread(self, values: pl.Series) -> pl.Series:
        """A value for each scored row, as a column that is null in the others."""
        if len(self.scored) == len(self.rows):
            return values
        indices = np.full(len(self.rows), np.nan)
        indices[self.scored] = np.arange(len(self.scored))
        return values.gather(pl.Series(indices, nan_to_null=True).cast(pl.UInt32))


class Scores:
    """A file's rows, matched to a scene's features.

    Parameters
    ----------
    scene
        The data and the settings that decide.
    source
        The rows, from `read_file` with `verbatim=True`.
    layout
        Where their table is and how it is written; by default it is guessed.
    model
        The scene's model, if it has been fitted already.
    """

    def __init__(
        self, scene: Scene, source: Source, layout: Layout | None = None, model: Model | None = None
    ) -> None:
        self.scene, self.model, self._inputs = (
            scene,
            model or fit_scene(scene),
            (*scene.data.files, *source.files),
        )
        self._table = table = point_table(scene, source, layout or Layout())
        records = table.records
        self.row_count = len(records.lines)
        features = [(table.names[index], records.fields[index]) for index in table.indices]
        self._values = [
            field.cells.numbers if field.values is None else field.values for _, field in features
        ]
        self._decidable, lacking = decidable_rows(records, features)
        self.unscored = Skipped(records, np.flatnonzero(~self._decidable), features)
        if not self._decidable.any():
            raise LabError(tr("No row can be decided. {details}", details=self.unscored.summary()))
        self.notes = [*table.notes, *([Note(self.unscored.summary())] if len(self.unscored) else [])]
        if lacking:
            text = phrase(
                "Rows that lack a feature, and are decided from the others: {count:,}.", count=lacking
            )
            self.notes.append(Note(text))

    def table(self, limit: int = 200) -> Table:
        """The first rows, with the file's columns and the decisions."""
        frame = self._frame(self._block(0, limit), numbers=False)
        return Table(tr("Decisions"), tuple(frame.columns), frame.fill_null("").rows())

    def counts(self, progress: Progress = no_progress) -> Table:
        """How many rows each rule gives to each class."""
        tallies: dict[RuleKey, Counter[int]] = {rule: Counter() for rule in self.model.rules}
        far = 0
        for block in self._blocks(progress):
            far += int(block.far.sum())
            for rule, best in block.predictions.best.items():
                tallies[rule].update(dict(enumerate(np.bincount(best.argmax(axis=1)).tolist())))
        note = tr("Rows far from every class: {count:,}. Their decisions are the least unlikely.", count=far)
        rows = [
            [name, *(tallies[rule][index] if rule in tallies else None for rule in self.model.all_rules)]
            for index, name in enumerate(self.model.actions)
        ]
        return Table(
            tr("Rows in each class"),
            (tr("Class"), *map(rule_name, self.model.all_rules)),
            rows,
            note if far else "",
        )

    def frames(self, progress: Progress = no_progress, numbers: bool = True) -> Iterator[pl.DataFrame]:
        """The file's columns as text, the decisions, a note and, with `numbers`, each class's figures."""
        return (self._frame(block, numbers) for block in self._blocks(progress))

    def csv(self, progress: Progress = no_progress) -> Iterator[str]:
        return (as_csv(frame, index == 0) for index, frame in enumerate(self.frames(progress)))

    def json(self, progress: Progress = no_progress) -> Iterator[str]:
        """The record of `classify`, with each point's line, other columns and any fault."""
        record = classify_heading(self.scene, self.model)
        record["warnings"] += [str(note.text) for note in self.notes]
        yield msgspec.json.encode(record).decode()[:-1] + ',"points":[\n'
        for index, block in enumerate(self._blocks(progress)):
            yield ",\n" * bool(index) + self._json_rows(block).write_ndjson()[:-1].replace("\n", ",\n")
        yield "\n]}\n"

    def text(self, progress: Progress = no_progress) -> Iterator[str]:
        """The decisions in columns for a terminal. The first block sets the widths; nothing is cut."""
        title = tr(
            "{name}; features: {features}", name=self.scene.data.name, features=", ".join(self.scene.features)
        )
        yield f"{tidy(title)}\n\n"
        widths: list[int] = []
        for frame in self.frames(progress, numbers=False):
            if not widths:
                frame = pl.concat([pl.DataFrame({name: [name] for name in frame.columns}), frame])
            columns = [column.fill_null("").str.replace_all(r"\p{Cc}", " ") for column in frame]
            wide = [column.str.count_matches(_DOUBLE_WIDTH).cast(pl.Int64) for column in columns]
            widths = widths or [
                min(int((column.str.len_chars() + extra).to_numpy().max()), 60)
                for column, extra in zip(columns, wide, strict=True)
            ]
            padded = [
                pl.lit(column).str.pad_end(pl.lit((width - extra).clip(0)))
                for column, width, extra in zip(columns, widths, wide, strict=True)
            ]
            yield (
                pl.select(pl.concat_str(padded, separator="  ").str.strip_chars_end().str.join("\n")).item()
                + "\n"
            )

    def save(self, path: Path | str, progress: Progress = no_progress) -> None:
        require_export_path(user_path(path), self._inputs)
        save_csv(user_path(path), self.csv(progress))

    @cached_property
    def _cutoffs(self) -> Floats:
        return point_cutoffs(self.model)

    def _blocks(self, progress: Progress) -> Iterator[_Block]:
        step = _BLOCK_CELLS // (len(self._table.names) + 4 * len(self.model.names))
        for start in range(0, self.row_count, step):
            progress(start / self.row_count)
            yield self._block(start, start + step)
        progress(1.0)

    def _block(self, start: int, stop: int) -> _Block:
        rows = np.arange(start, min(stop, self.row_count))
        scored = np.flatnonzero(self._decidable[rows])
        predictions = Predictions.of(self.model, self._points(rows[scored]))
        return _Block(rows, scored, predictions, far_from_all(predictions, self._cutoffs))

    def _points(self, rows: Ints) -> Floats:
        return np.array([values[rows] for values in self._values]).T

    def _cells(self, block: _Block, index: int) -> pl.Series:
        field, start, stop = self._table.records.fields[index], int(block.rows[0]), int(block.rows[-1]) + 1
        cells = field.written.part(start, stop)
        texts = cells.as_text()
        if index not in self._table.indices or field.values is None:
            return texts
        # A feature that was written in another way, such as 1,5, is given as it was understood.
        values = field.values[start:stop]
        respelled = np.flatnonzero(~np.isnan(values) & (values != cells.numbers))
        return texts.clone().scatter(respelled, number_texts(values[respelled])) if len(respelled) else texts

    def _faults(self, block: _Block) -> pl.Series:
        faults = pl.repeat(None, len(block.rows), dtype=pl.String, eager=True)
        bad = np.flatnonzero(~self._decidable[block.rows])
        return faults.scatter(bad, pl.Series(self.unscored.reasons(block.rows[bad]))) if len(bad) else faults

    def _decisions(self, block: _Block, rule: RuleKey) -> pl.Series:
        decisions = block.predictions.decisions(rule)
        column = None if decisions is None else Categorical(list(self.model.actions), decisions)
        return _series(column, len(block.scored))

    def _frame(self, block: _Block, numbers: bool) -> pl.DataFrame:
        own = [self._cells(block, index) for index in range(len(self._table.names))]
        header = [*map(rule_name, self.model.all_rules), tr("Note")]
        added = [block.spread(self._decisions(block, rule)) for rule in self.model.all_rules]
        notes = _series(remarks(block.predictions, block.far), len(block.scored)).replace("", None)
        added.append(block.spread(notes).fill_null(self._faults(block)))
        if numbers:
            titles, values = class_columns(block.predictions)
            values[~np.isfinite(values)] = np.nan
            header += titles
            added += [block.spread(pl.Series(column, nan_to_null=True)) for column in values.T]
        return pl.DataFrame(
            dict(zip(distinct_names([*self._table.names, *header]), own + added, strict=True))
        )

    def _json_rows(self, block: _Block) -> pl.DataFrame:
        predictions, names = block.predictions, distinct_names(self._table.names)
        others = {
            name: self._cells(block, index)
            for index, name in enumerate(names)
            if index not in self._table.indices
        }
        columns = point_columns(predictions, block.far)
        return pl.DataFrame(
            {
                "line": self._table.records.lines[block.rows],
                "point": _series(self._points(block.rows), len(block.rows)),
                **({"columns": pl.DataFrame(others).to_struct()} if others else {}),
                **{key: block.spread(_series(part, len(block.scored))) for key, part in columns.items()},
                "skipped": self._faults(block),
            }
        )


def _series(column: Column, count: int) -> pl.Series:
    if column is None:
        return pl.repeat(None, count, dtype=pl.String, eager=True)
    if isinstance(column, dict):
        return pl.DataFrame({key: _series(part, count) for key, part in column.items()}).to_struct()
    if isinstance(column, Categorical):
        lists = any(isinstance(value, list) for value in column.values)
        return pl.Series(column.values, dtype=pl.List(pl.String) if lists else pl.String).gather(column.codes)
    return pl.Series(np.ascontiguousarray(column))
