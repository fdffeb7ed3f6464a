"""The gallery of problems to start from."""

from collections.abc import Generator

import numpy as np
from PyQt6.QtCore import QSize, Qt, QTimer
from PyQt6.QtGui import QIcon, QPixmap
from PyQt6.QtWidgets import (
    QApplication,
    QDialog,
    QListView,
    QListWidget,
    QListWidgetItem,
    QTabBar,
)

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.equations import equation_of
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.problems import problems
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import Style
from ...rendering.icons import image_of
from ...rendering.offscreen import offscreen_renderer
from ..widgets.layouts import column, ok_and_cancel

_THUMBNAIL = (170, 130)


class NewProblemDialog(QDialog):
    def __init__(self, dark: bool) -> None:
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle(tr("New Problem"))
        self._style = Style(dark, 0.5, 2 * self.devicePixelRatioF())
        self._scenes: list[Scene] = []
        self._thumbnails, self._timer = self._draw_thumbnails([]), QTimer(self)
        self._timer.setInterval(10)
        self._timer.timeout.connect(lambda: next(self._thumbnails, None))
        self.features, self.cases = QTabBar(), QListWidget()
        for title in (tr("One feature"), tr("Two features"), tr("Three features")):
            self.features.addTab(title)
        self.cases.setViewMode(QListView.ViewMode.IconMode)
        self.cases.setMovement(QListView.Movement.Static)
        self.cases.setResizeMode(QListView.ResizeMode.Adjust)
        self.cases.setIconSize(QSize(*_THUMBNAIL))
        self.cases.setGridSize(QSize(*_THUMBNAIL) + QSize(16, 2 * self.fontMetrics().height()))
        self.cases.itemDoubleClicked.connect(self.accept)
        self.setLayout(column(self.features, self.cases, ok_and_cancel(self), margin=10))
        self.resize(800, 500)
        self.features.currentChanged.connect(self._list_cases)
        self.features.setCurrentIndex(1)
        self.cases.setFocus()

    @property
    def chosen(self) -> Scene:
        return self._scenes[self.cases.currentRow()]

    def done(self, result: int) -> None:
        self._timer.stop()
        self._thumbnails.close()
        super().done(result)

    def _list_cases(self, index: int) -> None:
        self._thumbnails.close()
        self.cases.clear()
        self._scenes = []
        blank = QPixmap(*_THUMBNAIL)
        blank.fill(Qt.GlobalColor.transparent)
        models = []
        for title, scene in problems(index + 1):
            models.append(fit_scene(scene))
            kind = equation_of(scene, models[-1], 0, 1).kind
            QListWidgetItem(QIcon(blank), title or kind[0].upper() + kind[1:], self.cases)
            self._scenes.append(scene)
        self.cases.setCurrentRow(0)
        self._thumbnails = self._draw_thumbnails(models)
        self._timer.start()

    def _draw_thumbnails(self, models: list[Model]) -> Generator[None]:
        """One for each turn of the event loop, so that the dialog answers meanwhile."""
        with offscreen_renderer(_THUMBNAIL, self._style) as renderer:
            for number, (scene, model) in enumerate(zip(self._scenes, models, strict=True)):
                yield
                picture = renderer.picture(scene, model, legend=False).convert("RGBA")
                pixmap = QPixmap.fromImage(image_of(np.asarray(picture)))
                icon = QIcon(pixmap)
                icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or the choice would tint it
                if item := self.cases.item(number):
                    item.setIcon(icon)
        self._timer.stop()
