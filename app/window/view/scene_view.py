"""The plotter in the window. It draws only when the store changes, and leaves all input to Qt."""

from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QInputEvent
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.geometry.viewport import Viewport
from mahalanobis_lab.core.scene.scene import Camera, Scene

from ...drawing.frame import Frame
from ...rendering.frame_builder import FrameBuilder
from ...rendering.scene_renderer import SceneRenderer
from ..state.store import Store
from ..widgets.layouts import column
from .deferring import deferring
from .plotter import Plotter


class SceneView(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.plotter: Any = Plotter(self)
        self.plotter.setAcceptDrops(False)  # it would take a dropped table for a mesh
        # Input goes past the plotter to this widget, or VTK would act on it too: `w` is its wireframe key.
        self.plotter.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotter.installEventFilter(self)
        self.frames, self.scene_renderer = FrameBuilder(), SceneRenderer(self.plotter)
        for memo in self.scene_renderer.regions_memos:
            memo.defer = deferring(self.plotter)
        self.setLayout(column(self.plotter))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 220)
        self._drawn: tuple[object, ...] = ()
        store.changed.connect(self._follow)

    @property
    def frame(self) -> Frame:
        return self._frame_of(self.store.scene)

    def viewport_of(self, camera: Camera) -> Viewport:
        return self._frame_of(replace(self.store.scene, camera=camera)).viewport

    def _frame_of(self, scene: Scene) -> Frame:
        store = self.store
        style = replace(store.style, pixel_ratio=self.devicePixelRatioF())
        return self.frames.frame(
            scene, store.model, store.space, style, store.mode, (self.width(), self.height())
        )

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QInputEvent):
            event.ignore()  # on to this widget
            return True
        # The layers are brought up to date just before a frame, so a burst of changes is worked out once.
        if event and event.type() == QEvent.Type.Paint and not self.plotter.is_resizing:
            self.update_layers()
        return False

    def update_layers(self) -> None:
        if self.isVisible():
            self.scene_renderer.show(self.frame)

    def release(self) -> None:
        """Free the plotter while its context still exists."""
        if self.plotter.render_window is not None:
            self.store.changed.disconnect(self._follow)
            self.hide()
            self.plotter.removeEventFilter(self)
            self.plotter.close()

    def _follow(self) -> None:
        self.setVisible(not self.store.scene.shows_maps_alone)
        shown = (self.store.scene, self.store.mode.as_drawn())
        if shown != self._drawn:
            self._drawn = shown
            self.plotter.update()
