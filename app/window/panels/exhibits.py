"""The choice of what stands beside the view while presenting."""

from dataclasses import replace
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.lesson import exhibit_names, tab_of

from ..state.player import Player
from ..state.store import Store
from ..widgets.controls import Choice
from ..widgets.layouts import row
from ..widgets.store_widget import StoreWidget
from .side import SidePanel


class ExhibitChoice(StoreWidget):
    def __init__(self, store: Store, side: SidePanel, editor: Player | None = None) -> None:
        """With an `editor`, the choice also goes into the lesson's present step."""
        super().__init__(store)
        self._side, self._editor = side, editor
        self.exhibit = Choice(
            tr("Present"),
            tr("What stands beside the view while presenting."),
            lambda exhibit: self._choose(
                tab=side.tab if exhibit == "none" else tab_of(exhibit), exhibit=exhibit
            ),
        )
        self.alone = QCheckBox(tr("Fill the view"))
        self.alone.clicked.connect(lambda alone: self._choose(alone=alone))
        for part in (self.exhibit, self.alone):
            part.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Space and the arrows go on turning pages
        self.setLayout(row(self.exhibit, self.alone))

    def inputs(self) -> tuple[object, ...]:
        return self._side.exhibit, self.store.mode.exhibit_alone

    def refresh(self) -> None:
        self.exhibit.offer(list(exhibit_names().items()), self._side.exhibit)
        self.alone.setChecked(self.store.mode.exhibit_alone)
        self.alone.setEnabled(self._side.exhibit != "none")

    def _choose(self, **changes: Any) -> None:
        panel = replace(self._side.panel(), **changes)
        self._side.show_panel(panel)
        if self._editor is not None:
            self._editor.change(lambda position: position.replaced(replace(position.step, panel=panel)))
