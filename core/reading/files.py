"""The slow stage: a file or pasted text becomes raw sheets. A file's content decides its format."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

from polars.exceptions import PanicException

from ..errors import Cancelled, LabError
from ..language import tr
from ..limits import require_file_size
from ..progress import Progress, unwatched
from .arff import is_arff, read_arff
from .choices import Layout
from .delimited import read_delimited
from .dialect import dialect_for
from .mat_files import read_mat
from .matlab_text import is_matlab, read_matlab
from .matrices import Matrices, tables_among
from .numpy_files import read_npy, read_npz
from .parquet import read_parquet
from .records import Records, records_of
from .sheet import Sheet

_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
    "gb18030", "cp1250", "cp1251", "cp1252", "cp932", "cp949",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Source:
    """Everything that was read, not yet interpreted."""

    name: str
    sheets: tuple[Sheet | Matrices, ...]
    _records: dict[Layout, Records] = field(default_factory=dict, init=False, repr=False)

    @property
    def sheet_names(self) -> tuple[str, ...]:
        return tuple(sheet.name for sheet in self.sheets)

    def records(self, layout: Layout) -> Records:
        """The table under a layout. The last is kept, so that other choices are quick to change."""
        found = self._records.get(layout) or records_of(self.sheets, layout)
        self._records.clear()
        self._records[layout] = found
        return found


def read_file(
    path: Path | str,
    progress: Progress = unwatched,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    verbatim: bool = False,
) -> Source:
    """With `verbatim`, every number in a text file keeps its spelling, at a cost in memory."""
    path = Path(path)
    with _refusals(path.name or str(path)):
        if path.is_dir():
            raise LabError(tr("This is a folder, not a file."))
        require_file_size(path.stat().st_size)
        sheets = _binary_sheets(path, progress) if path.is_file() else None
        if sheets is None:
            sheets = _text_sheets(
                path.name, _utf8(path.read_bytes(), encoding), progress, separator, verbatim
            )
        return _source(path.name, sheets, progress)


def read_text(text: str, name: str = "", progress: Progress = unwatched, *, verbatim: bool = False) -> Source:
    name = name or tr("Pasted data")
    with _refusals(name):
        data = text.encode(errors="replace")
        require_file_size(len(data))
        return _source(name, _text_sheets(name, data, progress, None, verbatim), progress)


def _source(name: str, sheets: Sequence[Sheet | Matrices], progress: Progress) -> Source:
    filled = tuple(sheet for sheet in sheets if isinstance(sheet, Matrices) or len(sheet.lines))
    if not filled:
        raise LabError(tr("It holds no data."))
    progress(1.0)
    return Source(name.encode(errors="replace").decode(), filled)


@contextmanager
def _refusals(name: str) -> Iterator[None]:
    try:
        yield
    except Cancelled:
        raise
    except (Exception, PanicException) as error:  # the format libraries raise all sorts for a damaged file
        if isinstance(error, LabError):
            reason = str(error)
        elif isinstance(error, MemoryError):
            reason = tr("There is not enough memory.")
        elif isinstance(error, OSError) and error.filename:
            reason = f"{error.strerror}."
        else:
            detail = str(error).strip().partition("\n")[0][:120] or type(error).__name__
            reason = tr("It is damaged, protected or of another format ({detail}).", detail=detail)
        raise LabError(tr("Cannot read {name}. {reason}", name=name, reason=reason)) from error


def _binary_sheets(path: Path, progress: Progress) -> Sequence[Sheet | Matrices] | None:
    with path.open("rb") as stream:
        start = stream.read(128)
    if start.startswith(b"PAR1") and b"\0" in start:
        return [read_parquet(path, progress)]
    if start.startswith(b"\x93NUMPY"):
        return tables_among(read_npy(path))
    if b"\0" in start and (start.startswith(b"MATLAB") or path.suffix.lower() == ".mat"):
        return tables_among(read_mat(path, progress))
    if start.startswith(b"PK\x03\x04"):
        with ZipFile(path) as archive:
            members = archive.namelist()
        if any(member.endswith(".npy") for member in members):
            return tables_among(read_npz(path, progress))
        if not {"content.xml", "xl/workbook.xml"} & set(members):
            raise _unknown_format()
    elif not start.startswith(b"\xd0\xcf\x11\xe0"):  # Excel 97
        return None
    from .workbooks import read_workbook

    return read_workbook(path, progress)


def _utf8(data: bytes, encoding: str | None) -> bytes:
    import chardet

    if encoding is None:
        found = chardet.detect(
            data, prefer_superset=True, max_bytes=len(data) or 1, include_encodings=_ENCODINGS
        )
        encoding = found["encoding"]
        if encoding == "utf-8":  # spares two copies of a large file
            return data
    if encoding is None:
        raise _unknown_format()
    try:
        return data.decode(encoding).encode()
    except (LookupError, UnicodeError) as error:
        raise LabError(tr("It is not text in the encoding {encoding}.", encoding=encoding)) from error


def _unknown_format() -> LabError:
    return LabError(
        tr("It is not delimited text, Excel, ODS, Parquet, ARFF, NumPy or MAT. Save it as one of these.")
    )


def _text_sheets(
    name: str, data: bytes, progress: Progress, separator: str | None, verbatim: bool
) -> Sequence[Sheet | Matrices]:
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")  # fixed-width exports pad with NUL
    if b"\r" in data and re.search(rb"\r(?!\n)", data):
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    head = data[: 1 << 16]
    if is_arff(head):
        return [read_arff(name, data, progress, verbatim)]
    if is_matlab(head.decode(errors="ignore")) and (tables := tables_among(read_matlab(data.decode()))):
        return tables
    return [read_delimited(name, data, progress, verbatim, dialect_for(separator) if separator else None)]
