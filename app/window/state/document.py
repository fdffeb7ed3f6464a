"""What is known of a scene's or a lesson's file, and so which work is unsaved."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from mahalanobis_lab.core.scene.lesson import MAX_STEPS, Lesson, LessonPosition, Step
from mahalanobis_lab.core.scene.scene import Scene

Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    """It changes when the file is written or replaced. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@dataclass(eq=False)
class Document:
    """Saving changes a document. Undo only changes which documents are open."""

    kept: Scene | Lesson | None = None  # the content that can be had again, from its file or as a built-in
    path: Path | None = None
    stamp: Stamp | None = None  # of the file when it was read or written

    @property
    def is_intact(self) -> bool:
        return self.path is None or stamp_of(self.path) == self.stamp

    def holds(self, content: Scene | Lesson) -> bool:
        """How a scene is viewed counts as work only once the scene has a file."""
        kept = self.kept
        if isinstance(kept, Scene) and isinstance(content, Scene):
            same = kept.content == content.content and (self.path is None or kept.view == content.view)
        else:
            same = kept == content
        return same and self.is_intact


@dataclass(frozen=True)
class OpenDocuments:
    scene: Document
    lesson: Document = field(default_factory=Document)
    # The unsaved scenes that page turns have left behind, oldest first.
    set_aside: tuple[tuple[Step, Document], ...] = ()

    def has_unsaved(self, scene: Scene, position: LessonPosition | None) -> bool:
        """A scene without a file of its own is safe in the lesson's step."""
        in_lesson = (
            position is not None and self.scene.path is None and position.step.scene.content == scene.content
        )
        return not in_lesson and not self.scene.holds(scene)

    def unsaved_steps(self) -> tuple[Step, ...]:
        return tuple(step for step, document in self.set_aside if not document.holds(step.scene))

    def leaving(self, scene: Scene, position: LessonPosition | None, following: Scene) -> OpenDocuments:
        """After a page turn: `following` is another document, and `scene` is set aside if it is unsaved."""
        step = Step(scene) if position is None else replace(position.step, scene=scene)
        left = [(step, self.scene)] if self.has_unsaved(scene, position) else []
        return OpenDocuments(Document(following), self.lesson, (*self.set_aside, *left)[-MAX_STEPS:])
