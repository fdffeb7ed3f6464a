"""Recording, captioning, reordering and saving the open lesson. The main window stays live beside it."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QWidget

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import reworded, tr
from mahalanobis_lab.core.base.prose import Formula, split_formulas
from mahalanobis_lab.core.scene.lesson import LessonPosition, Panel, Step

from ...common.formulas import formula_picture
from ...common.style import shortened
from ..state.live_captions import LiveCaptions
from ..state.player import Player
from ..state.store import Store
from ..widgets.labels import label, show_text
from ..widgets.layouts import button, column, row
from ..widgets.store_widget import StoreWidget


class LessonEditor(StoreWidget):
    def __init__(
        self,
        parent: QWidget,
        store: Store,
        player: Player,
        save: Callable[[], object],
        panel: Callable[[], Panel],
        exhibits: QWidget,
    ) -> None:
        super().__init__(store)
        self.setParent(parent, Qt.WindowType.Dialog)
        self.setWindowTitle(tr("Edit Lesson"))
        self._player, self._panel = player, panel
        self._captions = LiveCaptions(self, store, self.refresh)
        self.problems = label(wrap=True)
        self.title, self.steps, self.caption = QLineEdit(), QListWidget(), QPlainTextEdit()
        self.title.textEdited.connect(
            lambda text: player.change(
                lambda p: replace(p, lesson=replace(p.lesson, title=text)), typing=True
            )
        )
        self.steps.currentRowChanged.connect(self._go_to)
        self.caption.setPlaceholderText(
            tr("Type this step's caption. It can hold a $formula$, and facts such as {{D P1 2}}.")
        )
        self.caption.setTabChangesFocus(True)
        self.caption.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.caption.textChanged.connect(
            lambda: player.change(
                lambda p: p.replaced(replace(p.step, caption=self.caption.toPlainText())), typing=True
            )
        )
        self.record = button(tr("Record"), tr("Add the present scene as a new step."), self._record)
        self.retake = button(
            tr("Update"),
            tr("Replace this step's scene with the present one."),
            lambda: player.change(lambda p: p.replaced(Step(store.scene, p.step.caption, panel()))),
        )
        self.up = button(tr("Earlier"), "", lambda: player.change(lambda p: p.moved(-1)))
        self.down = button(tr("Later"), "", lambda: player.change(lambda p: p.moved(1)))
        self.remove = button(tr("Remove"), "", self._remove)
        self.save = button(tr("Save"), "", save)
        presented = row(label(tr("Presented with")), exhibits, None)
        edits = row(self.record, self.retake, self.up, self.down, self.remove)
        ending = row(None, self.save, button(tr("Close"), "", self.close))
        self.setLayout(
            column(
                row(label(tr("Title")), self.title),
                self.steps,
                edits,
                self.caption,
                self.problems,
                presented,
                ending,
                margin=10,
            )
        )

    def bring_up(self) -> None:
        """Over the side panel, where it leaves the view free, and ready for a caption."""
        if self.isHidden() and (window := self.parentWidget()) is not None:
            self.adjustSize()
            self.move(window.geometry().right() - self.width() - 12, window.geometry().top() + 150)
        self.show()
        self.raise_()
        self.activateWindow()
        self.caption.setFocus()

    def _record(self) -> None:
        self._player.record(self._panel())
        self.caption.setFocus()

    def wanted(self) -> bool | None:
        return False if self.store.position is None else None

    def inputs(self) -> tuple[object, ...]:
        return self.store.position, self.store.mode.moving or (self.store.model, self.store.scene.points)

    def refresh(self) -> None:
        position = self.store.position
        if position is None:  # the lesson ended while a fact was being worked out
            return
        with QSignalBlocker(self.steps), QSignalBlocker(self.caption):
            steps = enumerate(position.lesson.steps, 1)
            lines = [
                f"{number}. {shortened(reworded(step.caption) or step.scene.data.name, 56)}"
                for number, step in steps
            ]
            if lines != [item.text() for item in self.steps.findItems("", Qt.MatchFlag.MatchContains)]:
                self.steps.clear()
                self.steps.addItems(lines)
            self.steps.setCurrentRow(position.index)
            if self.caption.toPlainText() != (caption := reworded(position.step.caption)):
                self.caption.setPlainText(caption)
        if self.title.text() != (title := reworded(position.lesson.title)):
            self.title.setText(title)
        bad = self._captions.bad_facts(position.step)
        problems = [tr("{fact} is no fact of this scene.", fact=fact) for fact in bad]
        for formula in (part for part in split_formulas(caption) if isinstance(part, Formula)):
            try:
                formula_picture(formula.tex, 12, self.store.style.foreground)
            except LabError as error:
                problems.append(str(error))
        show_text(self.problems, " ".join(problems[:3]), self.store.style.warning)

    def _go_to(self, index: int) -> None:
        if self.store.position is not None and index >= 0:
            self._player.go_to(replace(self.store.position, index=index))

    def _remove(self) -> None:
        position: LessonPosition | None = self.store.position
        if position is not None:
            self.store.attempt(lambda: self._player.go_to(position.without_step()))
