"""For one pair of classes: the risk against the prior, with the present rule's tangent and the minimax point."""

from functools import partial

import numpy as np
from PyQt6.QtCore import Qt

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.evaluation.ratio_tests import Minimax, minimax, priors_for_pair, tangent
from mahalanobis_lab.core.evaluation.roc import Roc, roc
from mahalanobis_lab.core.evaluation.work import priors_among
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results.thresholds import explain_minimax
from mahalanobis_lab.core.scene.scene import Scene

from ...plots.losses import draw_minimax
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import PairChoice
from ..widgets.labels import label, show_live_text, tip
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.plot_view import PlotView


class MinimaxBox(AsyncPanel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.classes, self.sentence = PairChoice(self.follow), label(wrap=True)
        self.plot = PlotView(store, tr("Minimax"), 215)
        self.plot.setCursor(Qt.CursorShape.CrossCursor)
        self.plot.setToolTip(
            tip(tr("Drag to change the prior. The two classes stand alone here, and nothing is rejected."))
        )
        self.plot.dragged.connect(self._drag)
        self.use = button(tr("Use Minimax"), tr("Set the priors to those of the minimax point."), self._use)
        saver = button(tr("Save Plot…"), "", self.plot.save)
        self.column.insertLayout(0, row(self.classes, None, self.use, Part((), saver)))
        self.hold(self.plot, self.sentence)
        self._last: tuple[Roc, Minimax] | None = None
        self._plotted: tuple[object, ...] = ()

    def inputs(self) -> tuple[object, ...]:
        return self.store.model, self.classes.pair

    def refresh(self) -> None:
        self.classes.offer(self.store.scene, self.store.style)
        self.use.setEnabled(self._plotted == self._plot_inputs())
        super().refresh()

    def work(self) -> Work:
        model, pair = self.store.model.with_losses(self.store.model.settings.loss), self.classes.pair
        curve, found = self._last if self._last and self._plotted == self._plot_inputs() else (None, None)

        def compute(progress: Progress) -> tuple[Model, Roc, Minimax]:
            return model, roc(model, *pair, progress, curve), found or minimax(model, *pair, progress)

        return compute

    def show_waiting(self) -> None:
        show_live_text(self.sentence, "…", self.store.mode.moving)
        self.plot.mark([])
        if self._plotted != self._plot_inputs():
            self._plotted = ()
            self.plot.show_plot(None)

    def show_result(self, result: tuple[Model, Roc, Minimax]) -> None:
        model, curve, found = result
        self._last, ends = (curve, found), tangent(model, curve)
        self.use.setEnabled(True)
        if self._plotted != self._plot_inputs():
            self._plotted = self._plot_inputs()
            self.plot.show_plot(lambda axes, dark: draw_minimax(axes, *result, dark, with_tangent=False))
        prior = float(priors_among(model, self.classes.pair)[0])
        self.plot.mark(
            [(prior, float(np.interp(prior, (0, 1), ends)), "")],
            lambda axes, dark: draw_minimax(axes, *result, dark),
            np.column_stack([(0, 1), ends]),
        )
        show_live_text(self.sentence, explain_minimax(model, found, max(ends)), self.store.mode.moving)

    def _plot_inputs(self) -> tuple[object, ...]:
        return self.store.model.gaussians, self.store.model.settings.loss, self.classes.pair, self.store.style

    def _with_shares(self, shares: tuple[float, float], scene: Scene) -> Scene:
        return scene.with_settings(priors=priors_for_pair(self.store.model, *self.classes.pair, shares))

    def _drag(self, prior: float, _: float) -> None:
        prior = round(min(max(prior, 0.001), 0.999), 3)
        self.store.step(tr("Change Priors"), partial(self._with_shares, (prior, 1 - prior)))

    def _use(self) -> None:
        if self._last is not None:
            self.store.edit(tr("Change Priors"), partial(self._with_shares, self._last[1].priors))
