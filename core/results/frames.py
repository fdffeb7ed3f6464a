"""Large tables as CSV that no spreadsheet runs as formulas."""

import polars as pl

from ..base.table import escape_formula
from ..reading.choices import distinct_names


def as_csv(frame: pl.DataFrame, header: bool) -> str:
    safe = pl.DataFrame(
        [_escape_formulas(column) if column.dtype == pl.String else column for column in frame]
    )
    safe.columns = distinct_names(map(escape_formula, frame.columns))
    return safe.write_csv(include_header=header)


def _escape_formulas(texts: pl.Series) -> pl.Series:
    """`escape_formula`, called only for the cells that are not plainly words or numbers."""
    harmless = texts.str.contains(r"^(\w|-?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?$)")
    doubtful = texts.filter(~harmless).unique()
    if doubtful.is_empty():
        return texts
    return texts.replace(doubtful, pl.Series([escape_formula(text) for text in doubtful], dtype=pl.String))
