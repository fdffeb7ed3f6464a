"""The slow stage: a file or pasted text becomes raw sheets. A file's content decides its format."""

import codecs
import gzip
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from polars.exceptions import PanicException

from ..base.atomic import user_path
from ..base.errors import Cancelled, LabError
from ..base.language import phrase, reads_chinese, tr
from ..base.limits import require_cells, require_class_count, require_file_size, require_unpacked_size
from ..base.progress import Progress, no_progress
from .arff import is_arff, read_arff
from .choices import ChoiceNeeded, Layout, Note
from .delimited import has_lone_return, read_delimited
from .dialect import dialect_for
from .file_sets import class_files, records_of_files
from .libsvm import is_libsvm, read_libsvm
from .mat_files import read_mat
from .matlab_text import is_matlab, read_matlab
from .matrices import Matrices, tables_among
from .numpy_files import read_npy, read_npz
from .parquet import read_parquet
from .records import Records
from .sheet import Sheet
from .statistics_files import read_statistics_file
from .tables import records_of

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_JUDGED_BYTES = 1 << 21
_CODE_PAGES = ("gb18030", "cp1250", "cp1251", "cp1252", "cp932", "cp949")

Sheets = Sequence[Sheet | Matrices]


@dataclass(frozen=True)
class TextOptions:
    encoding: str | None = None
    separator: str | None = None
    verbatim: bool = False  # every number keeps its spelling, at a cost in memory


@dataclass(frozen=True, eq=False)
class Source:
    """Everything that was read, not yet interpreted."""

    name: str
    sheets: tuple[Sheet | Matrices, ...]  # of the first file, if there are several
    options: TextOptions = TextOptions()  # with the encoding that was taken, unless it is Unicode
    notes: tuple[Note, ...] = ()
    paths: tuple[Path, ...] = ()  # as they were given
    members: tuple[Source, ...] = ()  # one for each class
    _records: dict[Layout, Records] = field(default_factory=dict, init=False, repr=False)

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(path for member in self.members for path in member.paths) or self.paths

    @property
    def sheet_names(self) -> tuple[str, ...]:
        return tuple(sheet.name for sheet in self.sheets)

    @property
    def separator(self) -> str:
        """Empty unless it is delimited text."""
        return getattr(self.sheets[0], "separator", "")

    def records(self, layout: Layout) -> Records:
        """The table under a layout. The last is kept, so that other choices are quick to change."""
        found = self._records.get(layout)
        if found is None:
            tables = [(member.name, member.records(layout)) for member in self.members]
            found = (
                records_of_files(tables, layout, self.separator)
                if tables
                else records_of(self.sheets, layout)
            )
            found = replace(found, notes=(*self.notes, *found.notes))
        self._records.clear()
        self._records[layout] = found
        return found


def read_file(
    path: Path | str,
    progress: Progress = no_progress,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    verbatim: bool = False,
) -> Source:
    """Read a data file, or a folder with one file for each class.

    Parameters
    ----------
    path
        The file or folder.
    progress
        Called with the fraction done.
    encoding, separator
        Of a text file. By default they are worked out.
    verbatim
        Keep every number's spelling, as scoring needs.
    """
    return read_paths([user_path(path)], TextOptions(encoding, separator, verbatim), progress)


def read_paths(paths: Sequence[Path], options: TextOptions, progress: Progress = no_progress) -> Source:
    """One file; or a folder or several files, as one class each."""
    first = paths[0].absolute()
    if len(paths) == 1 and not first.is_dir():
        with _refusals(first.name), _unpacked(first, progress) as content:
            source = _read(content, first.name, options, progress)
        return replace(source, paths=(first,))
    name = (first if len(paths) == 1 else first.parent).resolve().name
    with _refusals(name):
        files, notes = class_files(first) if len(paths) == 1 else (list(paths), [])
        require_class_count(len(files))
        require_file_size(sum(file.stat().st_size for file in files))
    members: list[Source] = []
    for file in files:
        if file.is_dir():
            raise LabError(tr("Open one folder, or several files, but not both."))
        members.append(read_paths([file], options, lambda done: progress((len(members) + done) / len(files))))
        require_cells(
            sum(len(s.lines) * len(s.columns) for m in members for s in m.sheets if isinstance(s, Sheet))
        )
    return Source(
        name, members[0].sheets, options, tuple(notes), tuple(map(Path.absolute, paths)), tuple(members)
    )


def read_text(
    text: str, name: str = "", progress: Progress = no_progress, *, verbatim: bool = False
) -> Source:
    name, options = name or tr("Pasted data"), TextOptions(verbatim=verbatim)
    with _refusals(name):
        data = text.encode(errors="replace")
        require_file_size(len(data))
        return _source(name, _text_sheets(name, data, options, progress), options, progress)


