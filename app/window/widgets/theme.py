"""The light and dark themes."""

from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QApplication, QToolTip

from ...common.style import Style

Role = QPalette.ColorRole


def apply_theme(dark: bool) -> None:
    style = Style(dark)
    palette = QPalette(QColor("#2b313b" if dark else "#f4f5f8"), QColor("#1e222a" if dark else "#f4f5f8"))
    colours = {
        (Role.Base, Role.ToolTipBase): style.background,
        (Role.AlternateBase,): "#1b1f26" if dark else "#f7f8fa",
        (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText): style.foreground,
        (Role.PlaceholderText,): style.muted,
        (Role.Highlight, Role.Accent): "#4d72c9" if dark else "#3d68c7",
        (Role.HighlightedText,): "#ffffff",
        (Role.Link,): "#8fb1ff" if dark else "#2450b8",
        (Role.Mid,): style.grid,
    }
    for roles, colour in colours.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#6d7685" if dark else "#9aa1ad"))
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # A soft selection leaves the class markers in a table readable.
    palette.setColor(Role.Highlight, QColor("#33456b" if dark else "#d5e2fb"))
    palette.setColor(Role.HighlightedText, QColor(style.foreground))
    QApplication.setPalette(palette, "QTableView")
    # Fusion outlines a tick box in a darker shade of the window, which the dark theme would hide.
    palette.setColor(Role.Window, QColor("#a9b1be" if dark else "#f4f5f8"))
    QApplication.setPalette(palette, "QCheckBox")
    QApplication.setPalette(palette, "QListWidget")


def current_style() -> Style:
    """For dialogs, which have no store to ask."""
    return Style(dark=QApplication.palette().base().color().lightnessF() < 0.5)


def translucent(colour: str, alpha: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(alpha)
    return tint
