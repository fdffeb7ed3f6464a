"""Each rule's errors on rows that were not fitted: a seeded split, or a labelled file."""

from PyQt6.QtWidgets import QSpinBox

from mahalanobis_lab.core.base.arrays import Ints
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.evaluation.confusion import Confusions, decided
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.rules import rule_name
from mahalanobis_lab.core.results.held_out import held_out_table, sensitivity_table
from mahalanobis_lab.core.scene import row_edits

from ...common.mode import Highlight
from ...rendering.icons import class_icon
from ..dialogs.labelled_file import choose_test_file
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice
from ..widgets.labels import label, tip
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.table_view import TableView


class HeldOutBox(AsyncPanel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: tuple[Model, Confusions, list[Ints]] | None = None
        self.share, self.seed = QSpinBox(), QSpinBox()
        self.share.setRange(1, 99)
        self.share.setValue(30)
        self.share.setSuffix(" %")
        self.share.setAccessibleName(tr("Share"))
        self.seed.setRange(0, 9999)
        self.seed.setPrefix(tr("Seed") + " ")
        self.seed.setAccessibleName(tr("Seed"))
        self.seed.setToolTip(tip(tr("The same seed draws the same samples.")))
        split = button(
            tr("Hold Out"), tr("Set this share of each class aside, and fit the rest."), self._split
        )
        file = button(tr("Test File…"), tr("Labelled rows, matched to the features by name."), self._open)
        self.clear = button(
            tr("Clear"),
            tr("Fit held-out rows again, or drop a test file's."),
            lambda: store.edit(tr("Clear the Test Rows"), row_edits.without_test_rows),
        )
        self.column.insertLayout(0, row(split, self.share, self.seed, None, Part((), row(file, self.clear))))
        self.rates, self.confusion = TableView(tr("Errors on the test rows")), TableView(tr("Confusion"), 8)
        self.rates.source.digits = self.confusion.source.digits = 3
        self.rule = Choice(tr("Rule"), "", lambda _: self._show_confusion())
        self.confusion.choose_cells()
        self.confusion.cell_chosen.connect(self._highlight)
        key = label(
            tr(
                "Sensitivity is the share of a class that gets it; specificity, the share of the others that do not."
            ),
            wrap=True,
            soft=True,
        )
        self.hold(
            self.rates, row(label(tr("Confusion"), bold=True), self.rule, None), self.confusion, Part((), key)
        )

    def refresh(self) -> None:
        self.clear.setEnabled(bool(self.store.scene.data.count(*row_edits.TEST_USES)))
        super().refresh()

    def work(self) -> Work:
        scene, model = self.store.scene, self.store.model

        def compute(progress: Progress) -> tuple[Model, Confusions, list[Ints]]:
            if (points := row_edits.held_out_points(scene)) is None:
                raise LabError(
                    tr("Hold some rows out, or open a labelled file, to test on rows that were not fitted.")
                )
            return model, decided(model, points, "test", progress), row_edits.held_out_rows(scene)

        return compute

    def show_waiting(self) -> None:
        self.result = None
        for table in (self.rates, self.confusion):
            table.show_dots()

    def show_result(self, result: tuple[Model, Confusions, list[Ints]]) -> None:
        self.result = model, found, _ = result
        self.rates.show_table(held_out_table(model, found), measure=not self.store.mode.moving)
        self.rule.offer([(rule, rule_name(rule)) for rule in reversed(model.rules)], self.rule.value)
        self._show_confusion()

    def _show_confusion(self) -> None:
        if self.result is not None:
            icons = [class_icon(data, self.store.style) for data in self.store.scene.data.classes]
            self.confusion.show_table(sensitivity_table(*self.result[:2], self.rule.value), icons)

    def _highlight(self, true: int, index: int) -> None:
        if self.result is not None:
            model, found, rows = self.result
            chosen = rows[true][found.rules[self.rule.value].samples(true, index - 1)]
            self.store.set_mode(
                highlight=Highlight(model.samples, {}, {true: chosen}) if len(chosen) else None
            )

    def _split(self) -> None:
        share, seed = self.share.value() / 100, self.seed.value()
        self.store.edit(tr("Hold Out"), lambda scene: row_edits.split_rows(scene, share, seed))

    def _open(self) -> None:
        self.store.finish()
        if (scene := choose_test_file(self.store.scene)) is not None:
            self.store.edit(tr("Add a Test File"), lambda _: scene)
