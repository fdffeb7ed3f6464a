"""Paths as users type them, and writing a file whole or not at all."""

import codecs
import os
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import LabError
from .language import tr


def user_path(path: Path | str) -> Path:
    """With a leading ~ as the home folder, which shells leave alone in --out=~/a and on Windows."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own method fails on a file named ~a.csv)


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` once it is complete. Until then, and on any failure, nothing changes."""
    path = path.resolve()
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise LabError(tr("Cannot write {name}: it is read-only, or not an ordinary file.", name=path))
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError as error:
        raise LabError(
            tr("Cannot write {name}: {reason}.", name=path, reason=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a program has either file open: a virus scanner for a moment, Excel for good."""
    for pause in (0.02, 0.05, 0.1, 0):
        try:
            draft.replace(path)
        except PermissionError:
            if sys.platform != "win32":
                raise
            time.sleep(pause)
        else:
            return
    raise LabError(
        tr("Cannot write {name}: another program has it open. Close it there, and try again.", name=path)
    )


def save_bytes(path: Path, content: bytes) -> None:
    with write_atomically(path) as file:
        file.write(content)


def save_csv(path: Path, pieces: Iterable[str]) -> None:
    with write_atomically(path) as file:
        file.write(codecs.BOM_UTF8)  # without it Excel reads the system's code page
        file.writelines(piece.encode() for piece in pieces)
