"""The caption of the lesson's step, with the buttons that turn the page."""

from collections.abc import Callable

from PyQt6.QtCore import Qt

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.lessons.captions import Captions

from ...common.style import shortened
from ..state.player import Player
from ..state.store import Store
from ..widgets.labels import label, scaled_font, show_live_text
from ..widgets.layouts import button, column, row
from .bar import Bar

_CAPTION_LINES = 2


class LessonBar(Bar):
    def __init__(self, store: Store, player: Player, end: Callable[[], None]) -> None:
        super().__init__(store)
        self._captions = Captions()
        self.title, self.caption = label(bold=True, soft=True), label(wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.back = button("◀", tr("Previous Step"), lambda: player.step(-1))
        self.forward = button("▶", tr("Next Step"), lambda: player.step(1))
        self.end = button(tr("End Lesson"), "", end)
        for part in (self.back, self.forward, self.end):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space turns the page, wherever the last click was
        lines = column(row(self.title, None, self.back, self.forward, self.end), self.caption)
        lines.setSpacing(0)
        self.hold(lines)

    def wanted(self) -> bool:
        return self.store.position is not None

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return self.store.position, self.store.model, scene.points, self.store.mode.moving

    def refresh(self) -> None:
        position, mode = self.store.position, self.store.mode
        assert position is not None
        count = len(position.lesson.steps)
        self.title.setText(f"{shortened(position.lesson.title, 60)} · {position.index + 1}/{count}")
        self.back.setEnabled(position.index > 0)
        self.forward.setEnabled(position.index < count - 1)
        self.end.setVisible(not mode.presenting)
        font = scaled_font(self, 1.15 * self.store.style.size)
        self.caption.setFont(font)
        text = self._captions.filled(
            position.step, self.store.scene, self.store.model, mode.moving, mode.concealed
        )
        show_live_text(self.caption, text, mode.moving)
        if not mode.moving:  # a caption that rewraps in a drag must not resize the view
            minimum = (_CAPTION_LINES + mode.presenting) * self.caption.fontMetrics().lineSpacing()
            self.caption.setMinimumHeight(minimum + 6)
