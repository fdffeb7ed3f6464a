"""The first tab: every class's distances and scores for the selected point."""

import numpy as np

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.model.rules import RuleKey, rule_hint
from mahalanobis_lab.core.results.decisions import distance_table
from mahalanobis_lab.core.results.explanation import explain

from ..state.store import Store
from ..widgets.bar_table import BarTable
from ..widgets.labels import label, show_live_text, show_text
from ..widgets.layouts import column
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
        self.sentence = label(wrap=True)
        self.body.setLayout(column(self.table, self.note, self.sentence))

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
