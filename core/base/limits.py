"""How much data is accepted. Readers check before they unpack or allocate."""

from .errors import LabError
from .language import tr

MAX_ROWS = 5_000_000
MAX_FEATURES = 200
MAX_CLASSES = 50
MAX_COLUMNS = 2_000  # of a file, in use or not
MAX_CELLS = 60_000_000
MAX_WORKBOOK_CELLS = 20_000_000  # the workbook library holds every cell at once, empty or not
MAX_BYTES = 1_500_000_000
MAX_UNPACKED_BYTES = 600_000_000

# Titles and headers are counted as rows until the table has been found.
_PREAMBLE = 500


def require_table_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise LabError(tr("The table has more than {most:,} rows, which is the limit.", most=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise LabError(
            tr("The table has {count:,} columns; the limit is {most:,}.", count=columns, most=MAX_COLUMNS)
        )
    require_cells(rows * columns)


def require_sheet_size(rows: int, columns: int) -> None:
    require_table_size(max(rows - _PREAMBLE, 0), columns)


def require_cells(count: int, limit: int | None = None) -> None:
    limit = limit or MAX_CELLS
    if count > limit:
        raise LabError(tr("The data spans {count:,} cells; the limit is {most:,}.", count=count, most=limit))


def require_file_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LabError(
            tr("The file is larger than {most:,} MB, which is the limit.", most=MAX_BYTES // 10**6)
        )


def require_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LabError(
            tr(
                "The file unpacks to more than {most:,} MB, which is the limit.",
                most=MAX_UNPACKED_BYTES // 10**6,
            )
        )


def require_feature_count(count: int) -> None:
    if count > MAX_FEATURES:
        raise LabError(tr("There are {count} features; the limit is {most}.", count=count, most=MAX_FEATURES))


def require_class_count(count: int) -> None:
    if count > MAX_CLASSES:
        raise LabError(tr("There are {count} classes; the limit is {most}.", count=count, most=MAX_CLASSES))
