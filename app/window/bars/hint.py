"""The one hint for a first start."""

from mahalanobis_lab.core.base.language import tr

from ..state.preferences import preference, remember
from ..state.store import Store
from ..widgets.labels import label
from ..widgets.layouts import button
from .bar import Bar


class HintBar(Bar):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._dismissed = preference("hint") == "dismissed"
        text = label(tr("Click anywhere in the view, or drag a ◆, and watch the decisions."), wrap=True)
        self.dismiss = button(tr("Got it"), "", self._dismiss)
        self.hold(text, self.dismiss)
        self.row.setStretchFactor(text, 1)

    def wanted(self) -> bool:
        mode = self.store.mode
        return not (self._dismissed or mode.presenting or mode.editing or self.store.position is not None)

    def _dismiss(self) -> None:
        self._dismissed = True
        remember("hint", "dismissed")
        self.follow()
