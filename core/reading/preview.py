"""The quick stage: a source under the user's choices, ready to be shown and to become a scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

import numpy as np

from ..api import UNLABELLED
from ..arrays import Flags
from ..dataset import ClassData, Dataset, Origin
from ..errors import LabError
from ..language import tr
from ..limits import require_class_count, require_feature_count
from ..progress import Progress, unwatched
from ..scene import Scene
from . import roles, vocabulary
from .choices import (
    NO_LABEL,
    Choices,
    Layout,
    Note,
    Unsettled,
    distinct_names,
    find,
    find_all,
    listed,
    name_key,
    settled_by,
)
from .files import Source, read_file
from .labels import MOST_LABELS, Labels, lookalikes
from .records import Records
from .skipped import Skipped

PREVIEW_ROWS = 200

Kind = Literal["number", "id", "text"]


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    kind: Kind  # an id is numeric, but no feature unless it is chosen


@dataclass(frozen=True)
class ClassInfo:
    name: str
    count: int  # of rows that are complete in the features
    chosen: bool


@dataclass(frozen=True)
class PreviewRow:
    line: int
    cells: tuple[str, ...]
    skipped: str  # the reason, or ""


class Preview:
    """A table as it is understood. Whatever the `problem`, all that could be worked out is filled in."""

    def __init__(self, source: Source, choices: Choices | None = None) -> None:
        self.source, self.choices = source, choices or Choices()
        self.layout: Layout = self.choices.layout  # as applied, with the reader's guesses filled in
        self.columns: tuple[ColumnInfo, ...] = ()
        self.label_candidates: tuple[int, ...] = ()
        self.label: int | None = None
        self.features: tuple[int, ...] = ()
        self.classes: tuple[ClassInfo, ...] = ()
        self.notes: list[Note] = []
        self.problem: Unsettled | None = None
        self.records = Records((), np.empty(0, np.intp), self.layout, ())
        self.skipped = Skipped(self.records, np.empty(0, np.intp), ())
        self._labels = Labels((), np.empty(0, np.int16))
        self._kept: Flags = np.empty(0, bool)
        for step in (self._find_table, self._choose_label, self._choose_features, self._choose_classes):
            try:
                step()
            except Unsettled as problem:
                self.problem = self.problem or problem
            except LabError as error:
                self.problem = self.problem or Unsettled(str(error), "sheet")

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def row_count(self) -> int:
        return len(self.records.lines)

    def rows(self, most: int = PREVIEW_ROWS) -> list[PreviewRow]:
        reasons = dict(zip(self.skipped.rows[:most].tolist(), self.skipped.page(0, most), strict=True))
        cells = zip(*(field.cells.part(0, most).as_list() for field in self.records.fields), strict=True)
        return [
            PreviewRow(int(self.records.lines[row]), texts, reasons[row].reason if row in reasons else "")
            for row, texts in enumerate(cells)
        ]

    def scene(self, progress: Progress = unwatched, notes: Sequence[str] | None = None) -> Scene:
        """Raises the `problem`, if there is one. `notes` replace the preview's own wording."""
        if self.problem:
            raise self.problem
        numeric = {
            place: field.values
            for place, field in enumerate(self.records.fields)
            if field.values is not None and place != self.label
        }
        classes: list[ClassData] = []
        chosen = [info.name for info in self.classes if info.chosen]
        for name in chosen:
            rows = np.flatnonzero(self._kept & (self._labels.codes == self._labels.names.index(name)))
            values = np.empty((len(rows), len(numeric)))
            for start in range(0, len(rows), 1 << 14):
                progress((len(classes) + start / len(rows)) / len(chosen))
                block = rows[start : start + (1 << 14)]
                values[start : start + len(block)] = np.array(
                    [column[block] for column in numeric.values()]
                ).T
            classes.append(ClassData(name, values, self.records.lines[rows], style=len(classes)))
        names = tuple(self.columns[place].name for place in numeric)
        texts = [note.text for note in self.notes] if notes is None else notes
        columns = tuple(list(numeric).index(place) for place in self.features)
        origin = Origin(None if self.label is None else self.names[self.label], columns)
        return Scene.of(Dataset(self.source.name, names, tuple(classes), "", tuple(texts), origin), columns)

    def _find_table(self) -> None:
        self.records = records = self.source.records(self.choices.layout)
        self.layout, self.problem = records.layout, records.problem
        self.notes += records.notes
        self.label_candidates = tuple(roles.label_candidates(records))
        self._name_columns()

    def _name_columns(self) -> None:
        """Unnamed measurements are x1, x2, …, wherever the label and any row numbers stand."""
        ids, numbers = roles.bookkeeping(self.records, self.label), count(1)
        kinds: list[Kind] = []
        names = []
        for place, field in enumerate(self.records.fields):
            kinds.append("text" if field.values is None else "id" if place in ids else "number")
            measured = kinds[-1] == "number" and place != self.label
            names.append(
                field.name
                or (f"x{next(numbers)}" if measured else tr("column {number}", number=field.position))
            )
        self.columns = tuple(map(ColumnInfo, distinct_names(names), kinds))

    def _choose_label(self) -> None:
        chosen, fields = self.choices.label, self.records.fields
        if chosen is None:
            self.label = roles.guess_label(self.records, list(self.label_candidates))
        elif name_key(str(chosen)) != NO_LABEL:
            self.label = find(chosen, self.names, "label", [field.position for field in fields])
        self._name_columns()
        if chosen is not None or self.problem:
            return
        others = [self.names[place] for place in self.label_candidates if place != self.label]
        if self.label is None:
            text = tr("No label column was found, so the rows are one group.")
        elif (
            self.label == self.records.label
            or vocabulary.label_strength(self.names[self.label]) == vocabulary.CERTAIN
        ):
            return
        else:
            text = tr("The label was guessed to be “{name}”.", name=self.names[self.label])
        also = tr("Other candidates: {names}.", names=listed(others)) if others else ""
        self.notes.append(Note(f"{text} {also}".strip(), "label"))

    def _choose_features(self) -> None:
        fields = self.records.fields
        others = [place for place in range(len(fields)) if place != self.label]
        if self.choices.features is None:
            self.features = tuple(place for place in others if self.columns[place].kind == "number")
            self._leave_out_sparse()
            self._note_left_out(others)
        else:
            found = find_all(
                self.choices.features, self.names, "features", [field.position for field in fields]
            )
            self.features = tuple(
                place for place in found if place in others and fields[place].values is not None
            )
            for place in (place for place in found if place not in self.features):
                if place == self.label:
                    raise Unsettled(
                        tr("“{name}” is the label, so it cannot be a feature.", name=self.names[place]),
                        "label",
                    )
                raise Unsettled(tr("“{name}” does not hold numbers.", name=self.names[place]), "features")
        if not self.features:
            raise Unsettled(tr("No numeric column is left to be a feature."), "label")
        with settled_by("features"):
            require_feature_count(len(self.features))
        self.notes += self.records.mark_notes(self.features, self.names)

    def _leave_out_sparse(self) -> None:
        """A column that is mostly empty would take most rows with it."""
        fields = self.records.fields
        sparse = [p for p in self.features if 2 * fields[p].cells.filled().sum() < self.row_count]
        if 0 < len(sparse) < len(self.features):
            self.features = tuple(place for place in self.features if place not in sparse)
            names = listed([self.names[place] for place in sparse])
            self.notes.append(Note(tr("Left out as mostly empty: {names}.", names=names), "features"))

    def _note_left_out(self, others: list[int]) -> None:
        if ids := [self.names[place] for place in others if self.columns[place].kind == "id"]:
            self.notes.append(
                Note(tr("Left out as row numbers, IDs or dates: {names}.", names=listed(ids)), "features")
            )
        if texts := [self.names[place] for place in others if self.columns[place].kind == "text"]:
            self.notes.append(
                Note(tr("Left out because they do not hold numbers: {names}.", names=listed(texts)))
            )

    def _choose_classes(self) -> None:
        records = self.records
        self._labels = labels = self._read_labels()
        self._kept = records.is_sample & (labels.codes >= 0)
        complete = self._kept.copy()
        for values in (records.fields[place].values for place in self.features):
            complete &= values is not None and ~np.isnan(values)
        counts = np.bincount(labels.codes[complete], minlength=len(labels.names))
        # A footer or a repeated header gives a label without one usable row.
        present = {name: int(size) for name, size in zip(labels.names, counts, strict=True) if size}
        names, wanted = list(present), self.choices.classes
        self.classes = tuple(ClassInfo(name, size, wanted is None) for name, size in present.items())
        features = [(self.names[place], records.fields[place]) for place in self.features]
        self.skipped = Skipped(records, np.flatnonzero(~complete), features, labels.codes < 0)
        if not present:
            raise Unsettled(tr("No row is complete. {details}", details=self.skipped.summary()), "features")
        if wanted is not None:
            chosen = {names[place] for place in find_all(wanted, names, "classes")}
            self.classes = tuple(ClassInfo(name, size, name in chosen) for name, size in present.items())
            unwanted = np.isin(
                labels.codes, [labels.names.index(name) for name in names if name not in chosen]
            )
            self.skipped = Skipped(records, np.flatnonzero(~complete & ~unwanted), features, labels.codes < 0)
        if len(self.skipped):
            self.notes.append(Note(self.skipped.summary()))
        sizes = np.bincount(labels.codes[self._kept], minlength=len(labels.names))
        if lost := [labels.names[code] for code in np.flatnonzero((sizes > 1) & (counts == 0))]:
            self.notes.append(
                Note(tr("These classes have no complete row: {names}.", names=listed(lost)), "features")
            )
        for group in lookalikes(names)[:5]:
            text = tr(
                "These labels differ only by case or punctuation, and are kept apart: {names}.",
                names=listed(group),
            )
            self.notes.append(Note(text))
        with settled_by("classes" if wanted else "label"):
            require_class_count(sum(info.chosen for info in self.classes))

    def _read_labels(self) -> Labels:
        if self.label is None:
            return Labels((UNLABELLED,), np.zeros(self.row_count, np.int16))
        labels, name = self.records.fields[self.label].labels, self.names[self.label]
        if labels is None:
            raise Unsettled(
                tr(
                    "“{name}” has more than {most:,} different values, too many for a label.",
                    name=name,
                    most=MOST_LABELS,
                ),
                "label",
            )
        if filled := labels.filled_down():
            self.notes.append(Note(tr("Each label in “{name}” was applied to the rows below it.", name=name)))
        return filled or labels


def open_data(path: Path | str, choices: Choices | None = None, progress: Progress = unwatched) -> Scene:
    """Both stages at once."""
    source = read_file(path, lambda fraction: progress(0.8 * fraction))
    return Preview(source, choices).scene(lambda fraction: progress(0.8 + 0.2 * fraction))
