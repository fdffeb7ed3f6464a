"""Which test points lie far from every class."""

from collections.abc import Callable

from PyQt6.QtCore import QObject

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.evaluation.far_points import far_from_all, none_can_be_far
from mahalanobis_lab.core.model.predictions import Predictions

from ...common.memo import Memo
from ...common.mode import Mode
from .jobs import Background


class FarPoints(QObject):
    """Exact cutoffs are found at once. Simulated ones are found at rest, and no point is marked until then."""

    def __init__(self, parent: QObject, announce: Callable[[], None]) -> None:
        super().__init__(parent)
        self._announce = announce
        self._background = Background(self)
        self._far = Memo[tuple[int, ...]]()
        self._asked: tuple[object, ...] = ()
        self._cutoffs: Floats | None = None

    def of(self, predictions: Predictions, mode: Mode) -> tuple[int, ...]:
        model = predictions.model
        if mode.concealed or none_can_be_far(predictions, mode.coverage):
            return ()
        from mahalanobis_lab.core.evaluation.cutoffs import needs_simulation, point_cutoffs

        if (model.gaussians, mode.coverage) != self._asked:
            self._background.cancel()
            self._cutoffs, self._asked = None, ()
            if not needs_simulation(model):
                self._cutoffs = point_cutoffs(model, mode.coverage)
            elif mode.moving:
                return ()
            else:
                self._background.start(
                    lambda progress: point_cutoffs(model, mode.coverage, progress), self._arrive
                )
            self._asked = (model.gaussians, mode.coverage)
        if self._cutoffs is None:
            return ()
        cutoffs = self._cutoffs
        return self._far.get(
            (predictions, self._asked),
            lambda: tuple(far_from_all(predictions, cutoffs, mode.coverage).nonzero()[0].tolist()),
        )

    def _arrive(self, cutoffs: Floats) -> None:
        self._cutoffs = cutoffs
        self._announce()
