"""MATLAB files, as named arrays.

SciPy's reader can crash the interpreter on a damaged file, so it runs in a process of its own.
"""

import math
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..base.errors import LabError
from ..base.language import language, set_language, tr
from ..base.limits import require_cells, require_unpacked_size
from ..base.progress import Progress
from .numpy_files import Arrays, planes

_COMPRESSED = 15  # a MAT element's type
_REFUSED = 3


def read_mat(path: Path, progress: Progress) -> Arrays:
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "arrays"
        # -P keeps the user's working folder off the module path.
        command = [sys.executable, "-P", "-m", __name__, str(path), str(result), language()]
        silent = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent) as reader:
            try:
                while reader.poll() is None:
                    progress(0.0)
                    time.sleep(0.02)
            finally:
                reader.kill()
        if reader.returncode == _REFUSED:
            raise LabError(result.read_text(encoding="utf-8"))
        if reader.returncode:
            raise LabError(tr("It is damaged, or not a MAT file."))
        with result.open("rb") as stream:
            return {name: np.load(stream) for name in np.load(stream).tolist()}


def _convert(path: str, result: str, code: str) -> int:
    """Write the names and then the arrays to `result`, or else the reason for refusing."""
    set_language(code)
    try:
        arrays = _variables(path)
    except LabError as error:
        Path(result).write_text(str(error), encoding="utf-8")
        return _REFUSED
    with Path(result).open("wb") as stream:
        for array in (np.array(list(arrays), dtype=str), *arrays.values()):
            np.save(stream, array, allow_pickle=False)
    return 0


def _variables(path: str) -> Arrays:
    from scipy import io

    version, _ = io.matlab.matfile_version(path)
    if version == 2:
        raise LabError(tr("MAT files of version 7.3 are not supported. In MATLAB, save with '-v7'."))
    if version == 1:
        with Path(path).open("rb") as stream:
            _require_modest_mat(stream)
    sizes = [math.prod(shape) for _, shape, _ in io.whosmat(path)]
    require_cells(sum(sizes))
    own = {name: value for name, value in io.loadmat(path).items() if not name.startswith("__")}
    return dict(pair for name, value in own.items() for pair in _unpacked(name, value))


def _require_modest_mat(stream: IO[bytes]) -> None:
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
        yield from planes(name, value, -1)
    elif all(isinstance(cell, np.ndarray) and cell.size <= 1 for cell in value.flat):
        yield (
            name,
            np.array([str(cell.item()) if cell.size else "" for cell in value.flat]).reshape(value.shape),
        )
    else:
        for index, cell in enumerate(value.flat, 1):
            yield from _unpacked(f"{name}{{{index}}}", cell)


if __name__ == "__main__":
    sys.exit(_convert(*sys.argv[1:]))
