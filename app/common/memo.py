"""A value that is worked out again only when what it depends on has changed."""

from collections.abc import Callable


class Memo[T]:
    def __init__(self) -> None:
        self._known: tuple[tuple[object, ...], T] | None = None

    def get(self, inputs: tuple[object, ...], compute: Callable[[], T]) -> T:
        if self._known is None or self._known[0] != inputs:
            self._known = (inputs, compute())
        return self._known[1]
