"""The controls of the whitening: which class, and how far."""

from mahalanobis_lab.core.base.language import tr

from ..state.animator import Animator
from ..state.store import Store
from ..widgets.controls import Choice, GestureSlider
from ..widgets.labels import label
from ..widgets.layouts import button
from .bar import Bar


class WhiteningBar(Bar):
    def __init__(self, store: Store, animator: Animator) -> None:
        super().__init__(store)
        self._animator = animator
        self.target = Choice(tr("Whitened class"), tr("The class that becomes a sphere."), self._choose)
        self.amount = GestureSlider(
            store, tr("Whiten class"), lambda scene, amount: scene.with_view(whitening=amount)
        )
        self.amount.setMinimumWidth(160)
        replay = button(tr("Replay"), tr("Run the morph again."), lambda: self._choose(self.target.value))
        ends = label(tr("as measured"), soft=True), label(tr("a sphere"), soft=True)
        self.hold(label(tr("Whiten class")), self.target, ends[0], self.amount, ends[1], None, replay)

    def wanted(self) -> bool:
        return self.store.scene.view.whitened_class is not None and not self.store.mode.presenting

    def inputs(self) -> tuple[object, ...]:
        return self.store.scene.data, self.store.scene.view

    def refresh(self) -> None:
        scene = self.store.scene
        index = next((k for k, name in enumerate(scene.data.names) if name == scene.view.whitened_class), 0)
        self.target.offer_classes(scene, self.store.style, index)
        self.amount.show_fraction(scene.view.whitening)

    def _choose(self, index: int) -> None:
        self.store.attempt(lambda: self._animator.whiten_class(index))
