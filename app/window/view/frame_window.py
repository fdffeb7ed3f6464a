"""A window that readies each frame before it paints, since a frame of the 3-D view is costly."""

from PyQt6.QtCore import QCoreApplication, QEvent, QTimer
from PyQt6.QtWidgets import QMainWindow

from ..state.jobs import jobs_paused
from ..state.store import Store
from ..widgets.layouts import settle_layouts
from .scene_view import SceneView


class FrameWindow(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.view = store, SceneView(store)
        self._is_put_off, self._timer = False, QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._ask_again)

    def event(self, event: QEvent | None) -> bool:
        if event is None or event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with jobs_paused():
            settle_layouts()  # or each of their turns would cost a frame
            self._is_put_off = not self._is_put_off and not self.store.mode.moving
            if not self._is_put_off:
                return super().event(event)
            # Outside a gesture much may have changed, so input is heard once before the painting.
            self._timer.start(0)  # first, since Qt asks no more even if the next line fails
            self.view.update_layers()
            return True

    def _ask_again(self) -> None:
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.UpdateRequest))
