"""Which column is the label. All the evidence is weighed here, and only a clear lead is taken."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..base.language import joined, phrase, tr
from ..base.limits import MAX_CLASSES
from ..base.listing import listed
from . import vocabulary
from .choices import ChoiceNeeded
from .labels import Labels
from .records import SAMPLE_ROWS, Field, Records

_Kind = Literal["words", "codes", "grades", "numbers"]

# By the kind of a column's few recurring values: inside the table, first and last.
_WEIGHTS: dict[_Kind, tuple[int, int, int]] = {
    "words": (4, 5, 6),
    "codes": (2, 5, 6),  # 0, 1, …, or 1, 2, …, or ±1
    "grades": (1, 3, 4),  # up to ten other whole numbers
    "numbers": (0, 1, 2),
}
_NAMED = {vocabulary.CERTAIN: 30, vocabulary.LIKELY: 8, 0: 0}
_MARKED = 22  # by the file's format: between a likely name and a certain one
_STRONG = 4
_MAX_GRADES = 10


@dataclass(frozen=True)
class Evidence:
    weight: int
    reason: str
    is_guess: bool = True


def label_evidence(records: Records, identifiers: Collection[int]) -> dict[int, Evidence]:
    """For each column that could be the label."""
    fields = records.fields
    few = {index: labels for index, field in enumerate(fields) if (labels := _few_labels(field, records))}
    used = [
        index for index, field in enumerate(fields) if index not in identifiers and not field.cells.is_empty
    ]
    found = {}
    for index, field in enumerate(fields):
        strength = _name_strength(records, index)
        certain = strength == vocabulary.CERTAIN
        if field.cells.is_empty:
            continue
        if index == records.label and field.labels and len(field.labels.names) <= MAX_CLASSES:
            reason = (
                phrase("each row's file") if records.of_files else phrase("marked as the class in the file")
            )
            found[index] = Evidence(_MARKED + _NAMED[strength] * certain, reason, is_guess=False)
            continue
        if not (index in few or certain):
            continue
        side = 2 if [index] == used[-1:] else 1 if [index] == used[:1] else 0
        clues = _clues(records, index, side, few) if index in few and index in used else []
        if strength:
            clues.insert(0, (_NAMED[strength], phrase("a likely name")))
        weight = sum(weight for weight, _ in clues)
        if certain:
            found[index] = Evidence(weight, phrase("by its name"), is_guess=False)
        elif records.numeric != [index]:  # the only numbers are needed as the feature
            found[index] = Evidence(
                weight, phrase("a guess: {clues}", clues=joined((text for _, text in clues), ", "))
            )
    return found


def guess_label(records: Records, evidence: dict[int, Evidence]) -> int | None:
    """None where no column is likely. Raises where several are."""
    ranked = sorted(evidence, key=lambda index: -evidence[index].weight)
    if not ranked or evidence[ranked[0]].weight < _STRONG:
        return None
    fields, best = records.fields, evidence[ranked[0]].weight
    close = [index for index in ranked if best - evidence[index].weight < max(2, best / 4)]
    # A name and its code divide the rows alike, and the name makes the better label.
    rivals = ranked if evidence[ranked[0]].is_guess and not _name_strength(records, ranked[0]) else close
    twins = [
        index for index in rivals if index == ranked[0] or same_classes(fields[index], fields[ranked[0]])
    ]
    if set(close) - set(twins):
        names = [fields[index].name or fields[index].position for index in sorted(close)]
        raise ChoiceNeeded(
            tr("The label could be any of these columns: {names}.", names=listed(names)), "label"
        )
    return min(twins, key=lambda index: fields[index].values is not None)


def same_classes(one: Field, other: Field) -> bool:
    if one.labels is None or other.labels is None:
        return False
    both = (one.labels.codes >= 0) & (other.labels.codes >= 0)
    first, second = one.labels.codes[both].astype(np.int64), other.labels.codes[both]
    return bool(both.any()) and len(np.unique(first * 2**16 + second)) == len(np.unique(first)) == len(
        np.unique(second)
    )


def _name_strength(records: Records, index: int) -> int:
    name = records.fields[index].name
    beside_x = name.casefold() == "y" and any(field.name.casefold() == "x" for field in records.fields)
    return 0 if beside_x and index in records.numeric else vocabulary.label_strength(name)


def _clues(records: Records, index: int, side: int, few: dict[int, Labels]) -> list[tuple[int, str]]:
    """The weight and the wording of what a column's values and place say."""
    field, labels = records.fields[index], few[index]
    codes = labels.codes[records.is_sample & (labels.codes >= 0)]
    names = [labels.names[code] for code in np.flatnonzero(np.bincount(codes))]
    kind = _kind(field, names, len(codes))
    if len(names) == 1:  # a file of one class, without a header
        alone = kind == "words" and not field.name and len(few) == len(set(few) & {index, *records.numeric})
        return [(_STRONG * alone, phrase("the only column of words"))]
    values = phrase("a few recurring words") if kind == "words" else phrase("a few recurring numbers")
    clues: list[tuple[int, str]] = [
        (
            _WEIGHTS[kind][side],
            joined([values, ("", phrase("the first column"), phrase("the last column"))[side]], ", "),
        )
    ]
    in_runs = np.count_nonzero(np.diff(codes)) < len(names)
    if in_runs and (kind in ("words", "codes") or len(names) <= 5 or side == 2):
        clues.append((1 + (kind == "numbers"), phrase("rows grouped by it")))
    if len(names) == 2 and all(map(vocabulary.is_answer, names)):
        clues.append((1, phrase("yes or no")))
    if field.value_names:
        clues.append((1, ""))
    if side == 2 and not field.name:
        clues.append((1, ""))  # files without a header nearly always end in the label
    others = [few[other] for other in few if other != index]
    alike = sum(other.names == labels.names for other in others)
    # One of several ratings on one scale, or of many yes-or-no questions.
    if kind != "words" and (alike > 1 and bool(field.name) if len(names) == 2 else alike):
        clues.append((-3, ""))
    if kind != "words" and (side < 2 or field.name) and any(counts_within(field, other) for other in others):
        clues.append((-4, ""))
    return clues


