"""The first tab: every class's distances and scores for the selected point."""

import numpy as np
from PyQt6.QtWidgets import QLabel

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.model.rules import RuleKey, rule_hint
from mahalanobis_lab.core.results.decisions import distance_table
from mahalanobis_lab.core.results.explanation import explain
from mahalanobis_lab.core.results.missing_features import explain_missing, filling_table, with_means
from mahalanobis_lab.core.results.risks import explain_risk, risk_terms

from ..state.store import Store
from ..widgets.bar_table import BarTable
from ..widgets.labels import far_point_notice, label, show_live_text, show_text
from ..widgets.layouts import column
from ..widgets.part import Part
from .point_tab import PointTab

_DECIDING_COLUMNS: dict[RuleKey, tuple[int, ...]] = {
    "euclidean": (1,),
    "mahalanobis": (2, 3),
    "bayes": (4, 5),
}


class DistancesTab(PointTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.table = BarTable(tr("Distances and scores"))
        self.table.source.hints = (
            "",
            rule_hint("euclidean"),
            rule_hint("mahalanobis"),
            tr("D² = (x − μ)ᵀΣ⁻¹(x − μ), which MATLAB's mahal returns."),
            rule_hint("bayes"),
            tr("The probability of each class given the point: p(x|ω)P(ω) over its sum."),
        )
        self.table.desk_columns = (3,)
        self.note = label(wrap=True, soft=True)
        self.sentence, self.caution = label(wrap=True), label(wrap=True)
        self.risks, self.risk_sentence = BarTable(tr("Conditional risks"), digits=4), label(wrap=True)
        self.filling, self.filling_sentence = (
            BarTable(tr("Marginal, and with the mean filled in"), 4),
            label(wrap=True),
        )
        self.body.setLayout(
            column(
                Part(("distances",), self.table, self.note, self.sentence, self.caution),
                Part(("risks",), self.risks, self.risk_sentence),
                Part(("missing",), self.filling_sentence, self.filling),
            )
        )

    def inputs(self) -> tuple[object, ...]:
        return *super().inputs(), self.store.mode.far_points

    def show_point(self, index: int) -> None:
        predictions = self.store.predictions
        table = distance_table(self.store.scene, predictions, only=index).only(*range(1, 7))
        columns = (
            predictions.euclidean,
            predictions.distances,
            predictions.squared,
            predictions.posteriors,
            predictions.posteriors,
        )
        values = np.fmax(np.array([numbers[index] for numbers in columns]).T, 0)  # undefined is 0
        longest = np.maximum(values.max(axis=0), [1e-300] * 4 + [1.0])
        winners = {
            (k, c)
            for rule, cs in _DECIDING_COLUMNS.items()
            for k in predictions.winners(rule, index)
            for c in cs
        }
        self.table.show_bars(self.store, table, values / longest, winners)
        show_text(self.note, table.note)
        show_live_text(self.sentence, explain(predictions, index), self.store.mode.moving)
        far, notice = index in self.store.mode.far_points, far_point_notice(len(self.store.model.names))
        show_text(self.caution, f"⚠ {notice}" if far else "", self.store.style.warning)
        self._show_risks(index)
        self._show_filling(index)

    def _show_risks(self, index: int) -> None:
        predictions, absent = (
            self.store.predictions,
            tr("There are no losses. Choose “Losses” below to set them."),
        )
        if self._explain(self.risks, self.risk_sentence, explain_risk(predictions, index), absent):
            table = risk_terms(predictions, index)
            values = np.array([cells[1:] for cells in table.rows])
            winners = {(action, values.shape[1]) for action in predictions.winners("risk", index)}
            self.risks.show_bars(self.store, table, values / (values.max() or 1), winners)

    def _show_filling(self, index: int) -> None:
        predictions, absent = (
            self.store.predictions,
            tr("This point has every feature. To leave one out, press Esc and type ? for it."),
        )
        if self._explain(self.filling, self.filling_sentence, explain_missing(predictions, index), absent):
            table, filled = filling_table(predictions, index), with_means(predictions, index)
            values = np.fmax(np.array([cells[1:] for cells in table.rows]), 0)
            longest = values[:, ::2].max() or 1
            winners = {(k, 2) for k in predictions.winners("bayes", index)}
            winners |= {(k, 4) for k in filled.winners("bayes", 0)}
            self.filling.show_bars(self.store, table, values / (longest, 1, longest, 1), winners)

    def _explain(self, table: BarTable, target: QLabel, sentence: str, absent: str) -> bool:
        """Whether there is anything to show. While presenting, the room is told why not."""
        text = sentence or absent * self.store.mode.presenting
        table.setVisible(bool(sentence))
        target.setVisible(bool(text))
        if text:
            show_live_text(target, text, self.store.mode.moving)
        return bool(sentence)
