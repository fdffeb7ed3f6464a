"""Whether the model suits the data: Mardia's tests, Box's M and Wilks' Λ, each with what to do."""

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.assumptions import Assumptions, check
from mahalanobis_lab.core.results.assumptions import assumption_tables

from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.labels import label
from ..widgets.table_view import TableView


class AssumptionsPage(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tests = [(label(bold=True), TableView(tr("Test"), 6), label(wrap=True)) for _ in range(3)]
        for _, table, _ in self.tests:
            table.source.digits = 4
        self.hold(*(part for parts in self.tests for part in parts))
        self.fill_page()

    def inputs(self) -> tuple[object, ...]:
        return self.store.model.samples, self.store.model.names

    def work(self) -> Work:
        model = self.store.model
        return lambda progress: check(model, progress)

    def show_waiting(self) -> None:
        for _, table, advice in self.tests:
            table.show_dots()
            advice.setText("…")

    def show_result(self, result: Assumptions) -> None:
        tables = assumption_tables(result)
        for index, parts in enumerate(self.tests):
            for part in parts:
                part.setVisible(index < len(tables))
        for (heading, view, advice), table in zip(self.tests, tables, strict=False):
            heading.setText(table.title)
            view.show_table(table)
            advice.setText(table.note)
