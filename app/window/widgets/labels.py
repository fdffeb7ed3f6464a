"""Labels, tooltips and menus in which text stays text, though Qt would read mark-up into it."""

import html

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QFont, QPalette
from PyQt6.QtWidgets import QWIDGETSIZE_MAX, QLabel, QMenu, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.prose import Formula, Prose, as_text

from ...rendering.prose import prose_html


def label(text: str = "", *, wrap: bool = False, bold: bool = False, soft: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if wrap:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        made.setMinimumWidth(1)  # one long word must not widen the window
    if bold:
        font = made.font()
        font.setBold(True)
        made.setFont(font)
    if soft:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return made


def show_text(target: QLabel, text: str, colour: str | None = None) -> None:
    """Set a label's text, and hide it while it has none."""
    target.setText(text)
    target.setVisible(bool(text))
    if colour is not None:
        palette = QPalette()
        palette.setColor(target.foregroundRole(), QColor(colour))
        target.setPalette(palette)


def tip(text: str) -> str:
    """A tooltip that wraps."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def show_live_text(target: QLabel, text: str, moving: bool) -> None:
    """Set a wrapping label's text in a drag. While its height holds, the window is not laid out again."""
    if moving and target.isVisible():
        target.setFixedSize(target.size())
    target.setText(text.replace(" %", "\xa0%"))
    plain = target.textFormat() == Qt.TextFormat.PlainText
    needed = target.fontMetrics().boundingRect(
        0, 0, target.width(), 0, Qt.TextFlag.TextWordWrap, text * plain
    )
    if not moving or needed.height() > target.height():
        target.setMinimumSize(1, 0)
        target.setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX)


def show_prose(target: QLabel, prose: Prose, colour: str, moving: bool = False) -> None:
    typeset = any(isinstance(part, Formula) for part in prose)
    target.setTextFormat(Qt.TextFormat.RichText if typeset else Qt.TextFormat.PlainText)
    pixels, ratio = target.fontInfo().pixelSize(), target.devicePixelRatioF()
    show_live_text(
        target,
        prose_html(prose, pixels, colour, ratio) if typeset else as_text(prose),
        moving,
    )


def scaled_font(widget: QWidget, factor: float) -> QFont:
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * factor)
    return font


def quiz_notice() -> str:
    return tr("The quiz hides this. Press R to reveal the answers.")


def far_point_notice(n_classes: int) -> str:
    if n_classes == 1:
        return tr("This point lies far outside the group.")
    return tr("This point lies far from every class, so each decision picks the least unlikely.")
