"""The base of the strips above the view."""

from PyQt6.QtWidgets import QLayout, QWidget

from ..state.store import Store
from ..widgets.layouts import row
from ..widgets.store_widget import StoreWidget


class Bar(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.hide()

    def hold(self, *parts: QWidget | QLayout | None) -> None:
        self.row = row(*parts)
        self.row.setContentsMargins(8, 3, 8, 3)
        self.setLayout(self.row)
