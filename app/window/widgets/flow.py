"""A layout that wraps its widgets like words."""

from PyQt6.QtCore import QPoint, QRect, QSize
from PyQt6.QtWidgets import QLayout, QLayoutItem


class FlowLayout(QLayout):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem | None) -> None:
        if item is not None:
            self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        indices = self._places(QRect(0, 0, width, 0))
        return max((index.bottom() for index in indices), default=0) + 1 + self.contentsMargins().bottom()

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(10**6))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, index in zip(self._items, self._places(area), strict=True):
            item.setGeometry(index)

    def _places(self, area: QRect) -> list[QRect]:
        inside = area.marginsRemoved(self.contentsMargins())
        indices: list[QRect] = []
        corner = inside.topLeft()
        for item in self._items:
            if indices and corner.x() + item.sizeHint().width() > inside.right():
                corner = QPoint(inside.left(), indices[-1].bottom() + 1)
            indices.append(QRect(corner, item.sizeHint()))
            corner = QPoint(indices[-1].right() + 1, corner.y())
        return indices
