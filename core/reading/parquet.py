"""Parquet files."""

from pathlib import Path

import polars as pl

from ..limits import require_table_size
from ..progress import Progress
from .sheet import Column, Sheet


def read_parquet(path: Path, progress: Progress) -> Sheet:
    table = pl.scan_parquet(path.absolute(), glob=False, hive_partitioning=False)
    # Lists, records and raw bytes are neither features nor labels, and their size cannot be told in advance.
    schema = table.collect_schema()
    names = [name for name, kind in schema.items() if not kind.is_nested() and kind != pl.Binary]
    require_table_size(table.select(pl.len()).collect().item(), len(names))
    columns: list[Column] = []
    for name in names:
        progress(len(columns) / len(names))
        columns.append(_column(table.select(pl.nth(schema.names().index(name))).collect().to_series()))
    return Sheet.of(path.name, columns, names=names)


def _column(series: pl.Series) -> Column:
    if series.dtype.is_float():
        return Column.of_numbers(series.cast(pl.Float64).to_numpy())
    if series.dtype == pl.Duration:
        series = series.dt.to_string()
    # Through text, a 64-bit ID keeps every digit.
    return Column.of_texts(series.cast(pl.String))
