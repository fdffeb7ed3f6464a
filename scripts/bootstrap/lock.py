"""One set-up of a checkout at a time, since a launcher is easily double-clicked twice."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .console import say


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The lock ends with the process, however that ends."""
    descriptor = os.open(folder / ".set-up.lock", os.O_RDWR | os.O_CREAT)
    try:
        if not _take(descriptor):
            say("Waiting for another set-up of this checkout.")
            while not _take(descriptor):
                time.sleep(0.2)
        yield
    finally:
        os.close(descriptor)


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other one means a network file system that cannot lock
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
