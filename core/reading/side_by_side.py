"""The textbook's layout: a block of columns for each class."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..base.language import tr
from . import vocabulary
from .choices import ChoiceNeeded, name_key


@dataclass(frozen=True)
class Blocks:
    classes: tuple[str, ...]
    features: tuple[str, ...]
    indices: tuple[tuple[int, ...], ...]  # each class's columns


def find_blocks(
    names: Sequence[str], above: Sequence[str], numeric: Sequence[int], count: int | None
) -> Blocks | None:
    """The blocks among the numeric columns, if the header shows any or the user gave their `count`."""
    if count == 1:
        return None
    indices = [index for index in numeric if not vocabulary.is_id(names[index])]
    # An unnamed first column may number the samples.
    for columns in (indices, indices[1:]):
        counts = [count] if count else range(len(columns), 1, -1)
        for classes in (
            number for number in counts if 0 < number <= len(columns) and len(columns) % number == 0
        ):
            width = len(columns) // classes
            groups = tuple(tuple(columns[start : start + width]) for start in range(0, len(columns), width))
            if blocks := _blocks(groups, names, above, chosen=count is not None):
                return blocks
    if count is not None:
        raise ChoiceNeeded(
            tr(
                "{columns} numeric columns cannot be {count} equal blocks.", columns=len(indices), count=count
            ),
            "side-by-side",
        )
    return None


def _blocks(
    groups: tuple[tuple[int, ...], ...], names: Sequence[str], above: Sequence[str], chosen: bool
) -> Blocks | None:
    titles = [[names[index] for index in group] for group in groups]
    numbered = tuple(str(number) for number in range(1, len(groups) + 1))
    width = len(groups[0])

    # x1 x2 x3 x1 x2 x3, to which pandas adds .1 and .2
    keys = [
        tuple(name_key(re.sub(r"\.\d+$", "", name) if k else name) for name in row)
        for k, row in enumerate(titles)
    ]
    if len(set(keys)) == 1 and all(keys[0]) and len(set(keys[0])) == width:
        classes = _class_names(groups, above)
        if classes or width > 1:
            return Blocks(classes or numbered, tuple(titles[0]), groups)

    # w1_x1 w1_x2 w2_x1 w2_x2
    parts = [[re.fullmatch(r"(\D+\d+)[ _.:-]*(\D.*)", name) for name in row] for row in titles]
    prefixes = [{match[1] if match else "" for match in row} for row in parts]
    features = {tuple(match[2] if match else "" for match in row) for row in parts}
    if len(features) == 1 and all(len(row) == 1 and vocabulary.is_class_name(min(row)) for row in prefixes):
        return Blocks(tuple(min(row) for row in prefixes), features.pop(), groups)

    # One name over each block, and none for the features.
    unnamed = not any(names)
    classes = _class_names(groups, above if unnamed else names)
    if classes and width > 1 and (unnamed or all(map(vocabulary.is_class_name, classes))):
        return Blocks(classes, ("",) * width, groups)
    return Blocks(classes or numbered, ("",) * width, groups) if chosen else None


def _class_names(groups: tuple[tuple[int, ...], ...], row: Sequence[str]) -> tuple[str, ...] | None:
    if not row:
        return None
    over = [{row[index] for index in group} - {""} for group in groups]
    if all(len(names) == 1 for names in over):
        found = [min(names) for names in over]
    else:  # where spaces separate the cells, the names are not over their blocks
        found = [cell for cell in row if cell and not vocabulary.is_id(cell)]
    return tuple(found) if len(set(found)) == len(found) == len(groups) else None
