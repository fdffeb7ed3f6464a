"""The one place that holds the current scene. Gestures change it; panels and layers follow it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QObject, QTimer, pyqtSignal
from PyQt6.QtGui import QUndoCommand, QUndoStack
from PyQt6.QtWidgets import QApplication, QLineEdit

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import language, source_text
from mahalanobis_lab.core.geometry.projection import basis_of
from mahalanobis_lab.core.geometry.space import Space, space_inputs
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.scene.fitting import fit_scene, is_slow_to_fit
from mahalanobis_lab.core.scene.lesson import LessonPosition
from mahalanobis_lab.core.scene.scene import Scene

from ...common.memo import Memo
from ...common.mode import Mode
from ...common.style import Style
from .document import Document, OpenDocuments
from .far_points import FarPoints
from .fitter import Fitter

Change = Callable[[Scene], Scene]
_State = tuple[Scene, LessonPosition | None, OpenDocuments]

# The name of gestures that are no undo step: camera moves, and the morph into a lesson's step.
UNRECORDED = "unrecorded"

_UNDO_STEPS = 200
_BURST_MS = 400
_STYLES = {
    (dark, large): Style(dark, 1.55 if large else 1.0) for dark in (False, True) for large in (False, True)
}


class Store(QObject):
    changed = pyqtSignal()
    refused = pyqtSignal(str)
    finishing = pyqtSignal()  # a gesture is about to end
    remarked = pyqtSignal(str)

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.model = scene, fit_scene(scene)
        self.fitter = Fitter(self)
        self.fitter.failed.connect(self._refuse)
        self.position: LessonPosition | None = None  # the open lesson
        self.documents = OpenDocuments(Document(scene))
        self.mode = Mode()
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_STEPS)
        self._space, self._predictions = Memo[Space](), Memo[Predictions]()
        self._far_points = FarPoints(self, self.set_mode)
        self._held_space: Space | None = None
        self._gesture: tuple[str, Scene] | None = None  # its name, and the scene that it began from
        self._burst = QTimer(self)
        self._burst.setSingleShot(True)
        self._burst.timeout.connect(self.finish)

    @property
    def state(self) -> _State:
        """All that undo restores."""
        return self.scene, self.position, self.documents

    @property
    def space(self) -> Space:
        return self._held_space or self._space.get(
            (*space_inputs(self.scene, self.model), language()), lambda: Space.of(self.scene, self.model)
        )

    @property
    def predictions(self) -> Predictions:
        return self._predictions_of(self.scene, self.model)

    @property
    def style(self) -> Style:
        return _STYLES[self.mode.dark, self.mode.presenting]

    @property
    def active_class(self) -> int:
        return min(self.mode.active_class, len(self.scene.data.classes) - 1)

    @property
    def gesture(self) -> str | None:
        return self._gesture and self._gesture[0]

    @property
    def gesture_start(self) -> Scene:
        return self._gesture[1] if self._gesture else self.scene

    def set_mode(self, **changes: Any) -> None:
        mode = replace(self.mode, **changes) if changes else self.mode
        far = self._far_points.of(self.predictions, mode)
        self.mode = mode if far == mode.far_points else replace(mode, far_points=far)
        self.changed.emit()

    def show(self, scene: Scene, then: Callable[[], object] = lambda: None, cancellable: bool = True) -> None:
        """Make a scene and its model current, with no undo step, and call `then`. A refusal changes nothing.

        A slow fit runs on another thread, and the present scene stays until it is done.
        """
        self.fitter.wait()
        previous = self.model

        def commit(model: Model) -> None:
            self._predictions_of(scene, model)
            self.scene, self.model = scene, model
            then()
            self.set_mode()

        def fit() -> Model:
            model = fit_scene(scene, previous)
            basis_of(scene, model)  # its slow parts are kept for the view
            return model

        if is_slow_to_fit(scene, previous) and not self.mode.moving:
            self.fitter.start(fit, commit, cancellable)
        else:
            commit(fit_scene(scene, previous))

    def open(
        self,
        scene: Scene,
        position: LessonPosition | None = None,
        documents: OpenDocuments | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Start afresh from a scene."""

        def opened() -> None:
            self.position, self.documents = position, documents or OpenDocuments(Document(scene))
            self.history.clear()
            self.set_mode(
                highlight=None,
                hovered_class=None,
                exhibit=None,
                exhibit_alone=False,
                active_class=0,
                editing=False,
            )
            then()

        self.finish()
        self.show(scene, opened)

    def apply(self, name: str, change: Change) -> None:
        """Make a change as one undo step. The caller explains a LabError."""
        self.finish()
        before = self.scene

        def applied() -> None:
            self._record(name, before)
            if self.mode.quiz and len(self.scene.points) > len(before.points):
                self.mode = replace(self.mode, concealed=True)

        self.show(change(before), applied)

    def turn_to(
        self,
        name: str,
        position: LessonPosition | None,
        scene: Scene | None = None,
        documents: OpenDocuments | None = None,
        typing: bool = False,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Move in, or change, the open lesson as one undo step."""
        self.finish()
        before = self.state

        def turned() -> None:
            self.position, self.documents = position, documents or self.documents
            self.history.push(_Step(self, name, before, merges=typing))
            self.set_mode(concealed=self.mode.concealed or (self.mode.quiz and scene is not None))
            then()

        self.show(scene or self.scene, turned)

    def edit(self, name: str, change: Change) -> None:
        self.attempt(lambda: self.apply(name, change))

    def edit_view(self, name: str, **changes: Any) -> None:
        self.edit(name, lambda scene: scene.with_view(**changes))

    def attempt(self, action: Callable[[], object]) -> None:
        """Run an action. A refusal is announced, and the controls show the scene's values again."""
        try:
            action()
        except (LabError, Cancelled, OSError) as error:
            self._refuse(str(error))

    def commit_typing(self) -> bool:
        """Apply what is being typed in a cell or a field, as leaving it would. False if it is refused."""
        refusals, editor = self.mode.refusals, QApplication.focusWidget()
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.clearFocus()
            if editor.isVisible():
                editor.setFocus()
        return self.mode.refusals == refusals

    def count_refusal(self) -> None:
        """Note that a change was refused, so that the controls show the scene's values again."""
        self.set_mode(refusals=self.mode.refusals + 1)

    def select(self, index: int | None) -> None:
        if index != self.scene.selected:
            self.show(replace(self.scene, selected=index))

    def step(self, name: str, change: Change, hold_space: bool = False) -> None:
        """One step of a gesture. All its steps, up to `finish`, are one undo step.

        `hold_space` keeps the axes still, for gestures that move the data under the cursor.
        """
        self._burst.stop()
        if self.gesture != name:
            self.finish()
            self._gesture, self._held_space = (name, self.scene), self.space if hold_space else None
            self.mode = replace(self.mode, moving=True)
        self.attempt(lambda: self.show(change(self.scene)))

    def nudge(self, name: str, change: Change, hold_space: bool = False) -> None:
        """A step of a gesture that has no end of its own, such as key presses; a pause ends it."""
        self.step(name, change, hold_space)
        self._burst.start(_BURST_MS)

    def finish(self) -> None:
        """End any gesture, and wait for any fit, so that the scene is the one that the user asked for."""
        self.fitter.wait()
        if self._gesture is not None:
            self.finishing.emit()
            (name, before), self._gesture, self._held_space = self._gesture, None, None
            self._burst.stop()
            self._record(name, before)
            self.set_mode(moving=False)

    def abort(self) -> None:
        if self._gesture is not None:
            self.show(self._gesture[1])
            self.finish()

    def undo(self) -> None:
        self.finish()
        self.history.undo()
        self.changed.emit()

    def redo(self) -> None:
        self.finish()
        self.history.redo()
        self.changed.emit()

    def restore(self, scene: Scene, position: LessonPosition | None, documents: OpenDocuments) -> None:
        """Go to a scene of the history. The camera stays, and a slow fit cannot be cancelled half-way."""

        def restored() -> None:
            self.position, self.documents = position, documents

        self.show(replace(scene, camera=self.scene.camera), restored, cancellable=False)

    def _record(self, name: str, before: Scene) -> None:
        if (
            name != UNRECORDED
            and replace(before, camera=self.scene.camera, selected=self.scene.selected) != self.scene
        ):
            self.history.push(_Step(self, name, (before, self.position, self.documents)))

    def _predictions_of(self, scene: Scene, model: Model) -> Predictions:
        return self._predictions.get((model, scene.points), lambda: Predictions.of(model, scene.coordinates))

    def _refuse(self, reason: str) -> None:
        self.count_refusal()
        if reason:
            self.refused.emit(reason)


class _Step(QUndoCommand):
    """From an earlier state of the store to its present one. Steps that `merge` undo together, like typing."""

    def __init__(self, store: Store, name: str, before: _State, merges: bool = False) -> None:
        super().__init__(source_text(name))  # the menu translates it, in whichever language is then in use
        self._store, self._before, self._merges = store, before, merges
        self.after = store.state

    def id(self) -> int:
        return 1 if self._merges else -1

    def mergeWith(self, other: QUndoCommand | None) -> bool:
        assert isinstance(other, _Step)
        self.after = other.after
        return True

    def undo(self) -> None:
        self._store.restore(*self._before)

    def redo(self) -> None:
        if any(now is not then for now, then in zip(self._store.state, self.after, strict=True)):
            self._store.restore(*self.after)
