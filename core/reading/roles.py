"""Why a column that is not the label is no feature either."""

import re

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..base.language import phrase
from ..scene.dataset import Role
from . import vocabulary
from .label_guess import counts_within
from .labels import Labels
from .records import SAMPLE_ROWS, Field, Records

Exclusion = tuple[Role, str]  # with its reason

_MIN_ID = 100_000


def identifiers(records: Records) -> dict[int, Exclusion]:
    """The columns that name, number or date the rows."""
    found = {index: _identifies(records, index) for index in range(len(records.fields))}
    return {index: exclusion for index, exclusion in found.items() if exclusion}


def exclusions(records: Records, label: int | None, known: dict[int, Exclusion]) -> dict[int, Exclusion]:
    """`known` are the identifiers. Numeric columns are not all excluded, so that something can be shown."""
    labels = None if label is None else records.fields[label].labels
    labels = labels and (labels.filled_down() or labels)
    found = {index: exclusion for index, exclusion in known.items() if index != label}
    measured: dict[bytes, list[Field]] = {}  # by their first values, so that a copy is found at once
    for index, field in enumerate(records.fields):
        if index != label and index not in found:
            alike = measured.setdefault(b"" if field.values is None else field.values[:8].tobytes(), [])
            if exclusion := _adds_nothing(records, field, labels, alike):
                found[index] = exclusion
            else:
                alike.append(field)
    if not any(measured.values()):
        filled = [index for index in records.numeric if index != label]
        for index in [index for index in filled if index not in known] or filled:
            del found[index]
    return found


def _identifies(records: Records, index: int) -> Exclusion | None:
    field = records.fields[index]
    values, texts = records.sample(field), field.cells.texts.head(SAMPLE_ROWS)
    if field.values is not None and (not len(values) or records.has_fractions(field)):
        return None
    distinct = (
        texts.n_unique() / max(len(texts), 1)
        if field.values is None
        else len(np.unique(values)) / len(values)
    )
    if vocabulary.is_date(field.name):
        return "left out", phrase("a date, by its name")
    if vocabulary.is_id(field.name) and (index < len(records.fields) - 1 or distinct > 0.5):
        return "identifier", phrase("an ID, by its name")
    if field.values is None:
        return (
            ("identifier", phrase("a different text in each row"))
            if distinct > 0.9 and len(texts) > 3
            else None
        )
    if re.fullmatch(r"[xyz]\d*", field.name.casefold()):
        return None
    leading = index == 0 and not field.name
    if (
        leading and records.layout.header and distinct == 1
    ):  # a data frame's index, perhaps filtered or shuffled
        return "identifier", phrase("row numbers")
    counts = (
        len(values) >= (5 if leading else 10) and (np.diff(values) == 1).mean() > 0.95 and distinct > 0.95
    )
    if counts and (values[0] in (0, 1) or (index == 0 and len(values) >= 20)):
        return "identifier", phrase("row numbers")
    if leading and distinct > 0.85 and np.median(values) >= _MIN_ID:
        others = (records.sample(records.fields[other]) for other in records.numeric[1:])
        if np.median(values) > 50 * max(
            (np.median(np.abs(other)) for other in others if len(other)), default=np.inf
        ):
            return "identifier", phrase("an ID: a different long number in each row")
    return None


def _adds_nothing(
    records: Records, field: Field, labels: Labels | None, earlier: list[Field]
) -> Exclusion | None:
    """Each of these would make every class's Σ singular, or take most rows away."""
    values = field.values
    if field.cells.is_empty:
        return "left out", phrase("empty")
    if values is None:
        return "left out", phrase("not numbers")
    if 2 * np.count_nonzero(~np.isnan(values)) < len(values):
        return "left out", phrase("mostly empty")
    if _is_constant_within(records, values, np.zeros(len(values), np.int16)):
        return "left out", phrase("the same value in every row")
    if labels and _is_constant_within(records, values, labels.codes):
        return "left out", phrase("the label again: one value in each class")
    if (
        labels
        and len(labels.names) > 1
        and counts_within(field, labels)
        and len(np.unique(records.sample(field))) >= 5
    ):
        return "identifier", phrase("row numbers within each class")
    for other in earlier:
        if other.values is not None and len(values) > 5 and values.tobytes() == other.values.tobytes():
            return "left out", phrase("a copy of the column {name}", name=other.name or other.position)
    return None


def _is_constant_within(records: Records, values: Floats, codes: NDArray[np.int16]) -> bool:
    for rows in (slice(200), slice(None)):  # the first rows settle most columns
        usable = records.is_sample[rows] & (codes[rows] >= 0) & ~np.isnan(values[rows])
        numbers, classes = values[rows][usable], codes[rows][usable]
        each = np.zeros(classes.max(initial=0) + 1)
        each[classes] = numbers
        if (numbers != each[classes]).any():
            return False
    return len(numbers) >= 2 * len(each)
