"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable

# Called with the fraction done. It raises Cancelled to stop the work.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The progress of work that nobody watches."""
