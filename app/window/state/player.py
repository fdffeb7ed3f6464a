"""Stepping through a lesson, and recording one."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import QObject, pyqtSignal

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.lesson import Lesson, LessonPosition, Panel, Step

from .animator import Animator
from .document import Document
from .store import Store


class Player(QObject):
    stepped = pyqtSignal()

    def __init__(self, store: Store, animator: Animator) -> None:
        super().__init__(store)
        self._store, self._animator = store, animator

    def step(self, by: int) -> None:
        position = self._store.position
        if position is not None and 0 <= position.index + by < len(position.lesson.steps):
            self.go_to(replace(position, index=position.index + by))

    def go_to(self, position: LessonPosition) -> None:
        """Show a step. The camera is animated, and so is the whitening if the data stays."""
        self._animator.complete()
        now, goal = self._store.scene, position.step.scene
        start, before = replace(goal, camera=now.camera), self._store.documents
        documents = before.leaving(now, self._store.position, goal)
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
                self._animator.whiten(whitened, now.view.whitening, goal.view.whitening, goal.camera)
            elif goal.camera != now.camera:
                self._animator.camera_to(goal.camera)

        self._store.attempt(
            lambda: self._store.turn_to(tr("Lesson Step"), position, start, documents, then=arrived)
        )

    def record(self, panel: Panel) -> None:
        """Add the present scene as a step, starting a lesson if none is open."""
        self._animator.complete()
        step, position = Step(self._store.scene, "", panel), self._store.position
        if position is None:
            documents = replace(self._store.documents, lesson=Document())
            self._store.turn_to(
                tr("Record Step"), LessonPosition(Lesson(tr("My lesson"), (step,))), documents=documents
            )
        else:
            self._store.attempt(lambda: self._store.turn_to(tr("Record Step"), position.recorded(step)))

    def change(self, change: Callable[[LessonPosition], LessonPosition], typing: bool = False) -> None:
        """Edit the open lesson as one undo step, leaving the scene alone."""
        position = self._store.position
        if position is not None:
            self._store.attempt(
                lambda: self._store.turn_to(tr("Edit Lesson"), change(position), typing=typing)
            )