def _read(path: Path, name: str, options: TextOptions, progress: Progress) -> Source:
    require_file_size(path.stat().st_size)
    sheets = _binary_sheets(path, options, progress) if path.is_file() else None
    if sheets is not None:
        return _source(name, sheets, options, progress)
    data, encoding = _utf8(path.read_bytes(), options.encoding, progress)
    source = _source(name, _text_sheets(name, data, options, progress), options, progress)
    if options.encoding or encoding.lower().startswith("utf") or data.isascii():
        return source
    note = Note(phrase("The text is not Unicode, and was read as {encoding}.", encoding=encoding), "encoding")
    return replace(source, options=replace(options, encoding=encoding), notes=(note,))


@contextmanager
def _unpacked(path: Path, progress: Progress) -> Iterator[Path]:
    """The file itself or, if it is gzip, its content in a temporary file."""
    if not (path.is_file() and _start(path).startswith(b"\x1f\x8b")):
        yield path
        return
    with TemporaryDirectory() as folder:
        target = Path(folder, path.stem)
        with gzip.open(path) as packed, target.open("wb") as unpacked:
            while piece := packed.read(1 << 22):
                progress(0.0)
                unpacked.write(piece)
                require_unpacked_size(unpacked.tell())
        yield target


def _start(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(128)


def _source(name: str, sheets: Sheets, options: TextOptions, progress: Progress) -> Source:
    filled = tuple(sheet for sheet in sheets if isinstance(sheet, Matrices) or len(sheet.lines))
    if not filled:
        raise LabError(tr("It holds no data."))
    progress(1.0)
    return Source(name.encode(errors="replace").decode(), filled, options)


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
        message = tr("Cannot read {name}. {reason}", name=name, reason=reason)
        raise (
            ChoiceNeeded(message, error.setting) if isinstance(error, ChoiceNeeded) else LabError(message)
        ) from error


def _binary_sheets(path: Path, options: TextOptions, progress: Progress) -> Sheets | None:
    start = _start(path)
    if sheet := read_statistics_file(path, start, options.encoding):
        return [sheet]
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


def _utf8(data: bytes, encoding: str | None, progress: Progress) -> tuple[bytes, str]:
    """A few short labels cannot show their encoding, so the user's language narrows the choice."""
    if not encoding and data.isascii() and b"\0" not in data[:4096]:  # UTF-8 as it stands
        return data, "utf-8"
    import chardet

    pages = _CODE_PAGES[:1] if reads_chinese() else _CODE_PAGES
    encoding = (
        encoding
        or chardet.detect(
            _telling_part(data),
            max_bytes=_JUDGED_BYTES,
            include_encodings=(*_UNICODE, *pages),
            no_match_encoding="gb18030" if reads_chinese() else "cp1252",
        )["encoding"]
    )
    if encoding is None:
        raise _unknown_format()
    try:
        return _recoded(data, encoding, progress), encoding
    except (LookupError, UnicodeError) as error:
        raise ChoiceNeeded(
            tr("It is not text in the encoding {encoding}.", encoding=encoding), "encoding"
        ) from error


def _recoded(data: bytes, encoding: str, progress: Progress) -> bytes:
    """In pieces, since one call on a large file would keep Python's lock for a second."""
    codec = codecs.lookup(encoding).name
    if codec in ("utf-16", "utf-32") and not data.startswith(_BYTE_ORDER_MARKS):
        codec += "-le"  # a stream would be refused without its mark
    text, pieces = io.TextIOWrapper(io.BytesIO(data), codec, newline=""), []
    while piece := text.read(1 << 18):
        progress(0.0)
        pieces.append(piece.encode())
    return b"".join(pieces)


def _telling_part(data: bytes) -> bytes:
    """From the first bytes beyond ASCII, since those before would drown them; one byte more than is judged."""
    starts = range(0, len(data), 4096)
    start = next((start for start in starts if not data[start : start + 4096].isascii()), 0)
    return data[start : start + _JUDGED_BYTES + 1]


def _unknown_format() -> LabError:
    return LabError(
        tr(
            "It is not delimited text, Excel, ODS, Parquet, ARFF, SPSS, Stata, SAS, NumPy or MAT. Save it as one of these."
        )
    )


def _text_sheets(name: str, data: bytes, options: TextOptions, progress: Progress) -> Sheets:
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")  # fixed-width exports pad with NUL
    if has_lone_return(data, progress):
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.endswith((b"\n\n", b"\n\r\n")):  # empty lines at the end are not rows
        data = data.rstrip(b"\r\n")
    head = data[: 1 << 16]
    if is_arff(head):
        return [read_arff(name, data, progress, options.verbatim)]
    if is_libsvm(head.decode(errors="ignore")):
        return [read_libsvm(name, data)]
    if is_matlab(head.decode(errors="ignore")) and (tables := tables_among(read_matlab(data.decode()))):
        return tables
    dialect = dialect_for(options.separator) if options.separator else None
    return [read_delimited(name, data, progress, options.verbatim, dialect)]
