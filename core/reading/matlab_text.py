"""Matrices as they are written in MATLAB or Python source: `w1 = [1 2; 3 4];`."""

import re
from typing import Any

import numpy as np
import polars as pl

from ..base.errors import LabError
from ..base.language import tr
from ..base.limits import require_cells
from ..base.typed_numbers import clean_text
from .numpy_files import Arrays
from .spelling import is_number

_NAME = r"\b([^\W\d][\w.]{0,62}(?:\([\d:, ]{1,20}\)|\{\d{1,3}\})?)"
_OPENING = r"(?:(?:np|numpy)\.array\(\s*)?([\[{])"
_ASSIGNMENT = re.compile(rf"(?:{_NAME}\s*=\s*|\A\s*){_OPENING}")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")


def is_matlab(head: str) -> bool:
    code = _code(head[:20_000])
    assigned = re.search(rf"(?m)(?:^|;)[ \t]*{_NAME}\s*=\s*{_OPENING}", code)
    # A table's preamble may hold a line such as `range = [0 1]`; then its numbers stand outside brackets.
    outside = re.sub(r"(?s)[\[{].*?([\]}]|\Z)", "", code)
    if len(re.findall(r"(?m)^[^=(\n]*[0-9][^=(\n]*$", outside)) > max(5, code.count("\n") // 2):
        return False
    return bool(assigned or re.match(r"\s*\[[\s\[]*[-+.0-9]+[\s,;]", code))


def read_matlab(text: str) -> Arrays:
    code = _code(text)
    arrays: Arrays = {}
    end = 0
    while match := _ASSIGNMENT.search(code, end):
        name = re.sub(r"\([:, ]*(\d+)[:, ]*\)$", r"\1", match[1] or "x")  # w(:,:,2) is w2
        end = _end_of_brackets(code, match.start(2), name)
        array = _matrix(name, code[match.end() : end - 1])
        if array is not None:
            arrays[name] = array.T if re.match(r"\)?(\.?'|\.T\b)", code[end : end + 4]) else array
    return arrays


def _code(text: str) -> str:
    """The text without comments, continuation marks and prompts."""
    plain = re.sub(r"""('[^'\n\]]*')|[%#].*""", r"\1", clean_text(text).replace("’", "'"))
    return re.sub(r"\.\.\..*\n|(?m:^>>>?)", " ", plain)


def _end_of_brackets(code: str, start: int, name: str) -> int:
    depth = 0
    for bracket in re.compile(r"[\[\]{}]").finditer(code, start):
        depth += 1 if bracket[0] in "[{" else -1
        if depth == 0:
            return bracket.end()
    raise LabError(tr("The matrix {name} has no closing bracket.", name=name))


def _matrix(name: str, body: str) -> Any:
    """The cells as text, or None for an expression such as [w1; w2]."""
    lines = re.findall(r"\[([^\[\]]*)\]", body) if body.lstrip().startswith("[") else re.split(r"[;\n]", body)
    rows = [row for line in lines if (row := _TOKEN.findall(line))]
    cells = [cell for row in rows for cell in row]
    texts = pl.Series(cells, dtype=pl.String)
    literal = is_number(texts) | texts.str.contains("""^['"]""").to_numpy()
    if 2 * literal.sum() <= len(cells):
        return None
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise LabError(
                tr(
                    "Row {row} of {name} has {got} values, but its first row has {want}.",
                    row=number,
                    name=name,
                    got=len(row),
                    want=len(rows[0]),
                )
            )
    require_cells(len(cells))
    return np.array([cell.strip("'\"") for cell in cells], dtype=object).reshape(len(rows), -1)
