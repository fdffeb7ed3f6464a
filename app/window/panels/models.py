"""The usual models side by side, by their left-out error. A click applies one."""

from dataclasses import replace

from PyQt6.QtCore import QModelIndex

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.comparison import Candidate, compare_models
from mahalanobis_lab.core.results.comparison import comparison_table
from mahalanobis_lab.core.scene.scene import Scene

from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.labels import label
from ..widgets.part import Part
from ..widgets.table_view import TableView


class ModelsPage(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: list[Candidate] = []
        self.table, self.sentence = TableView(tr("Which model?")), label(wrap=True)
        self.table.choose_cells(whole_rows=True)
        self.table.clicked.connect(self._apply)
        self.table.activated.connect(self._apply)
        hint = label(
            tr(
                "Click a row to use that model. QDA gives each class its own Σ, LDA pools them, naive Bayes drops the "
                "correlations, and the nearest mean is the Euclidean rule."
            ),
            wrap=True,
            soft=True,
        )
        self.hold(self.table, self.sentence, Part((), hint))
        self.fill_page()

    def inputs(self) -> tuple[object, ...]:
        model, settings = self.store.model, self.store.scene.settings
        return (
            model.samples,
            model.priors.tobytes(),
            settings.scale,
            settings.units,
            settings.estimator == "mle",
        )

    def follow(self) -> None:
        super().follow()
        if self.isVisible():
            self._show_current()

    def work(self) -> Work:
        model = self.store.model
        return lambda progress: compare_models(model, progress)

    def show_waiting(self) -> None:
        self.result = []
        self.table.show_dots()
        self.sentence.setText("…")

    def show_result(self, result: list[Candidate]) -> None:
        self.result, table = result, comparison_table(result)
        self.table.show_table(table)
        self.sentence.setText(table.note)
        self._show_current()

    def _show_current(self) -> None:
        rows = [i for i, c in enumerate(self.result) if c.settings.of_fit == self.store.scene.settings.of_fit]
        if rows:
            self.table.choose_row(rows[0])
        else:
            self.table.clearSelection()

    def _apply(self, index: QModelIndex) -> None:
        def change(scene: Scene) -> Scene:
            chosen = self.result[index.row()]
            settings = replace(
                scene.settings, covariance=chosen.settings.covariance, estimator=chosen.settings.estimator
            )
            rule = "risk" if scene.settings.has_losses and chosen.rule == "bayes" else chosen.rule
            return replace(scene, settings=settings).with_view(rule=rule)

        if self.result:
            self.store.edit(tr("Change the Model"), change)
