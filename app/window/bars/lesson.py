"""The caption of the lesson's step, with the buttons that turn the page. Presenting always has its controls."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMenu, QWidget

from mahalanobis_lab.core.base.language import reworded, tr

from ...common.style import shortened
from ..state.live_captions import LiveCaptions
from ..state.player import Player
from ..state.store import Store
from ..widgets.labels import label, scaled_font, show_prose, show_text
from ..widgets.layouts import button, column, row
from .bar import Bar

_CAPTION_LINES = 2


class LessonBar(Bar):
    def __init__(self, store: Store, player: Player, end: Callable[[], None], exhibits: QWidget) -> None:
        super().__init__(store)
        self._captions, self._exhibits = LiveCaptions(self, store, self.refresh), exhibits
        self.title, self.caption, self.changed = label(bold=True, soft=True), label(wrap=True), label()
        self.title.setMinimumWidth(1)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.restore = button(
            tr("Restore Step"), tr("Undo brings your changes back."), lambda: player.step(0)
        )
        self.back = button("◀", tr("Previous Step"), lambda: player.step(-1))
        self.forward = button("▶", tr("Next Step"), lambda: player.step(1))
        self.end, self.lessons = button(tr("End Lesson"), "", end), button(tr("Lessons"), "", lambda: None)
        buttons = (self.lessons, self.back, self.forward, self.end)
        for part in (self.restore, *buttons):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space turns the page, wherever the last click was
        for part in (self.back, self.forward):
            part.setFixedWidth(44)
        lines = column(row(self.title, None, self.changed, self.restore, exhibits, *buttons), self.caption)
        lines.setSpacing(0)
        self.hold(lines)

    def offer_lessons(self, menu: QMenu | None) -> None:
        self.lessons.setMenu(menu)

    def wanted(self) -> bool:
        return self.store.position is not None or self.store.mode.presenting

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return self.store.position, self.store.model, scene.points, self.store.mode.moving

    def refresh(self) -> None:
        store, position, mode = self.store, self.store.position, self.store.mode
        changed = position is not None and position.step.scene.content != store.scene.content
        warned = changed and position is not None and bool(position.step.caption)
        show_text(self.changed, tr("Changed: the caption may not hold.") * warned, store.style.warning)
        self.restore.setVisible(warned)
        for part in (self.title, self.caption, self.back, self.forward):
            part.setVisible(position is not None)
        self.lessons.setVisible(mode.presenting)
        self._exhibits.setVisible(mode.presenting)
        self.end.setVisible(not mode.presenting)
        if position is None:
            return
        count = len(position.lesson.steps)
        self.title.setText(f"{position.index + 1}/{count} · {shortened(reworded(position.lesson.title), 60)}")
        self.back.setEnabled(position.index > 0)
        self.forward.setEnabled(position.index < count - 1)
        self.caption.setFont(scaled_font(self, 1.15 * store.style.size))
        show_prose(self.caption, self._captions.filled(position.step), store.style.foreground, mode.moving)
        if not mode.moving:  # a caption that rewraps in a drag must not resize the view
            minimum = (_CAPTION_LINES + mode.presenting) * self.caption.fontMetrics().lineSpacing()
            self.caption.setMinimumHeight(minimum + 6)
