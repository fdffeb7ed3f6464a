"""The Help menu, and the page of gestures and keys."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QMessageBox, QTabWidget, QWidget

from mahalanobis_lab.core.language import tr

from ...version import product_version
from ..menus.actions import Actions
from ..widgets.labels import label
from ..widgets.layouts import column, row


def add_help_menu(actions: Actions, window: QWidget, view: QWidget, tabs: QTabWidget) -> None:
    menu = actions.menu(tr("&Help"))
    actions.add(menu, "help", tr("Gestures and Keys"), lambda: HelpDialog(window).show(), "F1")
    actions.add(menu, "about", tr("About"), lambda: QMessageBox.about(window, "Mahalanobis Lab", _about()))
    jumps = [actions.add(menu, "focus view", "", view.setFocus, "Alt+0")]
    for index in range(tabs.count()):
        jumps.append(
            actions.add(menu, f"tab {index}", "", partial(_go_to_tab, tabs, index), f"Alt+{index + 1}")
        )
    for action in jumps:
        menu.removeAction(action)


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Gestures and Keys"))
        grids = [QGridLayout(), QGridLayout()]
        for grid, sections in zip(grids, _sections(), strict=True):
            grid.setHorizontalSpacing(16)
            grid.setVerticalSpacing(4)
            for title, entries in sections.items():
                heading = label(title, bold=True)
                heading.setContentsMargins(0, 8, 0, 0)
                grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
                for keys, effect in entries.items():
                    grid.addWidget(label(keys, soft=True), grid.rowCount(), 0)
                    grid.addWidget(label(effect), grid.rowCount() - 1, 1)
            grid.setRowStretch(grid.rowCount(), 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        pages = row(*grids)
        pages.setSpacing(32)
        self.setLayout(column(pages, buttons, margin=16))


def _go_to_tab(tabs: QTabWidget, index: int) -> None:
    tabs.setCurrentIndex(index)
    tabs.setFocus()


def _about() -> str:
    return f"Mahalanobis Lab {product_version()}\n\n" + tr(
        "See how Gaussian classifiers think. Built with PyVista and with PyQt6, which is under the GPL-3.0. "
        "The Chinese translation is model-made."
    )


def _sections() -> list[dict[str, dict[str, str]]]:
    mouse = {
        tr("Click"): tr("Add a point, as deep as the selected one"),
        tr("Drag a point"): tr("Move it across the view"),
        tr("Shift-drag a point"): tr("Move it nearer or farther"),
        tr("Shift + wheel"): tr("The same, for the selected point"),
        tr("Drag empty space"): tr("Orbit"),
        tr("Right-drag"): tr("Pan"),
        tr("Wheel"): tr("Zoom"),
        tr("Right-click"): tr("Delete a point; copy or save a table"),
    }
    editing = {
        tr("Click"): tr("Add a sample to the chosen class"),
        tr("Drag a sample"): tr("Move it"),
        tr("Drag a mean"): tr("Move its whole class"),
        tr("Right-click"): tr("Delete or relabel a sample"),
    }
    teaching = {
        "F5 / Esc": tr("Present, and leave"),
        tr("Space, Page Down"): tr("Next Step"),
        "Page Up": tr("Previous Step"),
        "F6 / R": tr("Quiz, and reveal the answers"),
    }
    keys = {
        "← → ↑ ↓": tr("Nudge along the first two axes"),
        "Shift + ↑ ↓": tr("Nudge along the third axis"),
        "[  ]": tr("Move it nearer or farther"),
        ",  .": tr("Select the previous or next point"),
        "Enter / Delete": tr("Add a point in the middle, or delete one"),
        "Ctrl + ← → ↑ ↓": tr("Orbit"),
        "+  −": tr("Zoom"),
        "Esc": tr("Cancel a drag"),
    }
    anywhere = {
        "Ctrl+T": tr("Type a Point"),
        "Ctrl+V": tr("Paste points, or a table of data"),
        "Ctrl+Shift+C": tr("Copy Results"),
        "Ctrl+Z / Ctrl+Y": tr("Undo and redo"),
        "Ctrl+0 … 4": tr("Camera presets"),
        "Alt+0": tr("Go to the view"),
        "Alt+1 … 6": tr("Go to a tab"),
    }
    return [
        {tr("Mouse"): mouse, tr("While editing samples"): editing, tr("Teaching"): teaching},
        {tr("Keys in the view"): keys, tr("Anywhere"): anywhere},
    ]
