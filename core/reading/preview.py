"""The quick stage: a source under the user's choices, ready to be shown and to become a scene."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np

from ..base.arrays import Flags
from ..base.errors import LabError
from ..base.language import joined, phrase, tr
from ..base.limits import require_class_count, require_feature_count
from ..base.listing import listed
from ..base.progress import Progress, no_progress, part
from ..base.typed_numbers import join_names
from ..model.api import UNLABELLED
from ..scene.dataset import ClassData, ColumnRole, Dataset, Origin, Reopening, TextColumn
from ..scene.examples import EXAMPLES
from ..scene.scene import Scene
from . import roles
from .choices import (
    NO_LABEL,
    ChoiceNeeded,
    Choices,
    Layout,
    Note,
    Reference,
    distinct_names,
    find,
    find_all,
    name_key,
    settled_by,
)
from .files import Source, read_file
from .label_guess import Evidence, guess_label, label_evidence
from .labels import MAX_LABELS, Labels, lookalikes
from .records import Records
from .roles import Exclusion
from .skipped import Skipped

PREVIEW_ROWS = 200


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
        self.names: list[str] = []
        self.columns: tuple[ColumnRole, ...] = ()
        self.label: int | None = None
        self.features: tuple[int, ...] = ()
        self.classes: tuple[ClassInfo, ...] = ()
        self.notes: list[Note] = []
        self.problem: ChoiceNeeded | None = None
        self.records = Records((), np.empty(0, np.intp), self.layout, ())
        self.skipped = Skipped(self.records, np.empty(0, np.intp), ())
        self._identifiers: dict[int, Exclusion] = {}
        self._evidence: dict[int, Evidence] = {}
        self._labels = Labels((), np.empty(0, np.int16))
        self._kept: Flags = np.empty(0, bool)
        for step in (self._find_table, self._choose_label, self._choose_features, self._choose_classes):
            try:
                step()
            except ChoiceNeeded as problem:
                self.problem = self.problem or problem
            except LabError as error:
                self.problem = self.problem or ChoiceNeeded(str(error), "sheet")

    @property
    def row_count(self) -> int:
        return len(self.records.lines)

    def rows(self, limit: int = PREVIEW_ROWS) -> list[PreviewRow]:
        reasons = dict(zip(self.skipped.rows[:limit].tolist(), self.skipped.page(0, limit), strict=True))
        cells = zip(*(field.written.part(0, limit).as_list() for field in self.records.fields), strict=True)
        return [
            PreviewRow(int(self.records.lines[row]), texts, reasons[row].reason if row in reasons else "")
            for row, texts in enumerate(cells)
        ]

    def scene(self, progress: Progress = no_progress, notes: Sequence[str] | None = None) -> Scene:
        """Raises the `problem`, if there is one. `notes` replace the preview's own wording."""
        if self.problem:
            raise self.problem
        numeric = {
            index: field.values
            for index, field in enumerate(self.records.fields)
            if field.values is not None and index != self.label
        }
        written = tuple(
            TextColumn(role.name, self.row_count, field.written.as_text)
            for role, field in zip(self.columns, self.records.fields, strict=True)
            if role.role == "identifier" or (role.role == "left out" and field.values is None)
        )
        classes: list[ClassData] = []
        chosen = [info.name for info in self.classes if info.chosen]
        step = max(1 << 10, (1 << 16) // len(numeric))  # rows whose cells stay in the cache
        for name in chosen:
            rows = np.flatnonzero(self._kept & (self._labels.codes == self._labels.names.index(name)))
            values = np.empty((len(rows), len(numeric)))
            for start in range(0, len(rows), step):
                progress((len(classes) + start / len(rows)) / len(chosen))
                block = rows[start : start + step]
                values[start : start + len(block)] = np.array(
                    [column[block] for column in numeric.values()]
                ).T
            classes.append(
                ClassData(
                    name, values, self.records.lines[rows], len(classes), entries=rows if written else None
                )
            )
        names = tuple(self.names[index] for index in numeric)
        texts = [note.text for note in self.notes] if notes is None else notes
        columns = tuple(list(numeric).index(index) for index in self.features)
        origin = Origin(None if self.label is None else self.names[self.label], columns, self.columns)
        data = Dataset(self.source.name, names, tuple(classes), "", tuple(texts), origin, texts=written)
        return Scene.of(replace(data, files=self.source.files, reopening=self._reopening()), columns)

    def _reopening(self) -> Reopening | None:
        """The choices that were made, as options. Guesses come out the same again, except the encoding's."""
        source, layout = self.source, self.choices.layout
        if len(source.paths) != 1:
            return None
        fields = self.records.fields
        numbers = {
            name: field.position
            for name, field in zip(self.names, fields, strict=True)
            if not field.name and not re.fullmatch(r"x\d+", name)
        }
        label = (
            NO_LABEL if self.label is None else numbers.get(self.names[self.label], self.names[self.label])
        )
        options = {name.replace("_", "-"): value for name, value in vars(layout).items()} | {
            "sheet": source.sheet_names[layout.sheet] if isinstance(layout.sheet, int) else layout.sheet,
            "missing": None if layout.missing is None else join_names(layout.missing),
            "encoding": source.options.encoding,
            "separator": {"\t": "tab", " ": "space"}.get(
                source.options.separator or "", source.options.separator
            ),
            "label": label,
        }
        given = tuple((name, str(value)) for name, value in options.items() if value is not None)
        return Reopening(
            f"./{source.name}" if source.name in EXAMPLES else source.name, given, tuple(numbers.items())
        )

    def _find_table(self) -> None:
        self.records = records = self.source.records(self.choices.layout)
        self.layout, self.problem = records.layout, records.problem
        self.notes += records.notes
        self._identifiers = roles.identifiers(records)
        self._evidence = label_evidence(records, self._identifiers)

    def _name_columns(self, excluded: Mapping[int, Exclusion]) -> None:
        """Unnamed measurements are x1, x2, …, wherever the label and any row numbers stand."""
        numbers, names = count(1), []
        for index, field in enumerate(self.records.fields):
            measured = field.values is not None and index != self.label
            if measured and excluded.get(index, ("feature",))[0] != "identifier":
                names.append(field.name or f"x{next(numbers)}")
            else:
                names.append(field.name or tr("column {number}", number=field.position))
        self.names = distinct_names(names)

    def _choose_label(self) -> None:
        chosen, fields = self.choices.label, self.records.fields
        self._name_columns(self._identifiers)
        if chosen is None:
            self.label = guess_label(self.records, self._evidence)
        elif name_key(str(chosen)) != NO_LABEL:
            self.label = find(chosen, self.names, "label", [field.position for field in fields])

    def _note_label(self) -> None:
        evidence = self._evidence
        if self.choices.label is not None or self.problem:
            return
        if self.label is None:
            text = phrase("No label column was found, so the rows are one group.")
        elif evidence[self.label].is_guess or self.records.label not in (None, self.label):
            text = phrase("The label was guessed to be “{name}”.", name=self.names[self.label])
        else:
            return
        ranked = sorted(evidence, key=lambda index: -evidence[index].weight)
        others = [self.names[index] for index in ranked if index != self.label and evidence[index].weight > 0]
        also = phrase("Other candidates: {names}.", names=listed(others)) if others else ""
        self.notes.append(Note(joined([text, also]), "label"))

    def _choose_features(self) -> None:
        fields = self.records.fields
        excluded = roles.exclusions(self.records, self.label, self._identifiers)
        self._name_columns(excluded)
        self._note_label()
        self.features = tuple(p for p in range(len(fields)) if p != self.label and p not in excluded)
        try:
            if self.choices.features is not None:
                self._take_chosen_features(self.choices.features)
        finally:
            self.columns = tuple(self._role_of(index, excluded) for index in range(len(fields)))
        if self.choices.features is None:
            self._note_exclusions(excluded)
        if not self.features:
            raise ChoiceNeeded(tr("No numeric column is left to be a feature."), "label")
        with settled_by("features"):
            require_feature_count(len(self.features))
        self.notes += self.records.value_notes(self.features, self.names)

    def _take_chosen_features(self, chosen: Sequence[Reference]) -> None:
        fields, self.features = self.records.fields, ()
        found = find_all(chosen, self.names, "features", [field.position for field in fields])
        self.features = tuple(
            index for index in found if index != self.label and fields[index].values is not None
        )
        for index in (index for index in found if index not in self.features):
            if index == self.label:
                raise ChoiceNeeded(
                    tr("“{name}” is the label, so it cannot be a feature.", name=self.names[index]), "label"
                )
            raise ChoiceNeeded(tr("“{name}” does not hold numbers.", name=self.names[index]), "features")

    def _role_of(self, index: int, excluded: Mapping[int, Exclusion]) -> ColumnRole:
        name, chosen = self.names[index], phrase("chosen")
        if index == self.label:
            return ColumnRole(
                name, "label", self._evidence[index].reason if self.choices.label is None else chosen
            )
        if index in self.features:
            return ColumnRole(name, "feature", chosen if index in excluded else phrase("numbers"))
        return ColumnRole(name, *excluded.get(index, ("left out", phrase("not chosen"))))

    def _note_exclusions(self, excluded: Mapping[int, Exclusion]) -> None:
        groups = defaultdict(list)
        for index, exclusion in sorted(excluded.items()):
            groups[exclusion, index in self.records.numeric].append(self.names[index])
        for ((_, reason), numeric), names in groups.items():
            text = phrase("Left out ({reason}): {names}.", names=listed(names), reason=reason)
            self.notes.append(Note(text, "features" if numeric else None, about_roles=True))

    def _choose_classes(self) -> None:
        records = self.records
        self._labels = labels = self._read_labels()
        self._kept = records.is_sample & (labels.codes >= 0)
        complete = self._kept.copy()
        for values in (records.fields[index].values for index in self.features):
            complete &= values is not None and ~np.isnan(values)
        counts = np.bincount(labels.codes[complete], minlength=len(labels.names))
        # A footer or a repeated header gives a label without one usable row.
        present = {name: int(size) for name, size in zip(labels.names, counts, strict=True) if size}
        names, wanted = list(present), self.choices.classes
        self.classes = tuple(ClassInfo(name, size, wanted is None) for name, size in present.items())
        features = [(self.names[index], records.fields[index]) for index in self.features]
        self.skipped = Skipped(records, np.flatnonzero(~complete), features, labels.codes < 0)
        if not present:
            raise ChoiceNeeded(
                tr("No row is complete. {details}", details=self.skipped.summary()), "features"
            )
        if wanted is not None:
            chosen = {names[index] for index in find_all(wanted, names, "classes")}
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
                Note(phrase("These classes have no complete row: {names}.", names=listed(lost)), "features")
            )
        for group in lookalikes(names)[:5]:
            text = phrase(
                "These labels differ only by case, punctuation or final zeros, and are kept apart: {names}.",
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
            raise ChoiceNeeded(
                tr(
                    "“{name}” has more than {most:,} different values, too many for a label.",
                    name=name,
                    most=MAX_LABELS,
                ),
                "label",
            )
        if filled := labels.filled_down():
            self.notes.append(
                Note(phrase("Each label in “{name}” was applied to the rows below it.", name=name))
            )
        for group in labels.merged[:5]:
            self.notes.append(
                Note(phrase("These spellings were read as one label: {names}.", names=listed(group)))
            )
        if "NA" in labels.names and self.choices.layout.missing is None:
            self.notes.append(
                Note(phrase("Among these two-letter labels, NA was read as a class."), "missing")
            )
        return filled or labels


def open_data(path: Path | str, choices: Choices | None = None, progress: Progress = no_progress) -> Scene:
    """Read a data file as a scene.

    Parameters
    ----------
    path
        A file, or a folder with one file for each class.
    choices
        The label, features, classes and layout. What is not chosen is guessed.
    progress
        Called with the fraction done.
    """
    source = read_file(path, part(progress, 0, 0.8))
    return Preview(source, choices).scene(part(progress, 0.8, 1))
