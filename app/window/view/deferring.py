"""Regions on a thread, for a widget that draws them."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtWidgets import QWidget

from ...drawing.regions_memo import Defer
from ..state.jobs import Background


def deferring(widget: QWidget) -> Defer:
    """The widget is repainted when a result comes."""
    background = Background(widget)

    def defer(work: Callable[[], Any], keep: Callable[[Any], None]) -> None:
        def deliver(result: Any) -> None:
            keep(result)
            widget.update()

        background.start(lambda _: work(), deliver)

    return defer
