"""The toolbar: the few actions that a first look needs, each with a tooltip that teaches."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from mahalanobis_lab.core.base.language import tr

from .actions import Actions

_GROUPS = (
    ("open", "examples", "lessons"),
    ("camera", "boundaries", "slice", "whiten"),
    ("edit samples",),
)


def make_toolbar(actions: Actions) -> QToolBar:
    toolbar = QToolBar(tr("Toolbar"))
    toolbar.setMovable(False)
    toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
    for number, group in enumerate(_GROUPS):
        if number:
            toolbar.addSeparator()
        toolbar.addActions([actions.named[name] for name in group])
    space = QWidget()
    space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    toolbar.addWidget(space)
    toolbar.addAction(actions.named["present"])
    for action in toolbar.actions():
        tool = toolbar.widgetForAction(action)
        if isinstance(tool, QToolButton):
            tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            tool.setMinimumWidth(tool.sizeHint().width() + 14)
    return toolbar
