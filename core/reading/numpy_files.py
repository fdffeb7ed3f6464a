"""NumPy files, as named arrays. Nothing is ever unpickled."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from ..base.errors import LabError
from ..base.language import tr
from ..base.limits import require_cells, require_unpacked_size
from ..base.progress import Progress

Arrays = dict[str, NDArray[Any]]


def read_npy(path: Path) -> Arrays:
    with path.open("rb") as stream:
        return dict(planes(path.stem, _array(stream, path.name, 0), 0))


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
            arrays.update(planes(name, array, 0))
    return arrays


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


def planes(name: str, array: Any, axis: int) -> Iterator[tuple[str, Any]]:
    """An array of three dimensions is one matrix for each class."""
    if array.ndim != 3:
        yield name, array
    elif array.shape[axis] <= 1000:
        for number, plane in enumerate(np.moveaxis(array, axis, 0), 1):
            yield f"{name}{number}", plane
