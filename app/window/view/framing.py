"""Zooming out for a typed point that lies off the screen, and back when it is gone."""

from PyQt6.QtCore import QObject, QTimer

from mahalanobis_lab.core.geometry.viewport import including
from mahalanobis_lab.core.scene.scene import Camera

from ..state.animator import Animator
from .scene_view import SceneView


class Framing(QObject):
    def __init__(self, view: SceneView, animator: Animator) -> None:
        super().__init__(view)
        self._view, self._animator = view, animator
        self._moved: tuple[Camera, Camera] | None = None  # from where, and to where
        view.store.changed.connect(self._follow)

    def include_last_point(self) -> None:
        frame = self._view.frame
        camera = including(frame.scene.camera, frame.viewport, frame.points[-1:])
        if camera != frame.scene.camera:
            self._moved = (self._moved[0] if self._moved else frame.scene.camera, camera)
            self._animator.camera_to(camera)

    def _follow(self) -> None:
        if self._moved is not None and not self._view.store.mode.moving:
            QTimer.singleShot(0, self._return)  # not in the middle of an undo

    def _return(self) -> None:
        if self._moved is None or self._view.store.mode.moving:
            return
        (before, after), frame = self._moved, self._view.frame
        if frame.scene.camera != after:  # the user has taken the camera over
            self._moved = None
        elif including(before, self._view.viewport_of(before), frame.points) == before:
            self._moved = None
            self._animator.camera_to(before)
