"""The base of every panel and bar: it follows the store, and costs nothing while hidden."""

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from ...common.memo import Memo
from ..state.store import Store


class StoreWidget(QWidget):
    """Subclasses name their `inputs` and `refresh` from the store. Widgets never call each other."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._shown = Memo[None]()
        store.changed.connect(self.follow)

    def wanted(self) -> bool | None:
        """Whether the widget applies just now, or None to leave that to its parent."""
        return None

    def inputs(self) -> tuple[object, ...]:
        return ()

    def refresh(self) -> None:
        pass

    def follow(self) -> None:
        wanted = self.wanted()
        if wanted is not None and wanted == self.isHidden() and self.parentWidget() is not None:
            self.setVisible(wanted)
        if self.isVisible() and wanted is not False:
            mode = self.store.mode
            self._shown.get(
                (mode.dark, mode.presenting, mode.concealed, mode.refusals, *self.inputs()), self.refresh
            )

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        self.follow()
