"""The lab's figures, one on each tab."""

from pathlib import Path

import numpy as np
from PIL import Image
from PyQt6.QtCore import QRectF, QSizeF, Qt
from PyQt6.QtGui import QImage, QPainter, QPaintEvent
from PyQt6.QtWidgets import QDialog, QTabWidget, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.saving.exports import require_export_path

from ...rendering.figures import figure_paths, save_figures
from ...rendering.icons import image_of
from ...rendering.pictures import as_png
from ..widgets.labels import label, literal
from ..widgets.layouts import button, column, row
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask, ask_folder, open_inputs, reporting_refusals
from ..widgets.table_export import copy


class FiguresDialog(QDialog):
    def __init__(self, parent: QWidget, titles: list[str], figures: list[Image.Image]) -> None:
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
        copier = button(tr("Copy"), "", lambda: copy(_image(figures[self.tabs.currentIndex()])))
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
            wait_for(tr("Saving {name}…", name=folder.name), lambda progress: self._write(folder, progress))
            self.status.setText(tr("Saved {name}", name=folder))

    def _write(self, folder: Path, progress: Progress) -> None:
        pngs = []
        for figure in self._figures:
            pngs.append(as_png(figure))
            progress(len(pngs) / len(self._figures))
        save_figures(pngs, folder)


class _Picture(QWidget):
    def __init__(self, figure: Image.Image) -> None:
        super().__init__()
        self._figure = figure

    def paintEvent(self, event: QPaintEvent | None) -> None:
        size = QSizeF(*self._figure.size).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        pixels = (size * self.devicePixelRatioF()).toSize()
        position = QRectF(0, 0, size.width(), size.height())
        position.moveCenter(QRectF(self.rect()).center())
        painter = QPainter(self)
        painter.fillRect(self.rect(), Qt.GlobalColor.white)
        painter.drawImage(
            position, _image(self._figure.resize((pixels.width(), pixels.height()), reducing_gap=2))
        )


def _image(figure: Image.Image) -> QImage:
    return image_of(np.asarray(figure.convert("RGBA")))
