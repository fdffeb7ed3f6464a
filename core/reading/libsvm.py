"""LIBSVM's lines of `label index:value …`, in which a feature that is not named is 0."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from ..base.errors import LabError
from ..base.language import tr
from ..base.limits import require_table_size
from .sheet import Column, Sheet

_NUMBER = r"[-+]?[0-9]*\.?[0-9]+\.?(?:[eE][-+]?[0-9]+)?"
_LINE = rf"{_NUMBER}(?:[ \t]+[0-9]{{1,9}}:{_NUMBER})*"


def is_libsvm(head: str) -> bool:
    lines = [line.partition("#")[0].strip() for line in head.splitlines()[:50]]
    lines = [line for line in lines[:-1] or lines if line]
    # A number beside a time of day has the same form, but its hours have no reason to start at 0 or 1.
    fitting = [line for line in lines if ":" in line and re.fullmatch(_LINE, line)]
    return 2 * len(fitting) > len(lines) and any(
        re.search(r":\S+\s+[0-9]+:|\s[01]:\S*\.", line) for line in fitting
    )


def read_libsvm(name: str, data: bytes) -> Sheet:
    lines = pl.read_lines(data).to_series().str.replace(r"#.*", "").str.strip_chars()
    numbers = np.flatnonzero((lines != "").to_numpy()) + 1
    lines = lines.filter(lines != "")
    for row in (~lines.str.contains(f"^{_LINE}$")).arg_true()[:1]:
        raise LabError(tr("Line {line} is not in LIBSVM's form, label index:value.", line=numbers[row]))
    pairs = pl.DataFrame({"pair": lines.str.extract_all(r"\S+:\S+")}).with_row_index()
    pairs = pairs.explode("pair").drop_nulls()
    indices, values = pairs["pair"].str.split_exact(":", 1).struct.unnest()
    own_indices = indices.cast(pl.Int64).to_numpy()
    own_indices = own_indices - min(own_indices.min(), 1)
    require_table_size(len(lines), int(own_indices.max()) + 2)
    matrix = np.zeros((own_indices.max() + 1, len(lines)))
    matrix[own_indices, pairs["index"].to_numpy()] = values.cast(pl.Float64).to_numpy()
    columns = [*map(Column.of_numbers, matrix), Column.of_texts(lines.str.extract(r"^\+?(\S+)"))]
    names = [*(f"x{number}" for number in range(1, len(matrix) + 1)), "label"]
    return replace(Sheet.of(name, columns, numbers, names), label=len(columns))
