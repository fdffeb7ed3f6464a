"""Rows, columns and buttons, each in one call."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PyQt6.QtCore import QCoreApplication, QEvent
from PyQt6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from .labels import literal, tip

_LAYOUT_DEPTH = 8


def button(text: str, hint: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(literal(text))
    made.setToolTip(tip(hint))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    """Parts side by side; None is stretching space."""
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


@contextmanager
def laid_out_once(widget: QWidget) -> Iterator[None]:
    """Showing a child lays its ancestors out at once, and each new size of the 3-D view costs a buffer."""
    parent = widget.parentWidget()
    layouts = [
        layout for layout in (widget.layout(), parent.layout() if parent else None) if layout is not None
    ]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
            layout.invalidate()


def _filled(layout: QBoxLayout, parts: Sequence[QWidget | QLayout | None], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def settle_layouts() -> None:
    """Left alone, a new size climbs one layout in each turn of the event loop."""
    for _ in range(_LAYOUT_DEPTH):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
