"""The data files of SPSS, Stata and SAS."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..base.limits import MAX_CELLS, MAX_ROWS, require_table_size
from .sheet import Column, Sheet

# Each of pyreadstat's readers, with the way in which its files begin.
_SIGNATURES = {
    "read_sav": rb"\$FL[23]@\(#\)",
    "read_dta": rb"<stata_dta>|[h-s][\x01\x02]\x01\x00",
    "read_sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
    "read_xport": rb"HEADER RECORD\*{7}LIB",
}


def read_statistics_file(path: Path, start: bytes, encoding: str | None) -> Sheet | None:
    """None if the file, which begins with `start`, is of another format."""
    reader = next((name for name, signature in _SIGNATURES.items() if re.match(signature, start)), None)
    if reader is None:
        return None
    import pyreadstat

    def read(**options: Any) -> Any:
        with path.open("rb") as stream:  # by name, the library fails on Chinese paths in Windows
            return getattr(pyreadstat, reader)(stream, encoding=encoding, output_format="polars", **options)

    about = read(metadataonly=True)[1]
    require_table_size(about.number_rows or 0, about.number_columns)
    # Some files do not state their length.
    table, about = read(row_limit=min(MAX_ROWS, MAX_CELLS // max(about.number_columns, 1)) + 1)
    require_table_size(*table.shape)
    value_names = {
        position: {float(code): text for code, text in names.items() if not isinstance(code, str)}
        for position, column in enumerate(table.columns, 1)
        if (names := about.variable_value_labels.get(column))
    }
    sheet = Sheet.of(path.name, [Column.of_series(series) for series in table], names=table.columns)
    return replace(sheet, value_names=value_names)
