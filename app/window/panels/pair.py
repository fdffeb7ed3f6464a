"""For one pair of classes: the Bhattacharyya and Chernoff bounds, and the ROC curve, on which the rule can be moved."""

from dataclasses import replace
from functools import partial

from matplotlib.axes import Axes
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_share
from mahalanobis_lab.core.evaluation.bounds import PairBounds, pair_bounds
from mahalanobis_lab.core.evaluation.ratio_tests import RatioTest, loss_for_ratio, neyman_pearson
from mahalanobis_lab.core.evaluation.roc import Roc, SampleRoc, roc, sample_roc
from mahalanobis_lab.core.model.rules import RULES, rule_name
from mahalanobis_lab.core.results.errors import pair_table
from mahalanobis_lab.core.scene.row_edits import held_out_points
from mahalanobis_lab.core.scene.scene import Scene

from ...common.style import Style
from ...plots.pairs import draw_chernoff, draw_roc
from ..state.jobs import Background
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice, NumberField, PairChoice
from ..widgets.labels import label
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.plot_view import Draw, PlotView
from ..widgets.table_view import TableView


class PairBox(AsyncPanel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.classes = PairChoice(self.follow)
        self.kind = Choice(tr("Plot"), "", lambda _: self.follow())
        self.kind.offer([("roc", tr("ROC curve")), ("chernoff", tr("Chernoff curve"))], "roc")
        self.table, self.plot = TableView(tr("Bounds and ROC")), PlotView(store, tr("Plot"), 190)
        self.table.source.digits = 4
        self.column.insertLayout(
            0,
            row(
                self.classes,
                Part((), self.kind),
                None,
                Part((), button(tr("Save Plot…"), "", self.plot.save)),
            ),
        )
        self.note = label(wrap=True, soft=True)
        self.plot.dragged.connect(self._drag)
        self.false_alarm, self._solving = (
            NumberField(tr("False alarms"), self._false_alarm_typed),
            Background(self),
        )
        self._solving.refused.connect(store.refused)
        hint = label(tr("Neyman–Pearson: drag on the curve, or type the false alarms"), wrap=True)
        self.neyman_pearson = QWidget()
        self.neyman_pearson.setLayout(row(hint, self.false_alarm))
        self.hold(self.table, self.plot, Part((), self.neyman_pearson, self.note))
        self._last: Roc | None = None
        self._samples: SampleRoc | None = None
        self._plotted: tuple[object, ...] = ()

    def inputs(self) -> tuple[object, ...]:
        return self.store.model, self.classes.pair, self.kind.value

    def refresh(self) -> None:
        self.classes.offer(self.store.scene, self.store.style)
        super().refresh()

    def work(self) -> Work:
        model, (first, second), last = self.store.model, self.classes.pair, self._last

        scene, known = self.store.scene, self._samples if self._plotted == self._plot_inputs() else None

        def compute(progress: Progress) -> tuple[PairBounds, Roc, SampleRoc | None]:
            if len(model.names) < 2:
                raise LabError(tr("Bounds and ROC curves compare two classes, and there is only one."))
            bounds, curve = pair_bounds(model, first, second), roc(model, first, second, progress, last)
            return bounds, curve, known or sample_roc(model, first, second, held_out_points(scene))

        return compute

    def show_waiting(self) -> None:
        self.table.show_dots()
        self.plot.mark([])
        if self._plotted != self._plot_inputs():
            self._plotted = ()
            self.plot.show_plot(None)

    def show_result(self, result: tuple[PairBounds, Roc, SampleRoc | None]) -> None:
        bounds, curve, self._samples = result
        self._last = curve
        table = pair_table(bounds, curve)
        self.table.desk_columns = (1, 2) if self.kind.value == "roc" else range(3, len(table.header))
        self.table.show_table(table, measure=not self.store.mode.moving)
        self.note.setText(table.note)
        self.neyman_pearson.setVisible(self.kind.value == "roc")
        self.plot.setCursor(
            Qt.CursorShape.CrossCursor if self.kind.value == "roc" else Qt.CursorShape.ArrowCursor
        )
        self.false_alarm.setText(
            shown(curve.points[self.store.model.rule_or_fallback("risk")].false_alarm, 3)
        )
        # The curve depends on neither priors nor losses, so only the points of some rules have to follow them.
        moving = {rule: at for rule, at in curve.points.items() if RULES[rule].uses_priors}
        others = replace(curve, points={rule: at for rule, at in curve.points.items() if rule not in moving})
        if self._plotted != self._plot_inputs():
            self._plotted = self._plot_inputs()
            self.plot.show_plot(self._drawing(bounds, others if self.kind.value == "roc" else curve))
        if self.kind.value == "roc":
            marks = [(at.false_alarm, at.hit, rule_name(rule)) for rule, at in moving.items()]
            self.plot.mark(marks, self._drawing(bounds, curve))

    def _drag(self, false_alarm: float, hit: float) -> None:
        if self.kind.value == "roc" and self._last is not None:
            log_ratio = self._last.log_ratio_near(false_alarm, hit)
            self.store.step(tr("Move Threshold"), partial(self._testing_at, self.classes.pair, log_ratio, 4))

    def _false_alarm_typed(self, text: str) -> None:
        model, pair = self.store.model, self.classes.pair

        def deliver(test: RatioTest) -> None:
            if self.store.model.gaussians is model.gaussians:
                self.store.edit(tr("Move Threshold"), partial(self._testing_at, pair, test.log_ratio, 7))

        self._solving.start(
            lambda progress: neyman_pearson(model, *pair, parse_share(text), progress), deliver
        )

    def _testing_at(self, pair: tuple[int, int], log_ratio: float, digits: int, scene: Scene) -> Scene:
        loss = loss_for_ratio(self.store.model, *pair, log_ratio, digits)
        return scene.with_losses(loss, None).with_view(rule="risk")

    def _plot_inputs(self) -> tuple[object, ...]:
        model = self.store.model
        return model.gaussians if self.kind.value == "roc" else model, self.classes.pair, self.store.style

    def _drawing(self, bounds: PairBounds, curve: Roc) -> Draw:
        data, samples, is_roc = self.store.scene.data, self._samples, self.kind.value == "roc"

        def draw(axes: Axes, dark: bool) -> None:
            colours = [Style(dark).colour_of(c) for c in data.classes]
            if is_roc:
                draw_roc(axes, curve, data.names, colours, dark, samples)
            else:
                draw_chernoff(axes, bounds, data.names, colours, dark, curve.points["bayes"].error)

        return draw
