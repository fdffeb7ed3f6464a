"""What each feature does: its F, the left-out error without it, and its part in the discriminants."""

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.features import FeatureReport, feature_report
from mahalanobis_lab.core.results.assumptions import discriminant_table, feature_table

from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice
from ..widgets.labels import label
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.table_view import TableView


class FeaturesPage(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: FeatureReport | None = None
        self.features, self.discriminants = TableView(tr("Features"), 14), TableView(tr("Loadings"), 15)
        self.features.source.digits = self.discriminants.source.digits = 3
        self.note, self.key = label(wrap=True), label(wrap=True, soft=True)
        self.kind = Choice(tr("Fisher's discriminants"), "", lambda _: self._show_discriminants())
        self.kind.offer([(False, tr("Loadings")), (True, tr("Coefficients"))], False)
        self.arrows = button(
            tr("Show as Arrows"),
            tr("An arrow shows how a feature correlates with the axes. The eight longest are drawn."),
            lambda: store.edit_view(tr("Feature arrows"), arrows=True, projection="fisher"),
        )
        heading = row(label(tr("Fisher's discriminants"), bold=True), self.kind, None, Part((), self.arrows))
        self.hold(self.features, self.note, heading, self.discriminants, self.key)
        self.fill_page()

    def inputs(self) -> tuple[object, ...]:
        return self.store.model.gaussians, self.store.model.priors.tobytes()

    def work(self) -> Work:
        model = self.store.model
        return lambda progress: feature_report(model, progress)

    def show_waiting(self) -> None:
        self.result = None
        self.note.setText("…")
        for table in (self.features, self.discriminants):
            table.show_dots()

    def show_result(self, result: FeatureReport) -> None:
        self.result, table = result, feature_table(result)
        self.features.show_table(table)
        too_slow = tr("The error without each feature would take too long for this data.") * (
            result.errors_without is None
        )
        self.note.setText(f"{table.note} {too_slow}".strip())
        self.arrows.setVisible(len(result.model.features) > 3)
        self._show_discriminants()

    def _show_discriminants(self) -> None:
        if self.result is not None:
            table = discriminant_table(self.result, self.kind.value)
            self.discriminants.show_table(table)
            self.key.setText(table.note)
