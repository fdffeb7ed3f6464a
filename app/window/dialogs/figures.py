"""The lab's figures, one on each tab."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QSizeF, Qt
from PyQt6.QtGui import QHideEvent, QImage, QPainter, QPaintEvent
from PyQt6.QtWidgets import QDialog, QTabWidget, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.saving.exports import require_export_path

from ...rendering.figures import figure_paths, save_figures
from ..widgets.labels import label, literal
from ..widgets.layouts import button, column, row
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask, ask_folder, open_inputs, reporting_refusals
from ..widgets.table_export import copy


class FiguresDialog(QDialog):
    def __init__(self, parent: QWidget, titles: list[str], figures: list[bytes]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Lab Figures"))
        self._figures = figures
        self.tabs, self.status = QTabWidget(), label(soft=True)
        for number, (title, figure) in enumerate(zip(titles, figures, strict=True), 1):
            self.tabs.addTab(
                _Picture(figure), literal(tr("Figure {number}: {title}", number=number, title=title))
            )
        self.save = button(tr("Save All…"), tr("Write print-quality PNGs to a folder."), self._save)
        copier = button(tr("Copy"), "", lambda: copy(QImage.fromData(figures[self.tabs.currentIndex()])))
        self.setLayout(
            column(
                self.tabs,
                row(self.status, None, copier, self.save, button(tr("Close"), "", self.close)),
                margin=10,
            )
        )
        self.resize(min(1180, parent.width() - 40), min(620, parent.height() - 40))

    def _save(self) -> None:
        folder = ask_folder(tr("Save the figures in"))
        if folder is None:
            return
        paths = figure_paths(folder, len(self._figures))
        question = tr("This folder already has figures. Replace them?")
        with reporting_refusals():
            for path in paths:
                require_export_path(path, open_inputs())
            if any(map(Path.exists, paths)) and ask(question, [tr("Replace"), tr("Cancel")]):
                return
            wait_for(tr("Saving {name}…", name=folder.name), partial(save_figures, self._figures, folder))
            self.status.setText(tr("Saved {name}", name=folder))


class _Picture(QWidget):
    """Only the figure on show is unpacked: fifty would take most of a gigabyte."""

    def __init__(self, png: bytes) -> None:
        super().__init__()
        self._png = png
        self._image: QImage | None = None

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._image = None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        self._image = self._image or QImage.fromData(self._png)
        ratio, fitted = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        image = self._image.scaled(self.size() * ratio, fitted, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        room = (QSizeF(self.size()) - image.deviceIndependentSize()) / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.drawImage(round(room.width()), round(room.height()), image)
