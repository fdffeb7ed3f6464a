"""With more than three features: which three directions are shown."""

from functools import partial

from PyQt6.QtWidgets import QCheckBox

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.projection import possible_projections, projection_of, shown_columns
from mahalanobis_lab.core.scene.data_edits import use_columns

from ...common.style import shortened
from ..state.store import Store
from ..widgets.controls import Choice
from ..widgets.labels import tip
from ..widgets.layouts import button
from .bar import Bar


class ProjectionBar(Bar):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        name = tr("Projection")
        self.kind = Choice(
            name,
            tr("How the features are reduced to three axes."),
            lambda p: store.edit_view(name, projection=p),
        )
        self.axes = [
            Choice(tr("Axis"), tr("The column on this axis."), partial(self._choose, axis))
            for axis in range(3)
        ]
        for choice in self.axes:
            choice.setMinimumWidth(70)
        self.restrict = button(
            tr("Use only these"),
            tr("Fit the model on the three shown columns, so that the picture is the whole story."),
            lambda: store.edit(tr("Choose Features"), lambda scene: use_columns(scene, shown_columns(scene))),
        )
        self.arrows = QCheckBox(tr("Feature arrows"))
        self.arrows.setToolTip(
            tip(tr("An arrow shows how a feature correlates with the axes. The eight longest are drawn."))
        )
        self.arrows.clicked.connect(lambda on: store.edit_view(tr("Feature arrows"), arrows=on))
        self.hold(self.kind, *self.axes, self.arrows, None, self.restrict)

    def wanted(self) -> bool:
        return len(self.store.scene.columns) > 3 and not self.store.mode.presenting

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return scene.features, possible_projections(scene), scene.view

    def refresh(self) -> None:
        scene = self.store.scene
        kinds = [
            ("columns", tr("Columns"), tr("Three of the features, as measured.")),
            (
                "principal",
                tr("Principal components"),
                tr("The directions in which the standardised features vary most."),
            ),
            ("fisher", tr("Fisher's discriminants"), tr("The directions that best separate the classes.")),
        ]
        self.kind.offer(kinds[: len(possible_projections(scene))], projection_of(scene))
        options = [(column, shortened(scene.data.columns[column], 20)) for column in scene.columns]
        for choice, column in zip(self.axes, shown_columns(scene), strict=True):
            choice.offer(options, column)
        self.arrows.setChecked(scene.view.arrows)
        self.arrows.setVisible(projection_of(scene) != "columns")
        for part in (*self.axes, self.restrict):
            part.setVisible(projection_of(scene) == "columns")

    def _choose(self, axis: int, column: int) -> None:
        shown = list(shown_columns(self.store.scene))
        if column in shown:  # the two axes swap
            shown[shown.index(column)] = shown[axis]
        shown[axis] = column
        self.store.edit_view(tr("Projection"), shown_columns=tuple(shown))
