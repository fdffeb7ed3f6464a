"""Which decision surfaces are drawn, and the way to their equation."""

from collections.abc import Callable

from PyQt6.QtCore import pyqtSignal

from mahalanobis_lab.core.base.language import tr

from ...common.style import shortened
from ...drawing.frame import Frame
from ...rendering.icons import class_icon
from ..state.store import Store
from ..widgets.controls import Choice
from ..widgets.labels import label, tip
from ..widgets.layouts import button
from .bar import Bar


class SurfacesBar(Bar):
    equation_wanted = pyqtSignal(int, int)

    def __init__(self, store: Store, frame: Callable[[], Frame]) -> None:
        super().__init__(store)
        self._frame = frame
        self.first = Choice(tr("Boundaries"), tr("Whose boundaries are drawn."), self._choose)
        self.second = Choice(tr("Rival"), tr("With every class, or with one."), self._choose)
        self.key = label(soft=True)
        self.key.setMinimumWidth(1)
        self.equation = button(tr("Equation"), tr("The boundary's equation and kind."), self._ask_equation)
        self.hold(self.first, self.second, self.key, self.equation)
        self.row.setStretchFactor(self.key, 1)

    def wanted(self) -> bool:
        scene = self.store.scene
        return scene.view.boundaries and len(scene.columns) > 2 and len(scene.data.classes) > 1

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return [(c.name, c.style, c.colour) for c in scene.data.classes], scene.view.boundary_classes

    def refresh(self) -> None:
        chosen = self.store.scene.view.boundary_classes
        classes = [
            (c.name, shortened(c.name, 18), class_icon(c, self.store.style))
            for c in self.store.scene.data.classes
        ]
        self.first.offer(
            [
                (None, tr("The winner's territory")),
                *(((name,), tr("Class {name}", name=text), icon) for name, text, icon in classes),
                ((), tr("All boundaries")),
            ],
            chosen and chosen[:1],
        )
        self.second.setVisible(bool(chosen))
        if chosen:
            rivals = [
                ((chosen[0], name), tr("against {name}", name=text), icon)
                for name, text, icon in classes
                if name != chosen[0]
            ]
            self.second.offer([(chosen[:1], tr("its territory")), *rivals], chosen)
        if chosen is None or len(chosen) == 1:
            key = tr("The outer shell, less what others win. A cut has its maker's colour.")
        else:
            key = tr("A surface has the colour of the class on your side of it.")
        self.key.setText("" if self.store.mode.presenting else key)
        self.key.setToolTip(tip(key))

    def _choose(self, names: tuple[str, ...] | None) -> None:
        self.store.edit_view(tr("Boundaries"), boundary_classes=names)

    def _ask_equation(self) -> None:
        """Of the chosen pair, filled up with the selected point's best classes."""
        frame = self._frame()
        chosen = map(frame.classes.names.index, frame.scene.view.boundary_classes or ())
        first, second, *_ = dict.fromkeys([*chosen, *frame.selected_predictions.ranking(frame.rule, 0)])
        self.equation_wanted.emit(first, second)
