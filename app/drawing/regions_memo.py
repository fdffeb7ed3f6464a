"""Decision regions that are coarse during a gesture and, for many classes, worked out off the UI thread."""

from collections.abc import Callable
from typing import Any

from mahalanobis_lab.core.base.language import tr

from .frame import Frame

# Starts the work, and later hands its result to the second function.
Defer = Callable[[Callable[[], Any], Callable[[Any], None]], None]

# For more classes than these, the full picture and the draft take over a tenth of a second.
_QUICK_CLASSES, _QUICK_DRAFT_CLASSES = 10, 20


class RegionsMemo[T]:
    def __init__(self, defer: Defer | None = None) -> None:
        """Without `defer`, as for an export, every result is waited for."""
        self.defer = defer
        self._inputs: tuple[object, ...] | None = None
        self._is_draft = False
        self._results: list[T] = []

    @property
    def is_waiting(self) -> bool:
        return self._inputs is not None and not self._results

    def get(self, frame: Frame, inputs: tuple[object, ...] | None, compute: Callable[[], T]) -> T | None:
        """None without inputs, or while waiting. A draft stays until the full result for the same inputs comes."""
        moving = frame.mode.moving
        if inputs is None:
            self._inputs, self._results = None, []
        elif inputs != self._inputs or (self._is_draft and not moving):
            # A new list, so that an earlier job's result lands where nothing reads it.
            self._results = self._results[-1:] if inputs == self._inputs else []
            self._inputs, self._is_draft = inputs, moving
            if self.defer and len(frame.classes.names) > (_QUICK_DRAFT_CLASSES if moving else _QUICK_CLASSES):
                self.defer(compute, self._results.append)
            else:
                self._results = [compute()]
        return self._results[-1] if self._results else None


def waiting_notice() -> str:
    return tr("Working out the regions…")
