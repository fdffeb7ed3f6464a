"""The controls of the regions: which rule, which plane, and where."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtWidgets import QCheckBox

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.densities import curve_names
from mahalanobis_lab.core.model.rules import rule_hint, rule_name
from mahalanobis_lab.core.scene.point_edits import place_selected
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import shortened
from ...drawing.frame import Frame
from ..state.store import Store
from ..view.moves import data_at, toggle_hills
from ..widgets.controls import Choice, GestureSlider
from ..widgets.labels import label, tip
from .bar import Bar


class RegionsBar(Bar):
    def __init__(self, store: Store, frame: Callable[[], Frame]) -> None:
        super().__init__(store)
        self._frame = frame
        self.rule = Choice(
            tr("Rule"),
            tr("The rule whose regions are drawn."),
            lambda r: store.edit_view(tr("Choose Rule"), rule=r),
        )
        self.plane = Choice(
            tr("Slice"),
            tr("The slice passes through the selected point."),
            lambda p: store.edit_view(tr("Slice"), slice=p),
        )
        self.position = GestureSlider(store, tr("Move Slice"), self._slide)
        self.position.setToolTip(tip(tr("Moves the slice, and the selected point with it.")))
        self.position.setMinimumWidth(70)
        self.compare = QCheckBox(tr("Compare rules"))
        self.compare.setToolTip(tip(tr("The rules' slices side by side, and where they disagree.")))
        self.compare.clicked.connect(lambda on: store.edit_view(tr("Compare rules"), compare=on))
        self.alone = QCheckBox(tr("Fill the view"))
        self.alone.setToolTip(tip(tr("The maps take the view's place.")))
        self.alone.clicked.connect(lambda on: store.edit_view(tr("Compare rules"), compare_alone=on))
        self.curves = Choice(
            tr("Curves"), tr("What is plotted."), lambda c: store.edit_view(tr("Curves"), curves=c)
        )
        self.hills = QCheckBox(tr("Hills"))
        self.hills.setToolTip(tip(tr("Each class's p(x|ω)P(ω) as a hill above the regions.")))
        self.hills.clicked.connect(lambda: toggle_hills(store))
        self.hold(
            label(tr("Regions of")),
            self.rule,
            self.curves,
            self.hills,
            self.plane,
            self.position,
            None,
            self.compare,
            self.alone,
        )

    def wanted(self) -> bool:
        scene = self.store.scene
        shown = (
            scene.view.boundaries or scene.view.slice != "off"
            if len(scene.columns) > 2
            else scene.view.regions
        )
        return (shown or scene.view.compare) and len(scene.data.classes) > 1

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            scene.view,
            self.store.model.rules,
            self.store.space,
            scene.points,
            scene.selected,
            scene.view.slice == "camera" and scene.camera,
        )

    def refresh(self) -> None:
        scene, axes = self.store.scene, self.store.space.axes
        self.rule.offer(
            [(rule, rule_name(rule), rule_hint(rule)) for rule in self.store.model.rules],
            self.store.model.rule_or_fallback(scene.view.rule),
        )
        self.compare.setChecked(scene.view.compare)
        self.curves.setVisible(len(axes) == 1)
        self.curves.offer(list(curve_names().items()), scene.view.curves)
        self.hills.setVisible(len(axes) == 2)
        self.hills.setChecked(scene.view.hills)
        sliced = len(axes) == 3 and scene.view.slice != "off"
        self.alone.setVisible(scene.view.compare)
        self.alone.setChecked(scene.view.compare_alone)
        self.plane.setVisible(sliced)
        self.position.setVisible(sliced)
        if sliced:
            names = (shortened(axis.name or letter, 14) for axis, letter in zip(axes, "xyz", strict=True))
            planes = [
                (letter, tr("at fixed {axis}", axis=name)) for letter, name in zip("xyz", names, strict=True)
            ]
            self.plane.offer([*planes, ("camera", tr("facing the camera"))], scene.view.slice)
            frame = self._frame()
            normal, reach = _travel(frame)
            self.position.show_fraction((frame.plane.centre @ normal / reach + 1) / 2)

    def _slide(self, scene: Scene, fraction: float) -> Scene:
        frame = self._frame()
        normal, reach = _travel(frame)
        world = frame.space.to_world(frame.anchor)
        position = data_at(
            frame, world + ((2 * fraction - 1) * reach - world @ normal) * normal, frame.anchor
        )
        return place_selected(scene, position)


def _travel(frame: Frame) -> tuple[np.ndarray, float]:
    """The direction in which the slice slides, and how far the box reaches that way."""
    normal = frame.plane.normal if frame.scene.view.slice == "camera" else np.abs(frame.plane.normal)
    return normal, float(np.abs(normal) @ frame.space.half)
