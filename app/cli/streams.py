"""Standard output and error, the same on every platform."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # on Windows, without a console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Σ and μ, whatever the code page


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def begin_csv() -> None:
    """On Windows, a new file gets the byte-order mark without which Excel garbles Chinese."""
    with suppress(io.UnsupportedOperation):
        file = os.fstat(sys.stdout.fileno())
        if sys.platform == "win32" and stat.S_ISREG(file.st_mode) and not file.st_size:
            sys.stdout.write("\ufeff")
