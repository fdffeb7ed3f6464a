"""The command line, the window and the pictures."""

from typing import Any

__all__ = ["show"]


def show(X: Any, y: Any = None, *, label: str | None = None, block: bool | None = None) -> None:
    """Open the window on arrays or a data frame.

    Parameters
    ----------
    X
        (samples, features): an array, a pandas or polars data frame, or a dict of columns. A table's identifiers
        and text columns are recognised as a file's are.
    y
        Each sample's label.
    label
        In place of `y`, the table's column of labels, or "none" for one group. By default it is guessed.
    block
        Whether to return only once the window is closed. By default it does, except in IPython and Jupyter.
    """
    from mahalanobis_lab.core.reading.in_memory import scene_from_memory

    from .window.embedded import open_window  # loads Qt and VTK

    open_window(scene_from_memory(X, y, label), block)
