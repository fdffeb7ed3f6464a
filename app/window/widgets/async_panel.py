"""The base of panels whose results take time. They show a current result or none, never a stale one."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QLayout, QProgressBar, QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress

from ...common.memo import Memo
from ..state.jobs import LIVE_SECONDS, Background
from ..state.store import Store
from .labels import label, quiz_notice, show_text
from .layouts import button, column, row
from .store_widget import StoreWidget

Work = Callable[[Progress], Any]


class AsyncPanel(StoreWidget):
    follows_priors = True  # whether the work is quick enough to try at each step of a prior slider

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.background = Background(self)
        self.background.progressed.connect(self._show_progress)
        self.background.refused.connect(self._say)
        self.message, self.body, self.meter, self._bar = (
            label(wrap=True),
            QWidget(),
            QWidget(),
            QProgressBar(),
        )
        self._stop = button(tr("Cancel"), "", self._cancel)
        self._again = button(tr("Compute"), "", self.refresh)
        self.meter.setLayout(row(self._bar, self._stop))
        self.column = column(self.message, self._again, self.meter, self.body)
        self.setLayout(self.column)
        self._finished_for: object = None  # the Gaussians of the last result
        self._deferred = False

    def hold(self, *parts: QWidget | QLayout | None) -> None:
        self.body.setLayout(column(*parts))

    def fill_page(self) -> None:
        """For a panel that is a page by itself."""
        self.column.setContentsMargins(8, 8, 8, 8)
        self.column.addStretch(1)

    def work(self) -> Work:
        """The job for the present scene. A LabError from it is shown in place."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        raise NotImplementedError

    def show_waiting(self) -> None:
        """Take away whatever no longer holds."""
        raise NotImplementedError

    def inputs(self) -> tuple[object, ...]:
        return (self.store.model,)

    def follow(self) -> None:
        if self._deferred and not self.store.mode.moving:
            self._shown = Memo[None]()
        super().follow()

    def refresh(self) -> None:
        gaussians = self.store.model.gaussians
        self.background.cancel()
        self._deferred = False
        self._say(quiz_notice() if self.store.mode.concealed else "")
        if self.store.mode.concealed:
            return

        def deliver(result: Any) -> None:
            self._finished_for = gaussians
            self.meter.hide()
            self.show_result(result)

        priors_alone = self.follows_priors and gaussians is self._finished_for
        if self.store.mode.moving and not priors_alone:
            self._deferred = True
        else:
            self.background.start(self.work(), deliver, LIVE_SECONDS if priors_alone else 0)
        if self._deferred or self.background.busy:
            self.show_waiting()

    def hideEvent(self, event: QHideEvent | None) -> None:
        if self.background.busy:
            self.background.cancel()
            self._shown = Memo[None]()

    def _say(self, text: str) -> None:
        show_text(self.message, text)
        self.body.setVisible(not text)
        self.meter.hide()
        self._again.hide()

    def _show_progress(self, fraction: float) -> None:
        self._bar.setValue(round(100 * fraction))
        self.meter.show()

    def _cancel(self) -> None:
        self.background.cancel()
        self.meter.hide()
        self._again.show()
