"""Smooth moves of the camera and of the whitening."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import QEasingCurve, QObject, QVariantAnimation

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.viewport import between
from mahalanobis_lab.core.scene.scene import Camera, Scene

from .store import UNRECORDED, Store

_CAMERA_MS = 500
_WHITENING_MS = 1400


class Animator(QObject):
    """An animation is a gesture like any other, and any other change takes it straight to its end."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._run: tuple[str, Callable[[Scene, float], Scene]] | None = None
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._animation.valueChanged.connect(self._advance)
        self._animation.finished.connect(self.complete)
        store.finishing.connect(self._land)

    @property
    def running(self) -> bool:
        return self._run is not None

    def camera_to(self, camera: Camera) -> None:
        self.complete()
        start = self._store.scene.camera
        self._start(
            UNRECORDED,
            _CAMERA_MS,
            lambda scene, amount: replace(scene, camera=between(start, camera, amount)),
        )

    def toggle_whitening(self) -> None:
        self.complete()
        view, gaussians = self._store.scene.view, self._store.model.gaussians
        if view.whitened_class is not None:
            self.whiten(view.whitened_class, view.whitening, 0.0)
        else:
            healthy = (
                k for k in (self._store.active_class, *range(len(gaussians))) if not gaussians[k].singularity
            )
            self.whiten_class(next(healthy, 0))

    def whiten_class(self, index: int) -> None:
        model = self._store.model
        if model.gaussians[index].singularity:
            raise LabError(model.problem(index))
        self.whiten(model.names[index], 0.0, 1.0)

    def whiten(self, name: str | None, start: float, end: float, camera: Camera | None = None) -> None:
        """Morph from one whitening amount to another. At 0 no class is left chosen.

        With a camera it is the way into a lesson's step, which is already in the history.
        """
        self.complete()
        camera_start = self._store.scene.camera

        def change(scene: Scene, amount: float) -> Scene:
            reached = end if amount == 1 else start + (end - start) * amount
            scene = scene.with_view(whitened_class=None if reached == end == 0 else name, whitening=reached)
            return scene if camera is None else replace(scene, camera=between(camera_start, camera, amount))

        self._start(tr("Whiten") if camera is None else UNRECORDED, _WHITENING_MS, change)

    def complete(self) -> None:
        """Jump to the end of the animation."""
        if self._run is not None:
            self._store.finish()

    def _land(self) -> None:
        if self._run is not None:
            (_, change), self._run = self._run, None
            self._animation.stop()
            self._store.show(change(self._store.scene, 1.0))

    def _start(self, name: str, duration: int, change: Callable[[Scene, float], Scene]) -> None:
        self._store.finish()
        self._store.step(name, lambda scene: change(scene, 0.0))
        self._animation.setDuration(duration)
        self._animation.start()
        self._run = (name, change)

    def _advance(self, amount: float) -> None:
        if self._run is not None:
            name, change = self._run
            self._store.step(name, lambda scene: change(scene, amount))