def counts_within(field: Field, labels: Labels) -> bool:
    """Whether a column numbers the rows afresh within each run of a label."""
    if field.values is None or field.values[0] not in (0, 1):
        return False
    values, codes = field.values[:SAMPLE_ROWS], labels.codes[:SAMPLE_ROWS]
    within = np.diff(codes) == 0
    return bool(within.mean() > 0.7 and (np.diff(values)[within] == 1).mean() > 0.95)


def _kind(field: Field, names: list[str], rows: int) -> _Kind:
    if field.values is None:
        return "words"
    numbers = np.unique(field.values[~np.isnan(field.values)]).tolist()
    if numbers == [-1, 1] or (numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()):
        return "grades" if field.name and len(names) > _MAX_GRADES else "codes"
    return "grades" if _are_grades(len(names), rows) else "numbers"


def _are_grades(classes: int, rows: int) -> bool:
    return classes <= _MAX_GRADES and rows >= 5 * classes


def _few_labels(field: Field, records: Records) -> Labels | None:
    """A column's values as labels, if they are few and recur."""
    named = bool(vocabulary.label_strength(field.name))
    if field.values is not None:
        if (records.has_fractions(field) and not named) or len(
            np.unique(records.sample(field))
        ) > MAX_CLASSES:
            return None
    elif field.cells.texts.head(SAMPLE_ROWS).n_unique() > 2 * MAX_CLASSES:
        return None
    labels = field.labels and (field.labels.filled_down() or field.labels)
    if labels is None:
        return None
    counts = np.bincount(labels.codes[records.is_sample] + 1, minlength=1)[1:]
    classes, rows = int((counts > 0).sum()), int(counts.sum())
    whole = field.values is None or not records.has_fractions(field)
    recur = 2 * classes <= rows or (classes < rows and named) if whole else _are_grades(classes, rows)
    return labels if 0 < classes <= MAX_CLASSES and recur and 2 * rows > records.is_sample.sum() else None
