"""The legend under the view. Each class and level in it is a switch."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtCore import QPoint, QSize, Qt
from PyQt6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PyQt6.QtWidgets import QApplication, QToolButton

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.levels import level_label
from mahalanobis_lab.core.scene.scene import View

from ...common.memo import Memo
from ...common.style import shortened
from ...layers.shells import outline_width
from ...rendering.icons import class_icon, marker_icon
from ..state.store import Store
from ..widgets.class_hover import ClassHover
from ..widgets.flow import FlowLayout
from ..widgets.key_names import native
from ..widgets.labels import literal, popup_menu, scaled_font, tip
from ..widgets.layouts import empty, laid_out_once
from ..widgets.store_widget import StoreWidget


class Legend(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.switches: dict[object, QToolButton] = {}
        self._flow = FlowLayout()
        self._flow.setContentsMargins(6, 0, 6, 3)
        self.setLayout(self._flow)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self._built = Memo[None]()

    def inputs(self) -> tuple[object, ...]:
        view = self.store.scene.view
        return *self._entries(), view.hidden_classes, view.hidden_levels

    def refresh(self) -> None:
        view = self.store.scene.view
        with laid_out_once(self):
            self._built.get(self._entries(), self._build)
            self._style_switches(view)

    def _style_switches(self, view: View) -> None:
        for entry, switch in self.switches.items():
            hidden = entry in (*view.hidden_classes, *view.hidden_levels)
            font = scaled_font(self, self.store.style.size**0.6)
            font.setStrikeOut(hidden)
            switch.setFont(font)
            switch.setVisible(not (self.store.mode.presenting and entry in view.hidden_levels))
            switch.setAccessibleDescription(tr("hidden") if hidden else tr("shown"))

    def _entries(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            self.store.style,
            scene.view.levels,
            len(scene.columns),
            scene.settings.reject is None,
            [(c.name, c.style, c.colour) for c in scene.data.classes],
        )

    def _build(self) -> None:
        scene, style = self.store.scene, self.store.style
        empty(self._flow)
        self.switches = {}
        how = native(tr("Click to hide or show. Ctrl-click, or right-click, to show it alone."))
        width = 20 if len(scene.data.classes) < 12 else 8
        for index, data in enumerate(scene.data.classes):
            switch = self._add(shortened(data.name, width), class_icon(data, style), f"{data.name}. {how}")
            self._make_switch(switch, "hidden_classes", scene.data.names, data.name)
            ClassHover(self.store, switch, partial(lambda k, _: k, index))
        if scene.settings.reject is not None:
            hint = tr("Where declining to decide has the least risk.")
            self._add(tr("rejected"), marker_icon("square", style.neutral), hint).setFocusPolicy(
                Qt.FocusPolicy.NoFocus
            )
        for level in scene.view.levels:
            hint = tr("The share of each fitted Gaussian that lies inside this shell, as it is drawn.")
            icon = _line_icon(outline_width(scene.view.levels, level), style.muted)
            switch = self._add(level_label(level, len(scene.columns)), icon, f"{hint} {how}")
            self._make_switch(switch, "hidden_levels", scene.view.levels, level)
        if self.store.mode.presenting:
            return
        for shape, text in (("mean", tr("mean")), ("diamond", tr("test point"))):
            key = self._add(text, marker_icon(shape, style.foreground), "")
            key.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if len(scene.columns) > 2:
            hint = tr("A marker is hollow behind a dense shell or a surface, and pale inside one.")
            self._add(tr("behind"), marker_icon("ring", style.muted), hint).setFocusPolicy(
                Qt.FocusPolicy.NoFocus
            )

    def _add(self, text: str, icon: QIcon, hint: str) -> QToolButton:
        entry = QToolButton()
        entry.setText(literal(text))
        entry.setIcon(icon)
        entry.setIconSize(QSize(14, 14) * self.store.style.size)
        entry.setToolTip(tip(hint))
        entry.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        entry.setAutoRaise(True)
        self._flow.addWidget(entry)
        return entry

    def _make_switch(self, switch: QToolButton, field: str, entries: Sequence[Any], entry: object) -> None:
        others = tuple(other for other in entries if other != entry)
        self.switches[entry] = switch
        switch.clicked.connect(partial(self._clicked, field, entry, others))
        switch.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        switch.customContextMenuRequested.connect(partial(self._offer_menu, switch, field, others))

    def _offer_menu(
        self, switch: QToolButton, field: str, others: tuple[object, ...], position: QPoint
    ) -> None:
        menu = popup_menu(self)
        menu.addAction(tr("Show Alone"), partial(self._hide, field, others))
        menu.addAction(tr("Show All"), partial(self._hide, field, ()))
        menu.popup(switch.mapToGlobal(position))

    def _clicked(self, field: str, entry: object, others: tuple[object, ...]) -> None:
        hidden = getattr(self.store.scene.view, field)
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            self._hide(field, () if set(hidden) == set(others) else others)
        else:
            self._hide(field, tuple(h for h in hidden if h != entry) if entry in hidden else (*hidden, entry))

    def _hide(self, field: str, hidden: tuple[object, ...]) -> None:
        self.store.edit_view(tr("Show or Hide"), **{field: hidden})


def _line_icon(width: float, colour: str) -> QIcon:
    pixmap = QPixmap(56, 56)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setPen(QPen(QColor(colour), 4.5 * width))
    painter.drawLine(0, 28, 56, 28)
    painter.end()
    return QIcon(pixmap)
