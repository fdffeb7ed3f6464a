"""The status bar: what a click would do, what is under the cursor, and why something was refused."""

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QSizePolicy

from mahalanobis_lab.core.base.language import tr

from ..state.store import Store
from ..widgets.labels import label, show_text
from ..widgets.layouts import row
from ..widgets.store_widget import StoreWidget

_MESSAGE_MS = 9000


class StatusLine(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.hint, self.readout = label(), label()
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.hint, self.readout)
        layout.setContentsMargins(8, 2, 8, 3)
        layout.setStretch(0, 8)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self._message = ("", False)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._clear)
        store.refused.connect(self.warn)
        store.remarked.connect(self.say)

    def read_out(self, text: str) -> None:
        """A long readout takes the hint's room."""
        self.readout.setText(text)
        self.hint.setVisible(
            bool(self._message[0]) or self.fontMetrics().horizontalAdvance(text) < 0.37 * self.width()
        )

    def warn(self, text: str) -> None:
        self.say(text, warning=True)

    def say(self, text: str, warning: bool = False) -> None:
        self._message = (text, warning)
        self._timer.start(_MESSAGE_MS)
        self.refresh()

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            len(scene.columns),
            scene.view.slice,
            scene.view.boundaries,
            scene.view.hills,
            len(scene.data.classes),
            self.store.mode.editing,
            scene.selected is None,
            any(data.definition for data in scene.data.classes),
        )

    def refresh(self) -> None:
        style, (message, warning) = self.store.style, self._message
        show_text(
            self.hint,
            message or self._hint(),
            style.warning if warning else style.foreground if message else style.muted,
        )
        self.readout.setVisible(not message)

    def _clear(self) -> None:
        self._message = ("", False)
        self.refresh()

    def _hint(self) -> str:
        scene = self.store.scene
        if self.store.mode.editing and any(data.definition for data in scene.data.classes):
            return tr(
                "Drag a mean to move its class, or a square to stretch and turn Σ · click adds a sample"
            )
        if self.store.mode.editing:
            return tr("Click adds a sample · Shift-drag changes depth · right-click deletes or relabels")
        if len(scene.columns) == 1 and len(scene.data.classes) > 1:
            return tr("Click adds a point · drag a threshold to change the losses · the wheel zooms")
        if self.store.space.has_hills:
            return tr("Click adds a point on the floor · drag orbits · the wheel zooms")
        if len(scene.columns) < 3:
            return tr("Click adds a point · drag pans · the wheel zooms")
        if scene.view.slice != "off":
            return tr("Click adds a point on the slice · Shift-drag a point to move the slice · drag orbits")
        if len(scene.columns) > 3 and not scene.view.boundaries:
            return tr(
                "Click adds a point, with the hidden features predicted from the shown ones · drag orbits"
            )
        if scene.selected is None:
            return tr("Click adds a point at the box's middle depth · drag orbits · the wheel zooms")
        return tr(
            "Click adds a point as deep as the selected one · Shift-drag changes its depth · drag orbits"
        )
