"""Why the selected point gets its decisions: the terms, a worksheet and the boundaries' equations."""

from dataclasses import replace

import numpy as np

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.prose import Formula
from mahalanobis_lab.core.model.rules import BAYES_DISCRIMINANT
from mahalanobis_lab.core.results.explanation import (
    ScoreMargins,
    ScoreTerms,
    explain,
    explain_euclidean,
    term_table,
    typeset_terms,
    worksheet,
)
from mahalanobis_lab.core.scene.lesson import Panel

from ..state.store import Store
from ..widgets.bar_table import BarTable
from ..widgets.controls import Choice
from ..widgets.labels import label, show_prose, show_text, tip
from ..widgets.layouts import column, row
from ..widgets.margin_chart import MarginChart
from ..widgets.part import Part
from ..widgets.table_view import TableView
from .equation import EquationBox
from .point_tab import PointTab
from .priors import OnePrior


class WhyTab(PointTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sentence = label(wrap=True)
        self.terms = BarTable(tr("The Bayes score, term by term"), digits=5)
        self.terms.source.hints = (
            "",
            tr("Nearness: the only term that the Mahalanobis rule uses."),
            tr("Compactness: a class that spreads less has a higher density."),
            tr("The prior: how common the class is."),
            tr("The sum of the three terms. Bayes chooses the highest."),
        )
        self.terms.setToolTip(
            tip(tr("Each bar is the lead over the last class in its column, all on one scale."))
        )
        self.margins, self.prior = MarginChart(store), OnePrior(store)
        self.euclidean = label(wrap=True)
        self.sheet_class = Choice(
            tr("Worksheet class"), tr("The class to measure D from."), lambda _: self.refresh()
        )
        self.sheet = TableView(tr("Worksheet"))
        self.sheet_note = label(wrap=True, soft=True)
        sheet_heading = row(label(tr("Worksheet for class"), bold=True), self.sheet_class, None)
        self.formula, self.equation = label(), EquationBox(store)
        scores = Part(
            ("scores",), self.sentence, self.margins, Part((), self.prior), self.formula, self.terms
        )
        sheet = Part(("worksheet",), sheet_heading, self.sheet, self.sheet_note)
        self.body.setLayout(column(scores, Part((), self.euclidean), sheet))
        self.column.insertWidget(2, Part(("equation",), self.equation))

    def record(self, panel: Panel) -> Panel:
        about = (
            self.equation.classes.pair if panel.exhibit == "equation" else (self.sheet_class.currentIndex(),)
        )
        return replace(panel, classes=tuple(k for k in about if k >= 0))

    def restore(self, panel: Panel) -> None:
        if len(panel.classes) == 2:
            self.equation.classes.choose(self.store.scene, self.store.style, *panel.classes)
        elif panel.classes:
            self.sheet_class.offer_classes(self.store.scene, self.store.style, panel.classes[0])
            self.refresh()

    def show_point(self, index: int) -> None:
        store, predictions = self.store, self.store.predictions
        model = predictions.model
        sentence = typeset_terms(explain(predictions, index))
        show_prose(self.sentence, sentence, store.style.foreground, store.mode.moving)
        show_text(self.euclidean, explain_euclidean(predictions, index))
        margins = (
            ScoreMargins.of(predictions, index) if not model.is_singular and len(model.names) > 1 else None
        )
        self.terms.setVisible(margins is not None)
        self.formula.setVisible(margins is not None)
        if not store.mode.moving:
            show_prose(self.formula, [Formula(BAYES_DISCRIMINANT)], store.style.foreground)
        self.margins.show_margins(margins if margins and model.priors[margins.rival] > 0 else None)
        if margins is not None:
            terms = ScoreTerms.of(predictions, index)
            values = np.array([terms.distance, terms.spread, terms.prior, terms.total]).T
            leads = values - values.min(axis=0, where=np.isfinite(values), initial=np.inf)
            winners = {(k, 4) for k in predictions.winners("bayes", index)}
            winners |= {(k, 1) for k in predictions.winners("mahalanobis", index)}
            self.terms.show_bars(
                store, term_table(predictions, index), leads / max(leads.max(), 1e-300), winners
            )
        self.sheet_class.offer_classes(store.scene, store.style, self.sheet_class.currentIndex())
        table = worksheet(model, predictions.points[index], self.sheet_class.value)
        self.sheet.show_table(table, measure=not store.mode.moving)
        show_text(self.sheet_note, table.note)
