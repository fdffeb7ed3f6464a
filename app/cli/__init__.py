"""The command line. Each command imports what is slow to load only when it runs."""

import atexit
import gc
import os
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        # This is our own process, and NumPy has not loaded. Its BLAS threads would spin against the renderer's.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Loading libraries makes many objects and no garbage. Searching them, then and at exit, costs 0.1 s.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    from .dispatch import dispatch

    return dispatch(arguments)
