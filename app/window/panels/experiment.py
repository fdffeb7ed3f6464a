"""The seeded experiment: error against the number of training samples."""

from PyQt6.QtWidgets import QSpinBox

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.experiment import Experiment, experiment
from mahalanobis_lab.core.results.errors import experiment_table

from ...plots.learning import draw_learning_curve
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.labels import label, tip
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.plot_view import PlotView
from ..widgets.table_export import copy_table


class ExperimentBox(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.result: Experiment | None = None
        self.seed = QSpinBox()
        self.seed.setRange(0, 999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName(tr("Seed"))
        self.seed.setToolTip(tip(tr("The same seed draws the same samples.")))
        self.seed.valueChanged.connect(self.follow)
        self.plot, self.note = PlotView(store, tr("Experiment"), 215), label(wrap=True, soft=True)
        copier = button(tr("Copy"), "", self._copy)
        saver = button(tr("Save Plot…"), "", self.plot.save)
        about = label(
            tr("Draw n samples a class from these Gaussians, fit them, and test on fresh ones."), wrap=True
        )
        self.hold(
            about,
            self.plot,
            Part((), row(label(tr("Seed")), self.seed, None, copier, saver), self.note),
        )

    def inputs(self) -> tuple[object, ...]:
        return self.store.model, self.seed.value()

    def work(self) -> Work:
        model, seed = self.store.model, self.seed.value()
        return lambda progress: experiment(model, seed=seed, progress=progress)

    def show_waiting(self) -> None:
        self.result = None
        self.plot.show_plot(None)
        self.note.setText("")

    def show_result(self, result: Experiment) -> None:
        self.result = result
        self.plot.show_plot(lambda axes, dark: draw_learning_curve(axes, result, dark))
        self.note.setText(experiment_table(result).note)

    def _copy(self) -> None:
        if self.result is not None:
            copy_table(experiment_table(self.result))
