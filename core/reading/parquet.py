"""Parquet files."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from ..base.language import phrase
from ..base.limits import require_table_size
from ..base.listing import listed
from ..base.progress import Progress
from .choices import Note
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
        columns.append(
            Column.of_series(table.select(pl.nth(schema.names().index(name))).collect().to_series())
        )
    others = [name for name in schema.names() if name not in names]
    note = phrase("Columns of lists, records or raw bytes were not read: {names}.", names=listed(others))
    return replace(Sheet.of(path.name, columns, names=names), notes=(Note(note),) if others else ())
