"""Stepping through a lesson, and recording one."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import QObject, pyqtSignal

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.lesson import Lesson, Place, Step, Tab

from .animator import Glide
from .document import Document
from .store import Store


class Player(QObject):
    stepped = pyqtSignal()

    def __init__(self, store: Store, glide: Glide) -> None:
        super().__init__(store)
        self._store, self._glide = store, glide

    def step(self, by: int) -> None:
        place = self._store.place
        if place is not None and 0 <= place.index + by < len(place.lesson.steps):
            self.go_to(replace(place, index=place.index + by))

    def go_to(self, place: Place) -> None:
        """Show a step. The camera glides there, and so does the whitening where the data stays."""
        self._glide.complete()
        now, goal = self._store.scene, place.step.scene
        start, before = replace(goal, camera=now.camera), self._store.documents
        documents = before.leaving(now, self._store.place, goal)
        whitened = goal.view.whitened_class or now.view.whitened_class
        morphs = now.data is goal.data and now.view.whitening != goal.view.whitening

        def arrived() -> None:
            self._store.set_mode(highlight=None)
            self.stepped.emit()
            if documents.set_aside != before.set_aside:
                self._store.remarked.emit(
                    tr("Your changes to the last step were set aside. Undo brings them back.")
                )
            if morphs:
                self._glide.whiten(whitened, now.view.whitening, goal.view.whitening, goal.camera)
            elif goal.camera != now.camera:
                self._glide.camera_to(goal.camera)

        self._store.attempt(
            lambda: self._store.turn_to(tr("Lesson Step"), place, start, documents, then=arrived)
        )

    def record(self, tab: Tab) -> None:
        """Add the present scene as a step, starting a lesson if none is open."""
        self._glide.complete()
        step, place = Step(self._store.scene, "", tab), self._store.place
        if place is None:
            documents = replace(self._store.documents, lesson=Document())
            self._store.turn_to(
                tr("Record Step"), Place(Lesson(tr("My lesson"), (step,))), documents=documents
            )
        else:
            self._store.attempt(lambda: self._store.turn_to(tr("Record Step"), place.recorded(step)))

    def change(self, change: Callable[[Place], Place], typing: bool = False) -> None:
        """Edit the open lesson as one undo step, leaving the scene alone."""
        place = self._store.place
        if place is not None:
            self._store.attempt(lambda: self._store.turn_to(tr("Edit Lesson"), change(place), typing=typing))
