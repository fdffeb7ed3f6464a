"""One tab of the side panel: its pages, each built when it is first wanted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QScrollArea, QStackedLayout, QTabBar, QWidget

from mahalanobis_lab.core.scene.lesson import Tab

from .layouts import column, row


class Page(NamedTuple):
    name: Tab
    title: str  # shown where the tab has several
    make: Callable[[], QWidget]


class Pages(QWidget):
    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self.pages, self.bar, stack = pages, QTabBar(), QStackedLayout()
        self.areas = {page.name: QScrollArea() for page in pages}
        self.bar.setDrawBase(False)
        self.heading = QWidget()
        self.heading.setLayout(heading := row(self.bar))
        heading.setContentsMargins(8, 8, 8, 0)
        # First, since a stack without a parent shows its first page as a window.
        self.setLayout(layout := column(self.heading, stack))
        layout.setSpacing(0)
        self.heading.setVisible(len(pages) > 1)
        for page, area in zip(pages, self.areas.values(), strict=True):
            area.setWidgetResizable(True)
            area.setFrameShape(QFrame.Shape.NoFrame)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.bar.addTab(page.title)
            stack.addWidget(area)
        self.bar.currentChanged.connect(stack.setCurrentIndex)

    @property
    def current(self) -> Tab:
        return self.pages[self.bar.currentIndex()].name
