"""The captions of the step on show, with their slow facts worked out on a thread."""

from collections.abc import Callable

from PyQt6.QtCore import QObject

from mahalanobis_lab.core.base.prose import Prose
from mahalanobis_lab.core.lessons.captions import Captions
from mahalanobis_lab.core.scene.lesson import Step

from .jobs import LIVE_SECONDS, Background
from .store import Store


class LiveCaptions:
    def __init__(self, owner: QObject, store: Store, learnt: Callable[[], None]) -> None:
        self._store, self._learnt = store, learnt
        self._captions, self._background = Captions(), Background(owner)

    def filled(self, step: Step) -> Prose:
        store = self._store
        self._work_out(step)
        return self._captions.filled(step, store.scene, store.model, True, store.mode.concealed)

    def bad_facts(self, step: Step) -> list[str]:
        self._work_out(step)
        return self._captions.bad_facts(step, self._store.scene, self._store.model, hurried=True)

    def _work_out(self, step: Step) -> None:
        store = self._store
        self._background.cancel()
        if not store.mode.moving and (work := self._captions.slow_work(step, store.scene, store.model)):
            self._background.start(work, lambda _: self._learnt(), LIVE_SECONDS)
