"""The loss matrix and the cost of rejecting. Either brings in the minimum-risk rule."""

import math

from PyQt6.QtWidgets import QCheckBox, QWidget

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_number
from mahalanobis_lab.core.model.losses import (
    as_loss,
    highest_useful_reject,
    loss_matrix,
    read_loss,
    with_cell,
)
from mahalanobis_lab.core.results.risks import explain_risk, loss_table
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import shortened
from ...rendering.icons import class_icon
from ..state.store import Store
from ..widgets.controls import GestureSlider, NumberField
from ..widgets.labels import label, show_live_text, show_text, tip
from ..widgets.layouts import column, row
from ..widgets.store_widget import StoreWidget
from ..widgets.table_view import TableView

_SLIDER_DECADES = 4  # from 0.01 to 100
_FIRST_REJECT = 0.75  # of the highest useful cost


class RejectRow(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.switch = QCheckBox(tr("Reject at cost"))
        self.switch.setToolTip(tip(tr("Decline to decide wherever every class risks more than this.")))
        self.switch.clicked.connect(
            lambda on: store.edit(
                tr("Reject"), lambda s: self._slid(s, _FIRST_REJECT) if on else _rejecting(s, None)
            )
        )
        self.slider = GestureSlider(store, tr("Change the Cost of Rejecting"), self._slid)
        self.field = NumberField(
            tr("Reject at cost"),
            lambda text: store.edit(
                tr("Change the Cost of Rejecting"), lambda s: _rejecting(s, parse_number(text))
            ),
        )
        self.setLayout(row(self.switch, self.slider, self.field))

    def inputs(self) -> tuple[object, ...]:
        return (self.store.model.losses.tobytes(),)

    def refresh(self) -> None:
        cost = self.store.scene.settings.reject
        self.switch.setChecked(cost is not None)
        self.slider.show_fraction(
            1 if cost is None else cost / highest_useful_reject(self.store.model.losses)
        )
        self.field.setText("" if cost is None else shown(cost, 4))

    def _slid(self, scene: Scene, fraction: float) -> Scene:
        return _rejecting(scene, float(f"{fraction * highest_useful_reject(self.store.model.losses):.3g}"))


class LossEditor(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._cell = (1, 0)  # the true class and the decision that the slider changes
        self.switch = QCheckBox(tr("Loss matrix"))
        self.switch.setToolTip(tip(tr("Let mistakes cost differently. This adds the minimum-risk rule.")))
        self.switch.clicked.connect(self._switch)
        self.table = TableView(tr("Losses"), max_rows=6)
        self.table.source.digits, self.table.source.edit = 4, self._typed
        self.table.setToolTip(tip(tr("Type a loss, or a whole matrix such as 0,1;4,0, into any cell.")))
        self.table.choose_cells()
        self.table.cell_chosen.connect(self._choose)
        self.slider, self.cell_name = GestureSlider(store, tr("Change Losses"), self._slid), label()
        self.reject, self.message, self.sentence = RejectRow(store), label(wrap=True), label(wrap=True)
        self.matrix = QWidget()
        self.matrix.setLayout(column(self.table, row(self.cell_name, self.slider), self.message))
        self.setLayout(column(self.switch, self.matrix, self.reject, self.sentence))

    def wanted(self) -> bool:
        return len(self.store.scene.data.classes) > 1 or self.store.scene.settings.has_losses

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            (self.store.model, scene.points, scene.selected, self.store.mode.moving)
            if scene.settings.has_losses
            else ()
        )

    def refresh(self) -> None:
        store, scene, count = self.store, self.store.scene, len(self.store.model.names)
        self.switch.setChecked(scene.settings.loss is not None)
        self.matrix.setVisible(scene.settings.loss is not None)
        self.message.hide()
        explained = scene.selected is not None and not store.mode.concealed
        sentence = explain_risk(store.predictions, scene.selected or 0) if explained else ""
        self.sentence.setVisible(bool(sentence))
        show_live_text(self.sentence, sentence, store.mode.moving)
        if scene.settings.loss is not None:
            icons = [class_icon(data, store.style) for data in scene.data.classes]
            self.table.show_table(
                loss_table(store.model).only(*range(count + 1)), icons, not store.mode.moving
            )
            true, decided = (min(index, count - 1) for index in self._cell)
            self.table.choose_cell(true, decided + 1)
            self._choose(true, decided + 1)

    def _choose(self, true: int, place: int) -> None:
        self._cell = true, decided = true, max(place - 1, 0)
        names, value = self.store.model.names, self.store.model.losses[self._cell]
        self.cell_name.setText(
            tr(
                "Deciding {decided} for a true {true}",
                decided=shortened(names[decided], 10),
                true=shortened(names[true], 10),
            )
        )
        self.slider.show_fraction(math.log10(value) / _SLIDER_DECADES + 0.5 if value else 0)

    def _switch(self, on: bool) -> None:
        loss = as_loss(loss_matrix(None, len(self.store.model.names))) if on else None
        self.store.edit(tr("Change Losses"), lambda scene: scene.with_losses(loss, scene.settings.reject))

    def _slid(self, scene: Scene, fraction: float) -> Scene:
        value = float(f"{10 ** (_SLIDER_DECADES * (fraction - 0.5)):.3g}") if fraction else 0.0
        return scene.with_settings(loss=with_cell(self.store.model.losses, self._cell, value))

    def _typed(self, true: int, place: int, text: str) -> None:
        def change(scene: Scene) -> Scene:
            if ";" in text or len(text.split()) > 1:
                return scene.with_settings(loss=read_loss(text, scene.data.names))
            return scene.with_settings(
                loss=with_cell(self.store.model.losses, (true, place - 1), parse_number(text))
            )

        try:
            self.store.apply(tr("Change Losses"), change)
        except LabError as error:
            self.store.count_refusal()
            show_text(self.message, str(error), self.store.style.warning)


def _rejecting(scene: Scene, cost: float | None) -> Scene:
    return scene.with_losses(scene.settings.loss, cost)
