"""What rejecting buys: the error against the rejected share, with the cost's slider."""

from PyQt6.QtCore import Qt

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.rejection import Rejection, rejection
from mahalanobis_lab.core.results.thresholds import explain_rejection

from ...common.memo import Memo
from ...plots.losses import draw_rejection
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.labels import label, show_live_text, tip
from ..widgets.plot_view import PlotView
from .losses import RejectRow


class RejectionBox(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: Rejection | None = None
        self._marked = Memo[None]()
        self.reject, self.sentence = RejectRow(store), label(wrap=True)
        self.plot = PlotView(store, tr("Error against rejected share"), 225)
        self.plot.setCursor(Qt.CursorShape.CrossCursor)
        self.plot.setToolTip(tip(tr("Drag to choose the rejected share.")))
        self.plot.dragged.connect(self._drag)
        self.hold(self.reject, self.plot, self.sentence)

    def inputs(self) -> tuple[object, ...]:
        model = self.store.model
        return model.gaussians, model.priors.tobytes(), model.settings.loss

    def follow(self) -> None:
        super().follow()
        if self.isVisible() and (found := self.result) is not None:
            self._marked.get((found, self.store.scene.settings.reject), lambda: self._mark(found))

    def work(self) -> Work:
        model = self.store.model
        return lambda progress: rejection(model, progress)

    def show_waiting(self) -> None:
        self.result = None
        self.plot.show_plot(None)
        self.sentence.setText("…")

    def show_result(self, result: Rejection) -> None:
        self.result = result
        self.plot.show_plot(lambda axes, dark: draw_rejection(axes, result, dark=dark))
        self.follow()

    def _mark(self, found: Rejection) -> None:
        cost = self.store.scene.settings.reject
        marks = [] if cost is None else [(*found.under_model.at(cost), "")]
        self.plot.mark(marks, lambda axes, dark: draw_rejection(axes, found, cost, dark))
        show_live_text(self.sentence, explain_rejection(found, cost), self.store.mode.moving)

    def _drag(self, rejected: float, _: float) -> None:
        if self.result is not None:
            cost = float(f"{self.result.under_model.cost_for(min(max(rejected, 0), 1)):.4g}")
            self.store.step(
                tr("Change the Cost of Rejecting"), lambda s: s.with_losses(s.settings.loss, cost)
            )
