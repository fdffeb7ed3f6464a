"""Which of a file's arrays belong together: a matrix with its labels, or one matrix for each class."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..base.language import tr
from ..base.limits import require_table_size
from ..base.listing import listed
from . import vocabulary
from .choices import ChoiceNeeded, Samples
from .numpy_files import Arrays
from .sheet import Column, Sheet, stacked
from .spelling import is_number

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Matrices:
    """Arrays that make one table once it is known which way the samples run."""

    name: str
    blocks: Arrays  # one matrix, or one for each class
    labels: tuple[str, Array] | None = None
    texts: tuple[tuple[str, Array], ...] = ()  # vectors that may name the features

    def fitting(self) -> list[Samples]:
        """The directions that the shapes allow, the likelier first."""
        shapes = np.array([block.shape for block in self.blocks.values()])
        fits = [
            axis
            for axis in (0, 1)
            if len(set(shapes[:, 1 - axis])) == 1
            and (not self.labels or len(self.labels[1]) == shapes[0, axis])
        ]
        fits.sort(key=lambda axis: -shapes[:, axis].sum())
        return ["columns" if axis else "rows" for axis in fits]

    def sheet(self, samples: Samples) -> Sheet:
        if samples not in self.fitting():
            raise ChoiceNeeded(
                tr("The sizes of {names} do not fit that way round.", names=self.name), "samples"
            )
        blocks = {name: block.T if samples == "columns" else block for name, block in self.blocks.items()}
        first = next(iter(blocks.values()))
        width = first.shape[1]
        require_table_size(sum(map(len, blocks.values())), width)
        named = (
            texts for name, texts in self.texts if len(texts) == width and vocabulary.names_features(name)
        )
        names = _column(next(named, np.full(width, ""))).as_list()
        if len(blocks) > 1:
            classes = [
                (name, _columns(block), np.arange(1, len(block) + 1)) for name, block in blocks.items()
            ]
            return stacked(self.name, classes, names)
        if self.labels is None:
            return Sheet.of(self.name, _columns(first), names=None if _is_text(first) else names)
        sheet = Sheet.of(
            self.name, [*_columns(first), _column(self.labels[1])], names=[*names, self.labels[0]]
        )
        return replace(sheet, label=width + 1)


def tables_among(arrays: Arrays) -> list[Sheet | Matrices]:
    """Every sensible way to make a table of the arrays, the likeliest first."""
    tables: list[Sheet | Matrices] = [
        _records(name, array) for name, array in arrays.items() if array.dtype.names and array.ndim == 1
    ]
    plain = {n: a for n, a in arrays.items() if a.dtype.kind in "biufUSO" and a.ndim in (1, 2) and a.size > 1}
    vectors = {name: array.ravel() for name, array in plain.items() if array.size in array.shape}
    matrices = {name: array for name, array in plain.items() if name not in vectors}
    texts = tuple((name, vector) for name, vector in vectors.items() if _is_text(vector))
    labels = sorted(
        ((name, vector) for name, vector in vectors.items() if _could_label(name, vector)),
        key=lambda pair: -vocabulary.label_strength(pair[0].split(".")[-1]),
    )
    by_size = sorted(matrices.items(), key=lambda pair: -pair[1].size)[:100]
    labelled = [
        Matrices(f"{name}, {pair[0]}", {name: matrix}, pair, texts)
        for name, matrix in by_size
        for pair in labels[:10]
    ]
    # w1, w2, w3 belong together, whatever else a script defines.
    families: dict[str, Arrays] = defaultdict(dict)
    for name, array in (matrices or vectors).items():
        families[re.sub(r"\d+", "#", name)][name] = array.reshape(len(array), -1)
    groups = sorted(families.values(), key=lambda group: -sum(array.size for array in group.values()))
    groups = [group for group in [*groups, matrices] if len(group) > 1]
    by_class = [Matrices(listed(list(group)), group, texts=texts) for group in groups]
    labelled, by_class = ([table for table in some if table.fitting()] for some in (labelled, by_class))
    # Beside w1, w2 and w3, a short vector is a test point or the priors unless its name says otherwise.
    named = labelled and vocabulary.label_strength(labelled[0].name.split(", ")[-1].split(".")[-1])
    ordered: list[Sheet | Matrices]
    ordered = [*labelled, *by_class] if named or not by_class else [*by_class, *labelled]
    if not matrices and len(vectors) == 1:
        by_size = [(name, vector[:, None]) for name, vector in vectors.items()]
    elif not matrices and vectors:
        columns = _vectors_as_columns(vectors)
        ordered = (
            [*ordered, columns]
            if by_class and not labels and _names_classes(by_class[0])
            else [columns, *ordered]
        )
    tables += [*ordered, *(Matrices(name, {name: matrix}, texts=texts) for name, matrix in by_size)]
    return list({table.name: table for table in tables}.values())


def _names_classes(table: Matrices) -> bool:
    return all(map(vocabulary.is_class_name, table.blocks))


def _vectors_as_columns(vectors: Arrays) -> Sheet:
    length = max(map(len, vectors.values()))
    longest = {name: vector for name, vector in vectors.items() if len(vector) == length}
    require_table_size(length, len(longest))
    return Sheet.of(f"[{listed(list(longest))}]", [_column(v) for v in longest.values()], names=list(longest))


def _could_label(name: str, vector: Array) -> bool:
    if vocabulary.names_features(name):
        return False
    distinct = len(set(vector[:2000].tolist()))
    return vocabulary.label_strength(name) == vocabulary.CERTAIN or distinct < min(len(vector), 100)


def _is_text(array: Array) -> bool:
    return array.dtype.kind in "USO" and not is_number(_column(array.ravel()[:100]).as_text()).all()


def _records(name: str, array: Array) -> Sheet:
    fields = [field for field in array.dtype.names or () if array[field].ndim == 1]
    require_table_size(len(array), len(fields))
    return Sheet.of(name, [_column(array[field]) for field in fields], names=fields)


def _columns(matrix: Array) -> list[Column]:
    return [_column(vector) for vector in matrix.T]


def _column(vector: Array) -> Column:
    if vector.dtype.kind in "biuf":
        with np.errstate(over="ignore", invalid="ignore"):
            return Column.of_numbers(vector.astype(np.float64))
    words = np.char.decode(vector, errors="replace") if vector.dtype.kind == "S" else vector.astype(str)
    return Column.of_texts(pl.Series(words.tolist(), dtype=pl.String))
