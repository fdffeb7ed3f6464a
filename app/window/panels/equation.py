"""The equation and the kind of the boundary between two classes."""

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.equations import equation_of
from mahalanobis_lab.core.model.rules import rule_name

from ..state.store import Store
from ..widgets.controls import PairChoice
from ..widgets.labels import label, show_text
from ..widgets.layouts import column, row
from ..widgets.store_widget import StoreWidget


class EquationBox(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.classes = PairChoice(self.follow)
        self.kind, self.equation, self.note = label(wrap=True), label(wrap=True), label(wrap=True, soft=True)
        heading = row(label(tr("Boundary between"), bold=True), self.classes, None)
        self.setLayout(column(heading, self.kind, self.equation, self.note))

    def wanted(self) -> bool:
        return len(self.store.scene.data.classes) > 1 and not self.store.mode.concealed

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        cut = (scene.points, scene.selected) if len(scene.columns) > 3 else None
        return self.store.model, scene.view, self.classes.pair, cut

    def refresh(self) -> None:
        scene = self.store.scene
        self.classes.offer(scene, self.store.style)
        equation = equation_of(scene, self.store.model, *self.classes.pair)
        self.kind.setText(
            tr(
                "{rule} rule: {kind}",
                rule=rule_name(self.store.model.rule_or_fallback(scene.view.rule)),
                kind=equation.kind,
            )
        )
        show_text(
            self.equation, equation.text(4 if self.store.mode.presenting else 5) if equation.terms else ""
        )
        name = self.store.model.names[self.classes.pair[0]]
        note = tr("The left side is positive where class {name} beats the other.", name=name)
        if len(scene.columns) > 3:
            note += " " + tr("It holds on the cut through the selected point.")
        show_text(self.note, note if equation.terms else "")
