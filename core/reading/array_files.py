"""NumPy and MATLAB files, as named arrays. Nothing is ever unpickled."""

import math
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import numpy as np

from ..errors import LabError
from ..language import tr
from ..limits import require_cells, require_unpacked_size
from ..progress import Progress
from .matrices import Arrays

_COMPRESSED = 15  # a MAT element's type


def read_npy(path: Path) -> Arrays:
    with path.open("rb") as stream:
        return dict(_planes(path.stem, _array(stream, path.name, 0), 0))


def read_npz(path: Path, progress: Progress) -> Arrays:
    arrays: Arrays = {}
    with ZipFile(path) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
        require_unpacked_size(sum(member.file_size for member in members))
        for index, member in enumerate(members):
            progress(index / len(members))
            name = member.filename.removesuffix(".npy")
            with archive.open(member) as stream:
                array = _array(stream, name, sum(earlier.size for earlier in arrays.values()))
            arrays.update(_planes(name, array, 0))
    return arrays


def read_mat(path: Path, progress: Progress) -> Arrays:
    from scipy import io  # takes a quarter of a second

    with path.open("rb") as stream:
        version, _ = io.matlab.matfile_version(str(path))
        if version == 2:
            raise LabError(tr("MAT files of version 7.3 are not supported. In MATLAB, save with '-v7'."))
        if version == 1:
            _require_modest_mat(stream, lambda: progress(stream.tell() / path.stat().st_size / 2))
    sizes = [math.prod(shape) for _, shape, _ in io.whosmat(str(path))]
    require_cells(sum(sizes))
    variables = io.loadmat(str(path))
    own = {name: value for name, value in variables.items() if not name.startswith("__")}
    return dict(pair for name, value in own.items() for pair in _unpacked(name, value))


def _array(stream: IO[bytes], name: str, earlier_cells: int) -> Any:
    major, _ = np.lib.format.read_magic(stream)
    header = np.lib.format.read_array_header_1_0 if major == 1 else np.lib.format.read_array_header_2_0
    shape, _, dtype = header(stream)
    if dtype.hasobject:
        raise LabError(
            tr(
                "{name} holds pickled Python objects, which are never loaded. "
                "Save numbers with astype(float) and labels with astype(str).",
                name=name,
            )
        )
    require_cells(earlier_cells + math.prod(shape) * len(dtype.names or "1"))
    require_unpacked_size(math.prod(shape) * dtype.itemsize)
    stream.seek(0)
    return np.lib.format.read_array(stream, allow_pickle=False)


def _require_modest_mat(stream: IO[bytes], report: Callable[[], None]) -> None:
    """A MAT file does not state its unpacked size, so it is unpacked once without being kept."""
    stream.seek(126)
    order = "<" if stream.read(2) == b"IM" else ">"
    total = 0
    while len(tag := stream.read(8)) == 8:
        kind, size = struct.unpack(f"{order}II", tag)
        if kind != _COMPRESSED:
            stream.seek(size, 1)
            continue
        inflater = zlib.decompressobj()
        while size and (piece := stream.read(min(size, 1 << 14))):
            size -= len(piece)
            total += len(inflater.decompress(piece))
            require_unpacked_size(total)
            report()


def _unpacked(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The plain arrays within a MATLAB variable."""
    if type(value).__name__ == "MatlabOpaque":
        raise LabError(
            tr(
                "This file holds a MATLAB table, string or categorical array, which only MATLAB can read. "
                "Save it with writetable, or convert it with table2array or cellstr."
            )
        )
    if hasattr(value, "toarray"):
        require_cells(math.prod(value.shape))
        value = value.toarray()
    if not isinstance(value, np.ndarray):
        return
    if value.dtype.names:
        for index, record in enumerate(value.ravel(), 1):
            owner = name if value.size == 1 else f"{name}({index})"
            for field in value.dtype.names:
                yield from _unpacked(f"{owner}.{field}", record[field])
    elif not value.dtype.hasobject:
        yield from _planes(name, value, -1)
    elif all(isinstance(cell, np.ndarray) and cell.size <= 1 for cell in value.flat):
        yield (
            name,
            np.array([str(cell.item()) if cell.size else "" for cell in value.flat]).reshape(value.shape),
        )
    else:
        for index, cell in enumerate(value.flat, 1):
            yield from _unpacked(f"{name}{{{index}}}", cell)


def _planes(name: str, array: Any, axis: int) -> Iterator[tuple[str, Any]]:
    """An array of three dimensions is one matrix for each class."""
    if array.ndim != 3:
        yield name, array
    elif array.shape[axis] <= 1000:
        for number, plane in enumerate(np.moveaxis(array, axis, 0), 1):
            yield f"{name}{number}", plane
