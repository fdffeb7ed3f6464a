"""The side panel: the test points above, and a tab for each question below."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Protocol, runtime_checkable

from PyQt6.QtCore import QSettings, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QWIDGETSIZE_MAX, QSplitter, QTableView, QTabWidget, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.drawn import MAX_DRAWN
from mahalanobis_lab.core.scene.lesson import ABOUT_A_POINT, CHARTS, EXHIBITS, Exhibit, Panel, Tab

from ...common.memo import Memo
from ...common.mode import Highlight
from ..state.preferences import remember
from ..state.store import Store
from ..widgets.class_hover import hover_classes_in
from ..widgets.labels import scaled_font, tip
from ..widgets.pages import Page, Pages
from ..widgets.part import Chart, Part
from ..widgets.table_view import TableView
from .classes import ClassesTab
from .distances import DistancesTab
from .model import ModelTab
from .points import PointsPanel
from .why import WhyTab

_WITH_SELECTION = ("classes", "rows", "errors", "outliers")
_SHORT_ROWS, _POINTS_HEIGHT = 7, 190
_WITH_DECISIONS = ("distances", "priors", "losses")


@runtime_checkable
class _Recording(Protocol):
    """A tab with choices of its own."""

    def record(self, panel: Panel) -> Panel: ...
    def restore(self, panel: Panel) -> None: ...


class SidePanel(QSplitter):
    def __init__(self, store: Store) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._store = store
        self.points = PointsPanel(store)
        hover_classes_in(self.points.table, store)
        self._was_presenting, self._folded = False, Memo[None]()
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self._groups: dict[Tab, Pages] = {}
        for title, hint, pages in _tabs(store):
            group = Pages(pages)
            self._groups |= dict.fromkeys(group.areas, group)
            self.tabs.setTabToolTip(self.tabs.addTab(group, title), tip(hint))
            group.bar.currentChanged.connect(self._turned)
        self.tabs.currentChanged.connect(self._turned)
        # The height of the test points at the desk, when there are any.
        self._table_room: int = QSettings().value("points", _POINTS_HEIGHT, type=int)
        self.splitterMoved.connect(self._keep_room)
        store.changed.connect(self._fold_points)
        self.page(self.tab)
        self.addWidget(self.points)
        self.addWidget(self.tabs)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([self._table_room, 470])
        self.setContentsMargins(2, 6, 6, 0)

    @property
    def tab(self) -> Tab:
        group = self.tabs.currentWidget()
        assert isinstance(group, Pages)
        return group.current

    @property
    def exhibit(self) -> Exhibit:
        """What presenting shows. One that is about the selected point gives way while there is none."""
        chosen, scene = self._store.mode.exhibit, self._store.scene
        exhibit = chosen if chosen == "none" or chosen in EXHIBITS[self.tab] else EXHIBITS[self.tab][0]
        assert exhibit is not None
        return "none" if exhibit in ABOUT_A_POINT and scene.selected is None else exhibit

    @property
    def fills_window(self) -> bool:
        return self._store.mode.presenting and self._store.mode.exhibit_alone and self.exhibit != "none"

    def panel(self) -> Panel:
        """All that a lesson's step records of it."""
        mode, page = self._store.mode, self.page(self.tab)
        rows = mode.highlight.rows_in(self._store.model) if mode.highlight else {}
        rings = tuple((k, row) for k, chosen in rows.items() for row in chosen[:MAX_DRAWN].tolist())
        panel = Panel(self.tab, self.exhibit, mode.exhibit_alone, rings=rings)
        return page.record(panel) if isinstance(page, _Recording) else panel

    def show_panel(self, panel: Panel) -> None:
        self.show_tab(panel.tab)
        self._store.set_mode(exhibit=panel.exhibit, exhibit_alone=panel.alone)
        if isinstance(page := self.page(panel.tab), _Recording):
            page.restore(panel)
        if panel.rings:
            self._store.set_mode(highlight=Highlight.of(self._store.model, panel.rings))
        parts = [part for part in page.findChildren(Part) if part.exhibits == (panel.exhibit,)]
        is_lower = parts and panel.exhibit != EXHIBITS[panel.tab][0]
        self._groups[panel.tab].areas[panel.tab].scroll_to(parts[-1] if is_lower else None)

    def show_tab(self, name: Tab) -> None:
        group = self._groups[name]
        group.bar.setCurrentIndex(list(group.areas).index(name))
        self.tabs.setCurrentWidget(group)

    def _fold_points(self) -> None:
        self._folded.get((self._rows_wanted(),), self._fold)

    def _rows_wanted(self) -> int | None:
        """An empty table gives its room to the tabs. In a lesson, whose caption takes room, so do spare rows."""
        count = len(self._store.scene.points)
        return count if not count or self._store.position else None

    def _fold(self) -> None:
        self.points.table.setHidden(self._rows_wanted() == 0)
        self.points.layout().activate()  # type: ignore[union-attr]
        if not self._was_presenting:
            self._share_desk()

    def _share_desk(self) -> None:
        rows, room = self._rows_wanted(), self._table_room
        if rows is not None:
            room = min(room, self.points.desk_height(rows)) if rows else 1
        self.setSizes([room, self.height() - room])

    def _keep_room(self, room: int) -> None:
        if not (self._store.mode.presenting or self.points.table.isHidden()):
            self._table_room = room
            remember("points", room)

    def _turned(self) -> None:
        """A selection of samples lasts while the pages that show it are visited."""
        mode = self._store.mode
        kept = mode.highlight if mode.editing or self.tab in _WITH_SELECTION else None
        self._store.set_mode(highlight=kept, picking=self.tab in ("rows", "outliers"))
        self.arrange()

    def show_equation(self, first: int, second: int) -> None:
        self.show_panel(Panel("why", "equation", classes=(first, second)))

    def arrange(self) -> None:
        """For the desk, or with the exhibit alone and large."""
        presenting, exhibit, points = self._store.mode.presenting, self.exhibit, self.points
        size = 1.0 if not presenting else 2.0 if self.fills_window else 1.7 if self._is_short() else 1.3
        screen = self.window() or self
        room = min(max(min(screen.width() / 1024, screen.height() / 640), 1), 2) if presenting else 1
        points.table.setFont(scaled_font(self, room * (size if self.fills_window else min(size, 1.3))))
        points.table.refresh()
        self.setVisible(not presenting or exhibit != "none")
        points.setVisible(not presenting or (exhibit in _WITH_DECISIONS and bool(self._store.scene.points)))
        points.prior.setMaximumHeight(0 if exhibit in ("priors", "losses") else QWIDGETSIZE_MAX)
        self.tabs.setFont(scaled_font(self, room * size))
        if (bar := self.tabs.tabBar()) is not None:
            bar.setVisible(not presenting)
        page, group = self.page(self.tab), self._groups[self.tab]
        group.heading.setVisible(not presenting and len(group.pages) > 1)
        for part in page.findChildren(Part):
            part.setVisible(not presenting or exhibit in part.exhibits)
        for table in page.findChildren(TableView):
            table.present(presenting)
        for plot in page.findChildren(Chart):
            share = 0.85 if exhibit in ("experiment", "quantiles") else 0.68
            plot.setFixedHeight(round(share * self.height()) if presenting else plot.desk_height)
        if presenting:
            height = min(points.presenting_height(), self.height() // 2)
            self.setSizes([height, self.height() - height])
        elif self._was_presenting:
            self._share_desk()
        self._was_presenting = presenting

    def height_for(self, width: int) -> int:
        """What the page needs, with a line to spare for numbers that grow longer."""
        page = self.page(self.tab)
        return page.heightForWidth(width - 30) + page.fontMetrics().height()

    def _is_short(self) -> bool:
        """Whether the exhibit has so few rows that larger type fits."""
        scene, exhibit = self._store.scene, self.exhibit
        rows = {
            "distances": len(scene.points) + len(scene.data.classes),
            "worksheet": len(scene.columns) + 3,
            "parameters": 2 * len(scene.columns),
            "losses": len(scene.points) + len(scene.data.classes) + 2,
            "errors": len(scene.data.classes) + 4 + 5 * scene.settings.has_losses,
            "equation": 0,
        }.get(exhibit, len(scene.data.classes) + 4)
        return rows <= _SHORT_ROWS and exhibit not in (
            *CHARTS,
            "rows",
            "features",
            "assumptions",
            "test",
            "priors",
            "outliers",
            "scores",
        )

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._store.mode.presenting:
            self.arrange()

    def page(self, name: Tab) -> QWidget:
        """A tab's content, which is built when it is first wanted."""
        group = self._groups[name]
        page = group.areas[name].widget()
        if page is None:
            page = next(entry.make for entry in group.pages if entry.name == name)()
            group.areas[name].setWidget(page)
            for table in page.findChildren(QTableView):
                hover_classes_in(table, self._store)
        return page


def _tabs(store: Store) -> list[tuple[str, str, list[Page]]]:
    """Each tab's title, tooltip and pages."""

    def later(module: str, name: str) -> Callable[[], QWidget]:
        """These load the statistics, polars or Matplotlib's canvas."""
        return lambda: getattr(import_module(f".{module}", __package__), name)(store)

    return [
        (
            tr("Distances"),
            tr("Every class's distance and score for the selected point."),
            [Page("distances", "", partial(DistancesTab, store))],
        ),
        (
            tr("Why"),
            tr("The score term by term, a worksheet, and the boundaries' equations."),
            [Page("why", "", partial(WhyTab, store))],
        ),
        (
            tr("Data"),
            tr("Each class's μ and Σ, and every row with its decision."),
            [
                Page("classes", tr("Classes"), partial(ClassesTab, store)),
                Page("rows", tr("Rows"), later("rows", "RowsPage")),
            ],
        ),
        (
            tr("Model"),
            tr("Priors, losses, covariance and features, and which of them suit the data."),
            [
                Page("model", tr("Settings"), partial(ModelTab, store)),
                Page("models", tr("Which model?"), later("models", "ModelsPage")),
                Page("features", tr("Which features?"), later("features", "FeaturesPage")),
            ],
        ),
        (
            tr("Errors"),
            tr("How often each rule is wrong, and the bounds on it."),
            [Page("errors", "", later("errors", "ErrorsTab"))],
        ),
        (
            tr("Checks"),
            tr("Which samples are too far from their class, and whether the model's assumptions hold."),
            [
                Page("outliers", tr("Outliers"), later("outliers", "OutliersTab")),
                Page("assumptions", tr("Does it fit?"), later("assumptions", "AssumptionsPage")),
            ],
        ),
    ]
