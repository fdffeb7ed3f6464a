"""The page of gestures and keys."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from mahalanobis_lab.core.base.language import tr

from ..widgets.key_names import command_keys, native
from ..widgets.labels import label
from ..widgets.layouts import column, row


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
                    grid.addWidget(label(native(keys), soft=True), grid.rowCount(), 0)
                    grid.addWidget(label(effect), grid.rowCount() - 1, 1)
            grid.setRowStretch(grid.rowCount(), 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        pages = row(*grids)
        pages.setSpacing(32)
        self.setLayout(column(pages, buttons, margin=16))


def _sections() -> list[dict[str, dict[str, str]]]:
    mouse = {
        tr("Click"): tr("Add a point, as deep as the selected one"),
        tr("Drag a point"): tr("Move it across the view"),
        tr("Shift-drag a point"): tr("Move it nearer or farther"),
        tr("Shift + wheel"): tr("The same, for the selected point"),
        tr("Drag empty space"): tr("Orbit"),
        tr("Right-drag"): tr("Pan"),
        tr("Wheel, or pinch"): tr("Zoom"),
        tr("Right-click"): tr("Delete a point; copy or save a table"),
    }
    editing = {
        tr("Click"): tr("Add a sample to the chosen class"),
        tr("Drag a sample"): tr("Move it"),
        tr("Drag a mean"): tr("Move its whole class"),
        tr("Right-click"): tr("Delete or relabel a sample"),
    }
    teaching = {
        f"{command_keys()['present']} / Esc": tr("Present, and leave"),
        tr("Space, Page Down"): tr("Next Step"),
        "Page Up": tr("Previous Step"),
        f"{command_keys()['quiz']} / R": tr("Quiz, and reveal the answers"),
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
        "Ctrl+0 … 5": tr("Camera presets"),
        "Alt+0": tr("Go to the view"),
        "Alt+1 … 6": tr("Go to a tab"),
    }
    return [
        {tr("Mouse"): mouse, tr("While editing samples"): editing, tr("Teaching"): teaching},
        {tr("Keys in the view"): keys, tr("Anywhere"): anywhere},
    ]
