"""For one pair of classes: the Bhattacharyya and Chernoff bounds, and the ROC curve."""

from dataclasses import replace

from matplotlib.axes import Axes

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.evaluation.bounds import PairBounds, pair_bounds
from mahalanobis_lab.core.evaluation.roc import Roc, roc
from mahalanobis_lab.core.results.errors import pair_table

from ...common.style import Style
from ...plots.pairs import draw_chernoff, draw_roc
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice, PairChoice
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
        self.hold(self.table, Part((), self.note), self.plot)
        self._last: Roc | None = None
        self._plotted: tuple[object, ...] = ()

    def inputs(self) -> tuple[object, ...]:
        return self.store.model, self.classes.pair, self.kind.value

    def refresh(self) -> None:
        self.classes.offer(self.store.scene, self.store.style)
        super().refresh()

    def work(self) -> Work:
        model, (first, second), last = self.store.model, self.classes.pair, self._last

        def compute(progress: Progress) -> tuple[PairBounds, Roc]:
            if len(model.names) < 2:
                raise LabError(tr("Bounds and ROC curves compare two classes, and there is only one."))
            return pair_bounds(model, first, second), roc(model, first, second, progress, last)

        return compute

    def show_waiting(self) -> None:
        self.table.show_dots()
        self.plot.mark([])
        if self._plotted != self._plot_inputs():
            self._plotted = ()
            self.plot.show_plot(None)

    def show_result(self, result: tuple[PairBounds, Roc]) -> None:
        bounds, curve = result
        self._last = curve
        table = pair_table(bounds, curve)
        self.table.desk_columns = (1, 2) if self.kind.value == "roc" else range(3, len(table.header))
        self.table.show_table(table, measure=not self.store.mode.moving)
        self.note.setText(table.note)
        # The curve does not depend on the priors, so only Bayes's point on it has to follow them.
        others = replace(curve, points={rule: at for rule, at in curve.points.items() if rule != "bayes"})
        if self._plotted != self._plot_inputs():
            self._plotted = self._plot_inputs()
            self.plot.show_plot(self._drawing(bounds, others if self.kind.value == "roc" else curve))
        if self.kind.value == "roc":
            point = curve.points["bayes"]
            self.plot.mark([(point.false_alarm, point.hit, tr("Bayes"))], self._drawing(bounds, curve))

    def _plot_inputs(self) -> tuple[object, ...]:
        model = self.store.model
        return model.gaussians if self.kind.value == "roc" else model, self.classes.pair, self.store.style

    def _drawing(self, bounds: PairBounds, curve: Roc) -> Draw:
        data, is_roc = self.store.scene.data, self.kind.value == "roc"

        def draw(axes: Axes, dark: bool) -> None:
            colours = [Style(dark).colour_of(c) for c in data.classes]
            if is_roc:
                draw_roc(axes, curve, data.names, colours, dark)
            else:
                draw_chernoff(axes, bounds, data.names, colours, dark, curve.points["bayes"].error)

        return draw
