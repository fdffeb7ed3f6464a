"""A chart of how each term favours the winner or its rival."""

from PyQt6.QtCore import QRectF, QSize
from PyQt6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.results.explanation import ScoreMargins

from ...common.style import shortened
from ..state.store import Store
from .labels import popup_menu
from .table_export import add_picture_actions
from .table_view import LEFT, RIGHT
from .theme import translucent


class MarginChart(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.margins: ScoreMargins | None = None
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 3

    def sizeHint(self) -> QSize:
        return QSize(100, 5 * self._line + 6)

    def contextMenuEvent(self, event: QContextMenuEvent | None) -> None:
        if event is not None:
            menu = popup_menu(self)
            add_picture_actions(menu, self)
            menu.popup(event.globalPos())

    def show_margins(self, margins: ScoreMargins | None) -> None:
        self.margins = margins
        self.setVisible(margins is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.margins is None:
            return
        margins, style, line, classes = (
            self.margins,
            self._store.style,
            self._line,
            self._store.scene.data.classes,
        )
        leads = {
            tr("nearness") + " −½D²": margins.distance,
            tr("compactness") + " −½ln|Σ|": margins.spread,
            tr("prior") + " ln P(ω)": margins.prior,
            tr("Score") + " g(x)": margins.total,
        }
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.background))
            left = max(map(self.fontMetrics().horizontalAdvance, leads)) + 12
            room = (
                max(self.fontMetrics().horizontalAdvance(f"{abs(lead):.3g}") for lead in leads.values()) + 12
            )
            half = (self.width() - left) / 2
            middle, scale = left + half, (half - room) / (max(map(abs, leads.values())) or 1)
            rival, winner = (shortened(classes[k].name, 14) for k in (margins.rival, margins.winner))
            painter.setPen(QColor(style.muted))
            painter.drawText(QRectF(left, 2, half - 6, line), RIGHT, tr("← favours {name}", name=rival))
            painter.drawText(QRectF(middle + 6, 2, half, line), LEFT, tr("favours {name} →", name=winner))
            painter.drawLine(round(middle), 4, round(middle), self.height() - 3)
            painter.setPen(QColor(style.foreground))
            for row, (name, lead) in enumerate(leads.items(), 1):
                top, length = 2 + row * line, abs(lead) * scale
                colour = style.colour_of(classes[margins.winner if lead >= 0 else margins.rival])
                bar = QRectF(middle + 1 if lead >= 0 else middle - length, top + 3, length, line - 6)
                painter.fillRect(bar, translucent(colour, 1.0 if row == len(leads) else 0.6))
                painter.drawText(QRectF(4, top, left, line), LEFT, name)
                beside = QRectF(bar.right() + 4 if lead >= 0 else bar.left() - 204, top, 200, line)
                text = f"0 · {tr('tie')}" if margins.tied and row == len(leads) else f"{abs(lead):.3g}"
                painter.drawText(beside, LEFT if lead >= 0 else RIGHT, text)
