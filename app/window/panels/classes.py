"""Each class's μ, Σ, |Σ| and volume, and the ways to change the classes."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtGui import QColor
from PyQt6.QtWidgets import QCheckBox, QColorDialog, QInputDialog

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.results.description import axes_table, class_table, parameter_table
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.cautions import data_notes
from mahalanobis_lab.core.scene.examples import data_description
from mahalanobis_lab.core.scene.lesson import Panel
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import shortened
from ...rendering.icons import class_icon
from ..dialogs.define_class import DefineClassDialog
from ..state.store import Store
from ..widgets.controls import Choice
from ..widgets.labels import label, show_text, tip
from ..widgets.layouts import button, column, row
from ..widgets.part import Part
from ..widgets.store_widget import StoreWidget
from ..widgets.table_export import copy_table
from ..widgets.table_view import TableView


class ClassesTab(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.summary = TableView(tr("Classes"), max_rows=6)
        self.summary.choose_cells(whole_rows=True)
        self.summary.cell_chosen.connect(lambda index, _: store.set_mode(active_class=index))
        self.heading = label(bold=True)
        self.choice = Choice(tr("Class"), "", lambda index: store.set_mode(active_class=index))
        self.parameters, self.axes = TableView("μ, Σ"), TableView(tr("Principal axes"), max_rows=6)
        self.note, self.about = label(wrap=True), label(wrap=True, soft=True)
        self.fitted = QCheckBox(tr("Fit the samples"))
        self.fitted.setToolTip(
            tip(tr("Estimate μ and Σ from the drawn samples instead of using the stated ones."))
        )
        self.fitted.clicked.connect(
            lambda on: self._edit(
                tr("Fit the Samples"), lambda scene, k: data_edits.fit_samples(scene, k, on)
            )
        )
        self.resample = button(
            tr("Resample"),
            tr(
                "Draw the samples again with the next seed. With “Fit the samples” on, watch the shells wobble."
            ),
            lambda: self._edit(tr("Resample"), data_edits.resample_class),
        )
        self.actions_row = row(
            button(tr("Add…"), tr("Add a class by its μ and Σ."), lambda: self._define(None)),
            button(
                tr("Define…"),
                tr("State this class's μ and Σ and draw new samples."),
                lambda: self._define(self.index),
            ),
            button(tr("Rename…"), "", self._rename),
            button(tr("Colour…"), "", self._recolour),
            button(tr("Remove"), "", lambda: self._edit(tr("Remove Class"), data_edits.remove_class)),
        )
        copier = button(
            tr("Copy"), tr("Copy μ and Σ at full precision."), lambda: copy_table(self.parameters.export())
        )
        heading = row(self.heading, self.choice, None, Part((), row(self.fitted, self.resample, copier)))
        parts = (
            Part(("volumes",), self.summary),
            Part((), self.actions_row),
            Part(
                ("parameters", "volumes"),
                heading,
                self.note,
                Part(("parameters",), self.parameters),
                self.axes,
            ),
            Part((), self.about),
        )
        self.setLayout(column(*parts, None, margin=8))

    @property
    def index(self) -> int:
        return self.store.active_class

    def inputs(self) -> tuple[object, ...]:
        return self.store.model, self.index, self.store.mode.moving

    def refresh(self) -> None:
        scene, style, measure = self.store.scene, self.store.style, not self.store.mode.moving
        data, summary = scene.data.classes[self.index], class_table(self.store.model)
        self.summary.show_table(summary, [class_icon(c, style) for c in scene.data.classes], measure)
        self.summary.choose_row(self.index)
        presenting = self.store.mode.presenting  # the table that chooses a class may then be hidden
        self.heading.setText(tr("Class") if presenting else tr("Class {name}", name=shortened(data.name, 16)))
        self.choice.setVisible(presenting)
        self.choice.offer_classes(scene, style, self.index)
        parameters = parameter_table(self.store.model, self.index)
        self.parameters.show_table(parameters, measure=measure)
        self.axes.show_table(axes_table(self.store.model, self.index), measure=measure)
        show_text(self.note, parameters.note, style.warning)
        self.fitted.setVisible(data.definition is not None)
        self.resample.setVisible(data.definition is not None)
        self.fitted.setChecked(data.definition is not None and not data.definition.exact)
        show_text(
            self.about,
            "\n".join(
                filter(
                    None, [summary.note, data_description(scene.data), *data_notes(scene, self.store.model)]
                )
            ),
        )

    def record(self, panel: Panel) -> Panel:
        return replace(panel, classes=(self.index,))

    def restore(self, panel: Panel) -> None:
        self.store.set_mode(active_class=panel.classes[0] if panel.classes else 0)

    def _edit(self, name: str, change: Callable[[Scene, int], Scene]) -> None:
        index = self.index
        self.store.edit(name, lambda scene: change(scene, index))

    def _define(self, index: int | None) -> None:
        DefineClassDialog(self, self.store, index).open()

    def _rename(self) -> None:
        style = self.store.scene.data.classes[self.index].style
        name, accepted = QInputDialog.getText(
            self, tr("Rename Class"), tr("Name"), text=self.store.scene.data.names[self.index]
        )
        if accepted:
            self._edit(tr("Rename Class"), lambda scene, k: data_edits.rename_class(scene, k, name))
            # The new name may sort elsewhere.
            self.store.set_mode(active_class=[c.style for c in self.store.scene.data.classes].index(style))

    def _recolour(self) -> None:
        colour = QColorDialog.getColor(
            QColor(self.store.style.colour_of(self.store.scene.data.classes[self.index])), self
        )
        if colour.isValid():
            self._edit(
                tr("Recolour Class"), lambda scene, k: data_edits.recolour_class(scene, k, colour.name())
            )
