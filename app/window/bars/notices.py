"""What the viewer must know: singular classes with their remedies, and how the picture is distorted."""

from functools import partial

from PyQt6.QtGui import QPalette
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.notices import view_notices
from mahalanobis_lab.core.scene.remedies import Remedy, remedies

from ..state.jobs import QUIET_SECONDS, Background
from ..state.store import Store
from ..widgets.labels import label, scaled_font, show_text, tip
from ..widgets.layouts import button, column, empty, row
from .bar import Bar


class SingularBar(Bar):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.text = label(wrap=True)
        self.buttons, self._row, self.background = QWidget(), row(), Background(self)
        self.buttons.setLayout(self._row)
        self.hold(column(self.text, row(self.buttons, None)))

    def wanted(self) -> bool:
        # Appearing in the middle of a drag would shift the view under the cursor.
        return not self.isHidden() if self.store.mode.moving else self.store.model.is_singular

    def inputs(self) -> tuple[object, ...]:
        return self.store.model.gaussians, self.store.mode.moving

    def refresh(self) -> None:
        scene = self.store.scene
        problems = self.store.model.problems()
        more = [tr("So do {count} more.", count=len(problems) - 1)] if len(problems) > 1 else []
        text = " ".join([*problems[:1], *more, tr("The Euclidean rule stands in.")]) if problems else " "
        show_text(self.text, text, self.store.style.warning)
        self.text.setToolTip(tip(" ".join(problems)))
        self.background.cancel()
        self.buttons.setEnabled(False)
        if not self.store.mode.moving:
            self.background.start(
                lambda progress: remedies(scene, self.store.model, progress), self._offer, QUIET_SECONDS
            )

    def _offer(self, found: list[Remedy]) -> None:
        empty(self._row)
        for remedy in found:
            self._row.addWidget(
                button(remedy.name, remedy.hint, partial(self.store.edit, remedy.name, remedy.change))
            )
        self.buttons.setEnabled(True)


class NoticeBar(Bar):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.text = label(wrap=True)
        self.switch = button(
            "", tr("Switch between one scale for all axes and a scale for each."), self._switch
        )
        self.hold(self.text, self.switch)
        self.row.setStretchFactor(self.text, 1)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)

    def wanted(self) -> bool:
        return (
            self.store.mode.quiz
            or self.store.space.uneven
            or bool(view_notices(self.store.scene, self.store.model, self.store.space))
        )

    def inputs(self) -> tuple[object, ...]:
        store = self.store
        return store.space, store.mode.quiz, view_notices(store.scene, store.model, store.space)

    def refresh(self) -> None:
        space = self.store.space
        notices = view_notices(self.store.scene, self.store.model, space).values()
        texts = [tr("Quiz: R reveals the answers")] * self.store.mode.quiz + [
            notice.short for notice in notices
        ]
        show_text(self.text, " · ".join(texts) or tr("Axes share one scale"), self.store.style.warning)
        self.text.setFont(scaled_font(self, self.store.style.size**0.6))
        self.text.setToolTip(tip(" ".join(notice.long for notice in notices)))
        self.switch.setVisible(space.uneven)
        self.switch.setText(tr("Equal axes") if space.stretched else tr("Stretch axes"))

    def _switch(self) -> None:
        self.store.edit_view(tr("Equal axes"), equal_axes=self.store.space.stretched)
