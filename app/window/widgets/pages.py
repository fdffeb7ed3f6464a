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


class PageArea(QScrollArea):
    """It can keep one part in view while text above it grows and shrinks, until the user scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self._kept: QWidget | None = None
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = self.verticalScrollBar()
        assert bar is not None
        bar.rangeChanged.connect(self._follow)
        bar.actionTriggered.connect(self._release)

    def scroll_to(self, part: QWidget | None) -> None:
        """With None, to the top."""
        self._kept = part
        self.ensureVisible(0, 0)
        self._follow()

    def _follow(self) -> None:
        if self._kept is not None:
            self.ensureWidgetVisible(self._kept, 0, 0)

    def _release(self) -> None:
        self._kept = None


class Pages(QWidget):
    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self.pages, self.bar, stack = pages, QTabBar(), QStackedLayout()
        self.areas = {page.name: PageArea() for page in pages}
        self.bar.setDrawBase(False)
        self.heading = QWidget()
        self.heading.setLayout(heading := row(self.bar))
        heading.setContentsMargins(8, 8, 8, 0)
        # First, since a stack without a parent shows its first page as a window.
        self.setLayout(layout := column(self.heading, stack))
        layout.setSpacing(0)
        self.heading.setVisible(len(pages) > 1)
        for page, area in zip(pages, self.areas.values(), strict=True):
            self.bar.addTab(page.title)
            stack.addWidget(area)
        self.bar.currentChanged.connect(stack.setCurrentIndex)

    @property
    def current(self) -> Tab:
        return self.pages[self.bar.currentIndex()].name
