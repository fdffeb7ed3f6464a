"""Opening and saving, and knowing what is unsaved."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PyQt6.QtCore import QObject

from mahalanobis_lab.core.examples import example
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.lesson import Lesson, Place, Tab
from mahalanobis_lab.core.progress import Progress
from mahalanobis_lab.core.saving import LESSON_SUFFIX, SCENE_SUFFIX, is_saved_file
from mahalanobis_lab.core.scene import Scene

from .dialogs.asking import ask, ask_save_path, reporting_refusals
from .jobs import wait_for
from .player import Player
from .preferences import note_recent
from .recovery import Recovery, Unsaved
from .store import Store


class Documents(QObject):
    def __init__(self, store: Store, player: Player) -> None:
        super().__init__(store)
        self._store, self._player = store, player
        self.path: Path | None = None
        self.lesson_path: Path | None = None
        self._saved: Scene | None = store.scene  # None for work that exists nowhere else
        self._saved_lesson: Lesson | None = None
        self.recovery = Recovery(self, self._unsaved)
        self.recovery.background.refused.connect(store.refused)
        store.changed.connect(self._follow)

    @property
    def scene_is_unsaved(self) -> bool:
        """How a scene is viewed counts as work only once the scene has a file."""
        scene, place = self._store.scene, self._store.place
        kept = [self._saved, place.step.scene if place and self.path is None else None]
        return not any(
            other and _content(other, bool(self.path)) == _content(scene, bool(self.path)) for other in kept
        )

    @property
    def lesson_is_unsaved(self) -> bool:
        return self._store.place is not None and self._store.place.lesson != self._saved_lesson

    def may_leave(self) -> bool:
        """Whether the present work may be replaced, asking if some of it is unsaved."""
        self._store.finish()
        return self._settled(
            self.lesson_is_unsaved, tr("Save the changes to the lesson?"), self.save_lesson
        ) and self._settled(self.scene_is_unsaved, tr("Save the changes to the scene?"), self.save)

    def greet(self, path: Path | None) -> None:
        """After the window is up: offer back lost work, or else open the file that was asked for."""
        restored = self._offer_recovery()
        if path is not None and restored:
            self._store.remarked.emit(
                tr("The restored work is on show, so {name} was not opened.", name=path.name)
            )
        elif path is not None:
            self.open_path(path)

    def open_example(self, name: str) -> None:
        with reporting_refusals():
            self.adopt(wait_for(tr("Opening {name}…", name=name), lambda _: example(name)))

    def open_path(self, path: Path) -> None:
        with reporting_refusals():
            if is_saved_file(path):
                # Asked first, since the answer may be to save to this very file.
                if opened := self.may_leave():
                    self._take(_read(path), path, saved=True)
            else:
                from .dialogs.import_data import import_file  # loads polars

                opened = self.adopt(import_file(path))
            if opened:
                note_recent(path)

    def open_text(self, text: str) -> None:
        from .dialogs.import_data import import_text

        with reporting_refusals():
            self.adopt(import_text(text), saved=False)

    def adopt(self, content: Scene | Lesson, path: Path | None = None, saved: bool = True) -> bool:
        """Replace the present work, if the user agrees."""
        if not self.may_leave():
            return False
        self._take(content, path, saved)
        return True

    def end_lesson(self) -> None:
        """Close the lesson, and keep its scene on show."""
        place = self._store.place
        if place and self._settled(
            self.lesson_is_unsaved, tr("Save the changes to the lesson?"), self.save_lesson
        ):
            if not (self.lesson_is_unsaved or self.scene_is_unsaved or self.path):
                self._saved = self._store.scene
            self._store.turn_to(tr("End Lesson"), None)

    def record_step(self, tab: Tab) -> None:
        if self._store.place is None:  # a new lesson must not be saved over the last one's file
            self.lesson_path = None
        self._player.record(tab)

    def save(self, choose: bool = False) -> bool:
        self._store.finish()
        scene = self._store.scene
        path = self._write(
            scene, None if choose else self.path, tr("Save Scene"), {SCENE_SUFFIX: tr("Scene")}
        )
        if path is not None:
            self.path, self._saved = path, scene
            self._store.changed.emit()
        return path is not None

    def save_lesson(self, choose: bool = False) -> bool:
        assert self._store.place is not None
        lesson = self._store.place.lesson
        path = self._write(
            lesson, None if choose else self.lesson_path, tr("Save Lesson"), {LESSON_SUFFIX: tr("Lesson")}
        )
        if path is not None:
            self.lesson_path, self._saved_lesson = path, lesson
            self._store.changed.emit()
        return path is not None

    def _take(self, content: Scene | Lesson, path: Path | None, saved: bool) -> None:
        if isinstance(content, Lesson):
            place = Place(replace(content, opens_at=0), content.opens_at)
            self._store.open(place.step.scene, place)
            self.path, self._saved = None, self._store.scene
            self.lesson_path, self._saved_lesson = path, content if saved else None
            self._player.stepped.emit()
        else:
            self._store.open(content)
            self.path, self._saved = path, content if saved else None
            self.lesson_path = self._saved_lesson = None
        self._store.changed.emit()

    def _write(
        self, content: Scene | Lesson, path: Path | None, title: str, kind: dict[str, str]
    ) -> Path | None:
        from mahalanobis_lab.core.saving.archive import save

        chosen = path or ask_save_path(title, Path(self._store.scene.data.name).stem or "scene", kind)
        if chosen is not None:
            with reporting_refusals():
                wait_for(
                    tr("Saving {name}…", name=chosen.name), lambda progress: save(chosen, content, progress)
                )
                note_recent(chosen)
                return chosen
        return None

    def _settled(self, unsaved: bool, question: str, save: Callable[[], bool]) -> bool:
        answer = ask(question, [tr("Save"), tr("Don't Save"), tr("Cancel")]) if unsaved else 1
        return save() if answer == 0 else answer == 1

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
                if answer == 1 or (answer == 0 and self.recovery.holds_work()):
                    for path in paths:
                        path.unlink()
                if answer == 0:
                    return True
        return False

    def _restore(self, paths: list[Path]) -> None:
        for path in sorted(paths, key=lambda path: path.suffix != LESSON_SUFFIX):
            content = _read(path)
            if isinstance(content, Scene) and self._store.place is not None:
                self._store.show(content)
            else:
                self._take(content, None, saved=False)
        self.recovery.write_now()

    def _unsaved(self) -> Unsaved:
        work: Unsaved = {SCENE_SUFFIX: self._store.scene} if self.scene_is_unsaved else {}
        if self._store.place is not None and self.lesson_is_unsaved:
            work[LESSON_SUFFIX] = replace(self._store.place.lesson, opens_at=self._store.place.index)
        return work

    def _follow(self) -> None:
        if not self._store.mode.moving:
            self.recovery.schedule(self._store.scene.data.cells)


def _content(scene: Scene, with_view: bool) -> tuple[object, ...]:
    return *scene.content, with_view and scene.view


def _read(path: Path) -> Scene | Lesson:
    from mahalanobis_lab.core.saving.archive import load

    def read(progress: Progress) -> Scene | Lesson:
        return load(path, progress)

    return wait_for(tr("Opening {name}…", name=path.name), read)
