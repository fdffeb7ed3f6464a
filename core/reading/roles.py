"""Guessing which column is the label, and which numeric columns are not measurements."""

import re

import numpy as np

from ..arrays import Floats
from ..language import tr
from ..limits import MOST_CLASSES
from . import vocabulary
from .choices import Unsettled, listed
from .records import Field, Records

_SAMPLE = 2000
_MOST_GRADES = 10


def label_candidates(records: Records) -> list[int]:
    """The columns whose few values recur, or whose name says that they are the label."""
    return [
        place
        for place, field in enumerate(records.fields)
        if _has_few_values(field, records)
        or (not field.cells.is_empty and (place == records.label or _strength(field) == vocabulary.CERTAIN))
    ]


def guess_label(records: Records, candidates: list[int]) -> int | None:
    fields = records.fields
    certain = [place for place in candidates if _strength(fields[place]) == vocabulary.CERTAIN]
    if records.label in candidates and (records.label in certain or not certain):
        return records.label
    if len(records.numeric) == 1:  # the only numbers are needed as the feature
        candidates = [place for place in candidates if place not in records.numeric]
    # A y beside an x is a coordinate.
    plane = any(field.name.casefold() == "x" for field in fields)
    likely = [
        place
        for place in candidates
        if _strength(fields[place])
        and not (plane and fields[place].name.casefold() == "y" and place in records.numeric)
    ]
    worded = [place for place in candidates if fields[place].values is None]
    varied = [place for place in worded if _class_count(fields[place]) > 1]
    coded = _coded_ends(records, candidates)
    # A last column of codes is as good a label as a text column elsewhere.
    rivals = [place for place in coded if place == len(fields) - 1 and _counts_from_one(fields[place])]
    best = (
        certain
        or likely
        or (varied and varied + rivals)
        or coded
        or (worded if len(worded) == 1 and not fields[worded[0]].name else [])
    )
    if len(best) > 1 and not _same_classes([fields[place] for place in best]):
        names = [fields[place].name or fields[place].position for place in best]
        raise Unsettled(tr("The label could be any of these columns: {names}.", names=listed(names)), "label")
    return min(best, key=lambda place: fields[place].values is not None, default=None)


def bookkeeping(records: Records, label: int | None) -> list[int]:
    """The numeric columns that hold row numbers, IDs, dates or class codes. At least one is left."""
    numeric = [place for place in records.numeric if place != label]
    found = [place for place in numeric if _is_bookkeeping(records, place) or _encodes(records, place, label)]
    return found if len(found) < len(numeric) else []


def _strength(field: Field) -> int:
    return vocabulary.label_strength(field.name)


def _class_count(field: Field) -> int:
    return len(field.labels.names) if field.labels else 0


def _sample(field: Field, records: Records) -> Floats:
    values = (field.cells.numbers if field.values is None else field.values)[:_SAMPLE]
    return values[~np.isnan(values) & records.is_sample[:_SAMPLE]]


def _has_few_values(field: Field, records: Records) -> bool:
    if field.values is not None:
        sample = _sample(field, records)
        if (sample % 1).any() or len(np.unique(sample)) > MOST_CLASSES:
            return False
    elif field.cells.texts.head(_SAMPLE).n_unique() > 2 * MOST_CLASSES:
        return False
    labels = field.labels and (field.labels.filled_down() or field.labels)
    if labels is None:
        return False
    counts = np.bincount(labels.codes[records.is_sample] + 1, minlength=1)[1:]
    classes, named = int((counts > 0).sum()), int(counts.sum())
    recur = 2 * classes <= named or (classes < named and bool(_strength(field)))
    return 0 < classes <= MOST_CLASSES and recur and 2 * named > records.is_sample.sum()


def _coded_ends(records: Records, candidates: list[int]) -> list[int]:
    """The first and last numeric columns, if their values look like class codes."""
    numeric = [place for place in records.numeric if not _is_bookkeeping(records, place)]
    if len(numeric) < 2:
        return []
    ends = [
        place
        for place in (numeric[0], numeric[-1])
        if place in candidates and _is_coded(records.fields[place])
    ]
    # Among ratings or counts, a label stands out by having fewer values or by being sorted.
    inner = [_class_count(records.fields[place]) for place in numeric[1:-1] if place in candidates]
    if len(ends) > 1 or 2 * len(inner) > len(numeric[1:-1]):
        counts = {place: _class_count(records.fields[place]) for place in ends}
        in_runs = [place for place in ends if _is_in_runs(records.fields[place])]
        fewest = [
            p for p in ends if all(counts[p] < n for n in [*inner, *(counts[q] for q in ends if q != p)])
        ]
        return in_runs or (fewest if inner else []) or (ends if len(ends) > 1 else [])
    return ends


def _is_coded(field: Field) -> bool:
    count = _class_count(field)
    if count < 2:
        return False
    graded = count <= _MOST_GRADES and len(field.cells) >= 5 * count
    return _counts_from_one(field) or graded or (_is_in_runs(field) and len(field.cells) >= 3 * count)


def _counts_from_one(field: Field) -> bool:
    names = set(field.labels.names if field.labels else ())
    return names == {"-1", "1"} or any(
        names == set(map(str, range(first, first + len(names)))) for first in (0, 1)
    )


def _is_in_runs(field: Field) -> bool:
    if field.labels is None:
        return False
    codes = field.labels.codes[field.labels.codes >= 0]
    return int(np.count_nonzero(np.diff(codes))) < len(field.labels.names)


def _same_classes(fields: list[Field]) -> bool:
    """Whether the columns divide the rows alike, as a name and its code do."""
    codes = [field.labels.codes.astype(np.int64) for field in fields if field.labels]
    if len(codes) < len(fields):
        return False
    pairs = [len(np.unique(codes[0] * 2**16 + other)) for other in codes]
    return all(count == pairs[0] == len(np.unique(other)) for count, other in zip(pairs, codes, strict=True))


def _encodes(records: Records, place: int, label: int | None) -> bool:
    """Whether a column is the label again, as numbers."""
    field = records.fields[place]
    if label is None or not _strength(field):
        return False
    return _has_few_values(field, records) and _same_classes([field, records.fields[label]])


def _is_bookkeeping(records: Records, place: int) -> bool:
    field = records.fields[place]
    values = _sample(field, records)
    if not len(values) or (values % 1).any():
        return False
    if vocabulary.is_id(field.name) or vocabulary.is_date(field.name):
        return True
    if re.fullmatch(r"[xyz]\d*", field.name.casefold()):
        return False
    steps = np.diff(values)
    if place == 0 and not field.name and records.layout.header and len(np.unique(values)) == len(values):
        return True  # the index of a data frame, perhaps filtered or shuffled
    # Row numbers may start again with each class.
    counts = ((steps == 1) | (values[1:] == values[0])).mean() > 0.95 if len(steps) else False
    long_runs = len(np.unique(values)) >= (10 if field.name or place else 5)
    return bool(counts and long_runs and (values[0] in (0, 1) or (place == 0 and len(values) >= 20)))
