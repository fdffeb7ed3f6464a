"""A list of names to tick."""

from collections.abc import Collection, Sequence

from PyQt6.QtCore import QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtWidgets import QListWidget, QListWidgetItem

from ...common.style import shortened


class CheckList(QListWidget):
    chosen = pyqtSignal(tuple)  # the indices of the ticked names

    def __init__(self, name: str, max_rows: int | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._max_rows = max_rows
        self._names: list[str] = []
        self.entries: list[QListWidgetItem] = []
        self.itemChanged.connect(lambda: self.chosen.emit(self.ticked()))

    def ticked(self) -> tuple[int, ...]:
        return tuple(
            index for index, item in enumerate(self.entries) if item.checkState() == Qt.CheckState.Checked
        )

    def offer(self, names: Sequence[str], ticked: Collection[int]) -> None:
        with QSignalBlocker(self):
            if list(names) != self._names:
                self.clear()
                self._names = list(names)
                self.entries = [QListWidgetItem(shortened(name, 60), self) for name in names]
            for index, item in enumerate(self.entries):
                item.setCheckState(Qt.CheckState.Checked if index in ticked else Qt.CheckState.Unchecked)
        if self._max_rows is not None:
            self.setFixedHeight(
                min(len(names), self._max_rows) * self.sizeHintForRow(0) + 2 * self.frameWidth() + 2
            )
