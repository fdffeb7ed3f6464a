"""The side panel: the test points above, and a tab for each question below."""

from collections.abc import Callable

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QFrame, QScrollArea, QSplitter, QTabBar, QTableView, QTabWidget, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.lesson import Tab

from ..state.store import Store
from ..widgets.class_hover import hover_classes_in
from ..widgets.labels import tip
from .classes import ClassesTab
from .distances import DistancesTab
from .equation import EquationBox
from .model import ModelTab
from .points import PointsPanel
from .why import WhyTab


class SidePanel(QSplitter):
    def __init__(self, store: Store) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._store = store
        self.points = PointsPanel(store)
        hover_classes_in(self.points.table, store)
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self._makers: dict[Tab, Callable[[Store], QWidget]] = {}
        self._areas: dict[Tab, QScrollArea] = {}
        self._add(
            "distances",
            tr("Distances"),
            tr("Every class's distance and score for the selected point."),
            DistancesTab,
        )
        self._add(
            "why",
            tr("Why"),
            tr("The score term by term, a worksheet, and the boundaries' equations."),
            WhyTab,
        )
        self._add(
            "classes",
            tr("Classes"),
            tr("Each class's μ, Σ, |Σ| and volume. Add or define classes."),
            ClassesTab,
        )
        self._add("model", tr("Model"), tr("Priors, covariance, scaling and features."), ModelTab)
        self._add(
            "errors", tr("Errors"), tr("How often each rule is wrong, and the bounds on it."), _errors_tab
        )
        self._add(
            "outliers",
            tr("Outliers"),
            tr("Which samples and points are too far from their class."),
            _outliers_tab,
        )
        self.tabs.currentChanged.connect(lambda: self.page(self.tab))
        self.page(self.tab)
        self.addWidget(self.points)
        self.addWidget(self.tabs)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([190, 470])
        self.setContentsMargins(2, 6, 6, 0)

    @property
    def tab(self) -> Tab:
        return list(self._areas)[self.tabs.currentIndex()]

    def show_tab(self, name: Tab, from_the_top: bool = False) -> None:
        self.tabs.setCurrentWidget(self._areas[name])
        if from_the_top:
            self._areas[name].ensureVisible(0, 0)
            for sections in self.page(name).findChildren(QTabBar):
                sections.setCurrentIndex(0)

    def show_equation(self, first: int, second: int) -> None:
        self.show_tab("why")
        box = self.page("why").findChild(EquationBox)
        assert box is not None
        box.choose(first, second)
        QTimer.singleShot(0, lambda: self._areas["why"].ensureWidgetVisible(box, 0, 0))  # once it is laid out

    def page(self, name: Tab) -> QWidget:
        """A tab's content, which is built when it is first wanted."""
        page = self._areas[name].widget()
        if page is None:
            page = self._makers[name](self._store)
            self._areas[name].setWidget(page)
            for table in page.findChildren(QTableView):
                hover_classes_in(table, self._store)
        return page

    def _add(self, name: Tab, title: str, hint: str, make: Callable[[Store], QWidget]) -> None:
        area = self._areas[name] = QScrollArea()
        area.setWidgetResizable(True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._makers[name] = make
        self.tabs.setTabToolTip(self.tabs.addTab(area, title), tip(hint))


def _errors_tab(store: Store) -> QWidget:
    from .errors import ErrorsTab  # loads the statistics and Matplotlib's canvas

    return ErrorsTab(store)


def _outliers_tab(store: Store) -> QWidget:
    from .outliers import OutliersTab

    return OutliersTab(store)
