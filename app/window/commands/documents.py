"""Opening and saving, and asking about unsaved work."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PyQt6.QtCore import QObject, QTimer

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.saving import LESSON_SUFFIX, SCENE_SUFFIX, is_saved_file
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import Lesson, LessonPosition
from mahalanobis_lab.core.scene.names import localised
from mahalanobis_lab.core.scene.scene import Scene

from ..dialogs.new_problem import NewProblemDialog
from ..state.document import Document, OpenDocuments, stamp_of
from ..state.player import Player
from ..state.preferences import note_recent
from ..state.recovery import SET_ASIDE_SUFFIX, SUFFIXES, Recovery, Unsaved
from ..state.store import Store
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask, ask_save_path, reporting_refusals

_WATCH_MS = 2000


class Documents(QObject):
    def __init__(self, store: Store, player: Player) -> None:
        super().__init__(store)
        self._store, self._player = store, player
        self.recovery = Recovery(self, self._unsaved)
        self.recovery.failed.connect(store.refused)
        store.changed.connect(self._follow)
        # Polled, since file watchers miss changes on network drives and lose a file that is replaced.
        self._damaged: list[Path] = []
        watch = QTimer(self)
        watch.timeout.connect(self._check_files)
        watch.start(_WATCH_MS)

    @property
    def path(self) -> Path | None:
        return self._store.documents.scene.path

    @property
    def scene_is_unsaved(self) -> bool:
        return self._store.documents.has_unsaved(self._store.scene, self._store.position)

    @property
    def lesson_is_unsaved(self) -> bool:
        position = self._store.position
        return position is not None and not self._store.documents.lesson.holds(position.lesson)

    @property
    def has_unsaved_work(self) -> bool:
        return bool(self._unsaved())

    def may_leave(self) -> bool:
        """Whether the present work may be replaced, asking if some of it is unsaved."""
        self._store.commit_typing()
        self._store.finish()
        set_aside = tr("Save the changes that were set aside when a page was turned?")
        return (
            _settled(self.lesson_is_unsaved, tr("Save the changes to the lesson?"), self.save_lesson)
            and _settled(self.scene_is_unsaved, tr("Save the changes to the scene?"), self.save)
            and _settled(bool(self._store.documents.unsaved_steps()), set_aside, self._save_set_aside)
        )

    def greet(self, path: Path | None) -> None:
        """After the window is up: offer back lost work, or else open the file that was asked for."""
        restored = self._offer_recovery()
        if path is not None and restored:
            self._store.remarked.emit(
                tr("The restored work is on show, so {name} was not opened.", name=path.name)
            )
        elif path is not None:
            self.open_paths([path])

    def new_problem(self) -> None:
        dialog = NewProblemDialog(self._store.mode.dark)
        if dialog.exec() and self.adopt(dialog.chosen):
            self._store.set_mode(editing=True)
        dialog.deleteLater()

    def open_example(self, name: str) -> None:
        with reporting_refusals():
            self.adopt(localised(example(name)))

    def open_paths(self, paths: Sequence[Path]) -> None:
        """A scene, a lesson or a table; or a folder or several files, as one class each."""
        with reporting_refusals():
            if len(paths) == 1 and is_saved_file(paths[0]):
                # Asked first, since the answer may be to save to this very file.
                if opened := self.may_leave():
                    self._take(*_read(paths[0]))
            else:
                from ..dialogs.import_data import import_files  # loads polars

                opened = self.adopt(import_files(paths))
            if opened and len(paths) == 1:
                note_recent(paths[0])

    def open_text(self, text: str) -> None:
        from ..dialogs.import_data import import_text

        with reporting_refusals():
            self.adopt(import_text(text), saved=False)

    def adopt(self, content: Scene | Lesson, saved: bool = True) -> bool:
        """Replace the present work, if the user agrees."""
        if not self.may_leave():
            return False
        self._take(content, Document(content if saved else None))
        return True

    def end_lesson(self) -> None:
        """Close the lesson, and keep its scene on show."""
        store, question = self._store, tr("Save the changes to the lesson?")
        if store.position and _settled(self.lesson_is_unsaved, question, self.save_lesson):
            in_lesson = not (self.lesson_is_unsaved or self.scene_is_unsaved or self.path)
            documents = replace(store.documents, scene=Document(store.scene)) if in_lesson else None
            store.turn_to(tr("End Lesson"), None, documents=documents)

    def save(self, choose: bool = False) -> bool:
        self._store.finish()
        return self._write(self._store.scene, self._store.documents.scene, choose)

    def save_lesson(self, choose: bool = False) -> bool:
        assert self._store.position is not None
        return self._write(self._store.position.lesson, self._store.documents.lesson, choose)

    def _save_set_aside(self) -> bool:
        """One scene as a scene, and several as a lesson."""
        steps = self._store.documents.unsaved_steps()
        return self._write(steps[0].scene if len(steps) == 1 else Lesson(tr("My lesson"), steps), Document())

    def _take(self, content: Scene | Lesson, document: Document) -> None:
        if isinstance(content, Lesson):
            position = LessonPosition(replace(content, opens_at=0), content.opens_at)
            documents = OpenDocuments(Document(position.step.scene), document)
            self._store.open(position.step.scene, position, documents, then=self._player.stepped.emit)
        else:
            self._store.open(content, None, OpenDocuments(document))

    def _write(self, content: Scene | Lesson, document: Document, choose: bool = False) -> bool:
        from mahalanobis_lab.core.saving.archive import save

        path = self._target(content, document, choose)
        if path is not None:
            with reporting_refusals():
                wait_for(tr("Saving {name}…", name=path.name), lambda progress: save(path, content, progress))
                document.kept, document.path, document.stamp = content, path, stamp_of(path)
                note_recent(path)
                self._store.changed.emit()
                return True
        return False

    def _target(self, content: Scene | Lesson, document: Document, choose: bool) -> Path | None:
        path = None if choose else document.path
        if path is not None and path.exists() and not document.is_intact:
            question = tr(
                "Another window or program has changed {name}. Replace its changes?", name=path.name
            )
            answer = ask(question, [tr("Save As…"), tr("Replace"), tr("Cancel")])
            if answer:
                return path if answer == 1 else None
        elif path is not None:
            return path
        stem = Path(self._store.scene.data.name).stem or "scene"
        if isinstance(content, Lesson):
            return ask_save_path(tr("Save Lesson"), stem, {LESSON_SUFFIX: tr("Lesson")})
        return ask_save_path(tr("Save Scene"), stem, {SCENE_SUFFIX: tr("Scene")})

    def _check_files(self) -> None:
        documents = (self._store.documents.scene, self._store.documents.lesson)
        damaged = [document.path for document in documents if document.path and not document.is_intact]
        known, self._damaged = self._damaged, damaged
        if damaged != known:
            self._store.changed.emit()
        for path in (path for path in damaged if path not in known):
            self._store.refused.emit(
                tr("{name} has been changed or removed, so what you see is not saved.", name=path.name)
            )

    def _offer_recovery(self) -> bool:
        for paths in self.recovery.abandoned():
            when = f"{datetime.fromtimestamp(paths[0].stat().st_mtime):%Y-%m-%d %H:%M}"
            question = tr(
                "Mahalanobis Lab did not close properly. Restore the unsaved work from {when}?", when=when
            )
            answer = ask(question, [tr("Restore"), tr("Discard"), tr("Ask Me Next Time")])
            with reporting_refusals():
                if answer == 0:
                    self._restore(paths)
                # The old copy goes only once this window has written its own.
                if answer == 1 or (answer == 0 and self.recovery.write_now()):
                    for path in paths:
                        path.unlink()
                if answer == 0:
                    return True
        return False

    def _restore(self, paths: list[Path]) -> None:
        """The lesson, and then each scene in turn, so that undo leads back through those set aside."""
        store, scenes = self._store, []
        for path in sorted(paths, key=lambda path: SUFFIXES.index(path.suffix)):
            content = _read(path)[0]
            if path.suffix == LESSON_SUFFIX:
                self._take(content, Document())
            else:
                scenes += [content] if isinstance(content, Scene) else [step.scene for step in content.steps]
        for scene in scenes:
            store.finish()
            documents = replace(store.documents.leaving(store.scene, store.position, scene), scene=Document())
            store.turn_to(tr("Restore"), store.position, scene, documents)
        store.finish()
        if store.documents.set_aside:
            store.remarked.emit(tr("Undo brings back the changes that were set aside."))

    def _unsaved(self) -> Unsaved:
        work: Unsaved = {SCENE_SUFFIX: self._store.scene} if self.scene_is_unsaved else {}
        if self._store.position is not None and self.lesson_is_unsaved:
            work[LESSON_SUFFIX] = replace(self._store.position.lesson, opens_at=self._store.position.index)
        if steps := self._store.documents.unsaved_steps():
            work[SET_ASIDE_SUFFIX] = Lesson("", steps)
        return work

    def _follow(self) -> None:
        if not self._store.mode.moving:
            self.recovery.schedule(self._store.scene.data.cells)


def _settled(unsaved: bool, question: str, save: Callable[[], bool]) -> bool:
    answer = ask(question, [tr("Save"), tr("Don't Save"), tr("Cancel")]) if unsaved else 1
    return save() if answer == 0 else answer == 1


def _read(path: Path) -> tuple[Scene | Lesson, Document]:
    from mahalanobis_lab.core.saving.archive import load

    stamp = stamp_of(path)  # first, so that a change during the reading is noticed
    content = wait_for(tr("Opening {name}…", name=path.name), lambda progress: load(path, progress))
    return content, Document(content, path, stamp)
