"""Outliers: each sample's and the selected point's D with its tail probability, linked to the view."""

from dataclasses import replace

import numpy as np
from PyQt6.QtWidgets import QCheckBox

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.evaluation.screening import Outliers, QuantilePlot, outliers
from mahalanobis_lab.core.results import outliers as outlier_results

from ...common.memo import Memo
from ...common.mode import Highlight
from ...plots.quantiles import draw_quantiles
from ..state.store import Store
from ..view.moves import pick_sample
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice
from ..widgets.labels import label, show_text, tip
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.plot_view import PlotView
from ..widgets.table_view import TableView

_COVERAGES = (0.9, 0.95, 0.975, 0.99, 0.999)
_MAX_LISTED = 1000
_MAX_RINGED = 200
_PICK_PIXELS = 10

_Result = tuple[Outliers, dict[int, QuantilePlot], list[outlier_results.RankedSample]]


class OutliersTab(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: _Result | None = None
        self._live = Memo[None]()
        hint = tr("The share of clean samples that fall inside the cutoff.")
        self.coverage = Choice(tr("Coverage"), hint, lambda share: store.set_mode(coverage=share))
        self.robust = QCheckBox(tr("Robust"))
        self.robust.setToolTip(
            tip(tr("Fit the bulk alone, so that a group of outliers cannot hide by widening the shells."))
        )
        self.robust.clicked.connect(self._use_robust)
        self._other_estimator = "sample"
        self.plot = PlotView(store, tr("Q–Q plot"), 205)
        self.plot.setToolTip(
            tip(tr("Gaussian samples lie along the dotted line. Click one to find it in the view."))
        )
        self.plot.clicked.connect(self._pick_in_plot)
        self.flagged = button("", tr("Ring the samples beyond the cutoff in the view."), self._ring_flagged)
        self.samples, self.points, self.cutoffs = (
            TableView(name, 5) for name in (tr("Samples"), tr("Test points"), tr("Cutoffs"))
        )
        for table in (self.samples, self.points, self.cutoffs):
            table.source.digits = 4
        self.cutoffs.desk_columns = (1,)
        self.samples.choose_cells(whole_rows=True)
        self.samples.cell_chosen.connect(self._pick_in_table)
        self.note = label(wrap=True, soft=True)
        saver = button(tr("Save Plot…"), "", self.plot.save)
        self.column.insertLayout(0, row(self.coverage, self.robust, None, self.flagged, Part((), saver)))
        self.fill_page()
        self.hold(
            Part(("outliers",), self.points),
            Part(("quantiles",), self.plot),
            Part(("outliers",), self.samples, self.cutoffs),
            Part((), self.note),
        )

    def inputs(self) -> tuple[object, ...]:
        return self.store.model.gaussians, self.store.mode.coverage

    def follow(self) -> None:
        super().follow()
        if self.isVisible() and self.result is not None:
            scene = self.store.scene
            self._live.get(
                (self.result[0], scene.points, scene.selected, self.store.mode.highlight), self._show_live
            )

    def refresh(self) -> None:
        self.coverage.offer(
            [(share, tr("Coverage {share:g} %", share=100 * share)) for share in _COVERAGES],
            self.store.mode.coverage,
        )
        self.robust.setChecked(self.store.scene.settings.estimator == "robust")
        self.show_waiting()
        super().refresh()

    def work(self) -> Work:
        scene, model, coverage = self.store.scene, self.store.model, self.store.mode.coverage

        def compute(progress: Progress) -> _Result:
            found = outliers(model, coverage, progress)
            return found, found.quantile_plots(), outlier_results.ranked_samples(scene, found, _MAX_LISTED)

        return compute

    def show_waiting(self) -> None:
        self.result = None
        self.plot.show_plot(None)
        self.flagged.setText(tr("Outliers: {count}", count="…"))
        for table in (self.samples, self.points, self.cutoffs):
            table.show_dots()
        show_text(self.note, "")

    def show_result(self, result: _Result) -> None:
        self.result = result
        (found, plots, listed), classes = result, self.store.scene.data.classes
        self.plot.show_plot(lambda axes, dark: draw_quantiles(axes, found, classes, dark, plots))
        count = sum(len(part.flagged) for part in found.classes if part)
        self.flagged.setText(tr("Outliers: {count}", count=count))
        cutoffs = outlier_results.cutoff_table(found)
        self.samples.show_table(outlier_results.ranked_table(found, listed))
        self.cutoffs.show_table(
            cutoffs.only(0, 1, 2, 3, 5)
        )  # the names of the distributions are left to the copy
        self.cutoffs.export = lambda: cutoffs
        show_text(self.note, f"{outlier_results.omission_note(found, listed)} {cutoffs.note}".strip())
        highlight = self.store.mode.highlight
        if 0 < count <= _MAX_RINGED and not (
            self.store.mode.editing or (highlight and highlight.rows_in(found.model))
        ):
            self._ring_flagged()
        self.follow()

    def _use_robust(self, robust: bool) -> None:
        if robust:
            self._other_estimator = self.store.scene.settings.estimator
        estimator = "robust" if robust else self._other_estimator
        self.store.edit(tr("Change the Model"), lambda scene: scene.with_settings(estimator=estimator))

    def _show_live(self) -> None:
        assert self.result is not None
        (found, plots, _), scene, highlight = self.result, self.store.scene, self.store.mode.highlight
        self.points.setVisible(scene.selected is not None)
        if scene.selected is not None:
            alone = replace(scene, points=(scene.points[scene.selected],), selected=0)
            self.points.show_table(
                outlier_results.point_table(alone, found), measure=not self.store.mode.moving
            )
        rows = highlight.rows_in(self.store.model) if highlight else {}
        ringed = [(plots[k], np.isin(plots[k].indices, rows[k])) for k in rows.keys() & plots.keys()]
        marks = [
            (x, y, "")
            for plot, ring in ringed
            for x, y in zip(plot.expected[ring], plot.observed[ring], strict=True)
        ]
        self.plot.mark(marks[:_MAX_RINGED])

    def _pick_in_plot(self, x: float, y: float) -> None:
        nearest = []
        for k, plot in self.result[1].items() if self.result else ():
            if (pixels := self.plot.to_pixels(np.stack([plot.expected, plot.observed], axis=1))) is not None:
                gaps = np.linalg.norm(pixels - (x, y), axis=1)
                nearest.append((gaps.min(), k, int(plot.indices[gaps.argmin()])))
        if nearest and min(nearest)[0] <= _PICK_PIXELS:
            pick_sample(self.store, min(nearest)[1:])
        else:
            self.store.set_mode(highlight=None)

    def _pick_in_table(self, index: int, _: int) -> None:
        if self.result is not None:
            pick_sample(self.store, (self.result[2][index].group, self.result[2][index].row))

    def _ring_flagged(self) -> None:
        if self.result is not None:
            rows = {
                k: part.flagged for k, part in enumerate(self.result[0].classes) if part and len(part.flagged)
            }
            self.store.set_mode(highlight=Highlight(self.store.model.samples, rows) if rows else None)
