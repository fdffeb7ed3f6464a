"""Ordinary controls that report only what the user does, never what the program sets."""

from collections.abc import Callable, Sequence
from typing import Any

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtGui import QIcon, QWheelEvent
from PyQt6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSlider,
    QWidget,
)

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import Style, shortened
from ...rendering.icons import class_icon
from ..state.store import Store
from .labels import tip
from .layouts import row

_SLIDER_STEPS = 1000


class Choice(QComboBox):
    def __init__(self, name: str, hint: str, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self._options: list[tuple[Any, ...]] = []
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda index: chosen(self._options[index][0]))

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self._options else None

    def offer(self, options: Sequence[tuple[Any, ...]], current: object) -> None:
        """Each option is (value, text), and then perhaps a tooltip or an icon."""
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            for index, (_, text, *extras) in enumerate(options):
                self.addItem(shortened(text, 40))
                for extra in extras:
                    if isinstance(extra, QIcon):
                        self.setItemIcon(index, extra)
                    else:
                        self.setItemData(index, tip(extra), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(
            next((index for index, option in enumerate(self._options) if option[0] == current), 0)
        )

    def offer_classes(self, scene: Scene, style: Style, current: int) -> None:
        classes = enumerate(scene.data.classes)
        self.offer([(k, shortened(data.name, 18), class_icon(data, style)) for k, data in classes], current)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event is not None:
            event.ignore()  # scrolling past a setting must not change it


class PairChoice(QWidget):
    """Two different classes."""

    def __init__(self, chosen: Callable[[], object]) -> None:
        super().__init__()
        self.first, self.second = (Choice(tr("Class"), "", lambda _: chosen()) for _ in range(2))
        self._chosen = chosen
        self.setLayout(row(self.first, self.second))

    def choose(self, scene: Scene, style: Style, first: int, second: int) -> None:
        self.first.offer_classes(scene, style, first)
        self.second.offer_classes(scene, style, second)
        self._chosen()

    @property
    def pair(self) -> tuple[int, int]:
        return self.first.currentIndex(), self.second.currentIndex()

    def offer(self, scene: Scene, style: Style) -> None:
        count, second = len(scene.data.classes), self.second.currentIndex()
        self.first.offer_classes(scene, style, self.first.currentIndex())
        valid = 0 <= second < count and second != self.first.value
        self.second.offer_classes(scene, style, second if valid else (self.first.value + 1) % count)


class NumberField(QLineEdit):
    """Hands over what has been typed once, when it is entered or left."""

    def __init__(self, name: str, typed: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.0001234") + 8)
        self._typed = typed
        self.editingFinished.connect(self._finish)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._typed(self.text())


class GestureSlider(QSlider):
    """A slider from 0 to 1 whose drag, or run of key presses, is one undo step."""

    def __init__(self, store: Store, name: str, change: Callable[[Scene, float], Scene]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, _SLIDER_STEPS)
        self.setSingleStep(_SLIDER_STEPS // 100)
        self.setPageStep(_SLIDER_STEPS // 10)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

        def moved(position: int) -> None:
            step = store.step if self.isSliderDown() else store.nudge
            step(name, lambda scene: change(scene, position / _SLIDER_STEPS))

        self.valueChanged.connect(moved)
        self.sliderReleased.connect(store.finish)

    def show_fraction(self, fraction: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(min(max(fraction, 0), 1) * _SLIDER_STEPS))

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event is not None:
            event.ignore()
