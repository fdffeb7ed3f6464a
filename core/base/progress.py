"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable, Iterable, Iterator

# Called with the fraction done. It raises Cancelled to stop the work.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of one stretch of a longer job."""
    return lambda fraction: progress(start + (stop - start) * fraction)


def counted[T](items: Iterable[T], count: int, progress: Progress) -> Iterator[T]:
    for number, item in enumerate(items, 1):
        yield item
        progress(number / count)
