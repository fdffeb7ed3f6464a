"""How good each rule is: three error figures side by side, and below them the detail."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QTabBar, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.confusion import UNDECIDED
from mahalanobis_lab.core.evaluation.summary import Evaluation, evaluate
from mahalanobis_lab.core.model.rules import RULES, rule_name
from mahalanobis_lab.core.results.error_sentences import error_warnings
from mahalanobis_lab.core.results.errors import (
    confusion_table,
    method_name,
    rate_table,
    risk_table,
    summary_table,
)
from mahalanobis_lab.core.scene.lesson import Exhibit, Panel

from ...common.memo import Memo
from ...common.mode import Highlight
from ...rendering.icons import class_icon
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice
from ..widgets.labels import label, show_text
from ..widgets.layouts import column, row
from ..widgets.part import Part
from ..widgets.table_view import TableView
from .experiment import ExperimentBox
from .held_out import HeldOutBox
from .minimax import MinimaxBox
from .pair import PairBox
from .priors import OnePrior
from .rejection import RejectionBox

_SECTIONS: tuple[tuple[Exhibit, ...], ...] = (
    ("errors", "confusion"),
    ("test",),
    ("roc", "chernoff"),
    ("minimax",),
    ("rejection",),
    ("experiment",),
)


class ErrorsTab(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.rates, self.pair, self.experiment = RatesBox(store), PairBox(store), ExperimentBox(store)
        self.minimax, self.rejection = MinimaxBox(store), RejectionBox(store)
        self.test = HeldOutBox(store)
        self._boxes = (self.rates, self.test, self.pair, self.minimax, self.rejection, self.experiment)
        self.prior, self.sections = OnePrior(store), QTabBar()
        self.sections.setDrawBase(False)
        for title in (
            tr("Rates"),
            tr("Test"),
            tr("ROC, bounds"),
            tr("Minimax"),
            tr("Reject"),
            tr("Experiment"),
        ):
            self.sections.addTab(title)
        self.sections.currentChanged.connect(self._show_section)
        self.setLayout(column(Part((), self.sections, self.prior), *self._boxes, None, margin=8))
        self._show_section(0)

    def record(self, panel: Panel) -> Panel:
        shown = _SECTIONS[self.sections.currentIndex()]
        exhibit = (
            self.pair.kind.value if "roc" in shown else panel.exhibit if panel.exhibit in shown else shown[0]
        )
        rule, method = self.rates.rule.value, self.rates.method.value
        return replace(
            panel,
            exhibit="none" if panel.exhibit == "none" else exhibit,
            classes=tuple(
                k for k in (self.minimax if "minimax" in shown else self.pair).classes.pair if k >= 0
            ),
            confusion=rule and (rule, method),
        )

    def restore(self, panel: Panel) -> None:
        store = self.pair.store
        self.pair.kind.setCurrentIndex(int(panel.exhibit == "chernoff"))
        self.sections.setCurrentIndex(
            next((i for i, shown in enumerate(_SECTIONS) if panel.exhibit in shown), 0)
        )
        for box in (self.pair, self.minimax):
            box.classes.choose(store.scene, store.style, *panel.pair(len(store.model.names)))
        self.rates.choose_confusion(*(panel.confusion or (store.model.rule_or_fallback("risk"), "training")))

    def _show_section(self, chosen: int) -> None:
        for index, section in enumerate(self._boxes):
            section.setVisible(index == chosen)


class RatesBox(AsyncPanel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: Evaluation | None = None
        self._last: Evaluation | None = None
        self._own: Highlight | None = None  # the selection that a cell has made
        self._followed = Memo[None]()
        self.summary, self.explanation = TableView(tr("Error rates")), label(wrap=True)
        self.summary.source.hints = (
            "",
            tr("On the samples that the model was fitted to. It runs low."),
            tr("Each sample is judged by a model fitted without it."),
            tr("If the fitted Gaussians were the truth."),
        )
        self.risks = TableView(tr("Risk: the mean loss"))
        self.risks.source.digits = 4
        self.risks.hide()
        self.summary.export = lambda: rate_table(self.result) if self.result else self.summary.source.table
        self.rule, self.method = (
            Choice(name, "", lambda _: self._show_confusion()) for name in (tr("Rule"), tr("Method"))
        )
        self.confusion, self.warning = TableView(tr("Confusion"), max_rows=8), label(wrap=True)
        self.confusion.choose_cells()
        self.confusion.cell_chosen.connect(self._highlight)
        heading = row(label(tr("Confusion"), bold=True), self.rule, self.method, None)
        key = label(tr("Rows are true classes. Select a cell to see its samples."), wrap=True, soft=True)
        self.hold(
            Part(("errors", "confusion"), self.summary),
            Part(("errors",), self.risks),
            Part(("errors",), self.explanation, self.warning),
            Part(("errors", "confusion"), heading, self.confusion),
            Part((), key),
        )

    def choose_confusion(self, rule: str, method: str) -> None:
        """The choices hold these until there is a result to offer them all."""
        self.rule.offer([(rule, "")], rule)
        self.method.offer([(method, "")], method)
        if self.result is not None:
            self.show_result(self.result)

    def work(self) -> Work:
        model, last = self.store.model, self._last
        return lambda progress: evaluate(model, progress, previous=last)

    def show_waiting(self) -> None:
        self.result = None
        for table in (self.summary, self.risks, self.confusion):
            table.show_dots()
        self.explanation.setText("…")
        self.warning.hide()

    def show_result(self, result: Evaluation) -> None:
        self.result = self._last = result
        table = summary_table(result)
        self.summary.show_table(table, measure=not self.store.mode.moving)
        self.explanation.setText(table.note)
        self.risks.setVisible(result.model.settings.has_losses)
        self.risks.show_table(risk_table(result), measure=not self.store.mode.moving)
        show_text(self.warning, " ".join(error_warnings(result)), self.store.style.warning)
        self.rule.offer([(rule, rule_name(rule)) for rule in reversed(result.model.rules)], self.rule.value)
        methods = {"training": result.training, "leave_one_out": result.leave_one_out}
        self.method.offer(
            [(field, method_name(found)) for field, found in methods.items()], self.method.value
        )
        self._show_confusion()

    def _show_confusion(self) -> None:
        if self.result is not None:
            table = confusion_table(
                self.result.model, getattr(self.result, self.method.value), self.rule.value
            )
            icons = [class_icon(data, self.store.style) for data in self.store.scene.data.classes]
            self.confusion.show_table(table, icons)
            for cell in self.confusion.selectedIndexes() if self._own is self.store.mode.highlight else ():
                self._highlight(cell.row(), cell.column())
            self._follow_selection()

    def _highlight(self, true: int, index: int) -> None:
        if self.result is not None:
            model = self.result.model
            confusion = getattr(self.result, self.method.value).rules[self.rule.value]
            n_actions = len(model.actions if RULES[self.rule.value].can_reject else model.names)
            rows = {true: confusion.samples(true, UNDECIDED if index > n_actions else index - 1)}
            self._own = Highlight(model.samples, rows) if index else None
            self.store.set_mode(highlight=self._own)

    def follow(self) -> None:
        super().follow()
        self._follow_selection()

    def _follow_selection(self) -> None:
        if self.isVisible() and self.result is not None:
            highlight = self.store.mode.highlight
            self._followed.get(
                (highlight, self.result, self.rule.value, self.method.value), self._show_selection
            )

    def _show_selection(self) -> None:
        """Samples that were selected elsewhere select their cell, if they share one."""
        assert self.result is not None
        highlight, model = self.store.mode.highlight, self.result.model
        if highlight is not None and highlight is self._own and highlight.rows_in(model):
            return
        predicted = getattr(self.result, self.method.value).rules[self.rule.value].predicted
        rows = highlight.rows_in(model) if highlight else {}
        cells = [(k, action) for k, own in rows.items() for action in np.unique(predicted[k][own]).tolist()]
        if len(cells) == 1:
            true, action = cells[0]
            self.confusion.choose_cell(
                true, self.confusion.source.columnCount() - 1 if action == UNDECIDED else action + 1
            )
        else:
            self.confusion.clearSelection()
