"""The base of the tabs that are about the selected point."""

from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.lesson import ABOUT_A_POINT

from ...common.style import shortened
from ..state.store import Store
from ..widgets.labels import label, quiz_notice
from ..widgets.layouts import column
from ..widgets.part import Part
from ..widgets.store_widget import StoreWidget


class PointTab(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.heading = label(bold=True, wrap=True)
        self.body = QWidget()
        self.column = column(Part(ABOUT_A_POINT, self.heading), self.body, None, margin=8)
        self.setLayout(self.column)

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            self.store.model,
            None if scene.selected is None else scene.points[scene.selected],
            self.store.mode.moving,
            self.store.mode.editing,
        )

    def refresh(self) -> None:
        scene = self.store.scene
        self.body.setVisible(scene.selected is not None and not self.store.mode.concealed)
        if scene.selected is None and self.store.mode.editing:  # a click then adds a sample
            self.heading.setText(tr("Type a point above to see its decisions."))
        elif scene.selected is None:
            self.heading.setText(tr("Click in the view, or type a point above."))
        elif self.store.mode.concealed:
            self.heading.setText(quiz_notice())
        else:
            self.heading.setText(
                tr("{name} against each class", name=shortened(scene.points[scene.selected].name))
            )
            self.show_point(scene.selected)

    def show_point(self, index: int) -> None:
        raise NotImplementedError
