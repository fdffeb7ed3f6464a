"""The strip that shows while samples are being edited."""

from mahalanobis_lab.core.base.language import tr

from ..state.store import Store
from ..view import moves
from ..widgets.controls import Choice
from ..widgets.labels import label
from ..widgets.layouts import button
from .bar import Bar


class EditingBar(Bar):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.target = Choice(
            tr("Class"), tr("The class that gets new samples."), lambda k: store.set_mode(active_class=k)
        )
        self.relabel = button(tr("Relabel"), tr("Move the picked sample to this class."), self._relabel)
        hint = label(tr("Drag a sample, or a mean to move its class."), wrap=True, soft=True)
        done = button(tr("Done"), "", lambda: store.set_mode(editing=False, highlight=None))
        self.hold(label(tr("A click adds to class")), self.target, self.relabel, hint, done)
        self.row.setStretchFactor(hint, 1)

    def wanted(self) -> bool:
        return self.store.mode.editing

    def inputs(self) -> tuple[object, ...]:
        return self.store.scene.data, self.store.active_class, self.store.mode.highlight

    def refresh(self) -> None:
        self.target.offer_classes(self.store.scene, self.store.style, self.store.active_class)
        picked = self.store.mode.picked_sample(self.store.model)
        self.relabel.setEnabled(picked is not None and picked[0] != self.store.active_class)

    def _relabel(self) -> None:
        if picked := self.store.mode.picked_sample(self.store.model):
            moves.relabel(self.store, picked, self.store.active_class)
