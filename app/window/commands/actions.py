"""Menu actions whose ticks and availability follow the store."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QMainWindow, QMenu

from ..state.store import Store
from ..widgets.labels import tip

Keys = str | QKeySequence.StandardKey | Sequence[str]


class Actions(QObject):
    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.named: dict[str, QAction] = {}
        self._followers: list[Callable[[], None]] = []
        store.changed.connect(self.follow)

    def menu(self, title: str, parent: QMenu | None = None, name: str = "", hint: str = "") -> QMenu:
        menu, host = QMenu(title, parent or self._window), parent or self._window.menuBar()
        menu.setToolTipsVisible(True)
        action = menu.menuAction()
        assert host is not None and action is not None
        host.addAction(action)
        if name:
            action.setToolTip(tip(hint))
            self.named[name] = action
        return menu

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: Keys = (),
        hint: str = "",
        ticked: Callable[[], bool] | None = None,
        enabled: Callable[[], bool] | None = None,
    ) -> QAction:
        action = self.named[name] = QAction(text, self)
        if isinstance(keys, QKeySequence.StandardKey):
            action.setShortcuts(keys)
        else:
            action.setShortcuts([QKeySequence(key) for key in ([keys] if isinstance(keys, str) else keys)])
        if hint:
            action.setToolTip(tip(hint))
        action.triggered.connect(lambda: self._run(run))
        if ticked is not None:
            action.setCheckable(True)
            self.follow_with(lambda: action.setChecked(ticked()))
        if enabled is not None:
            self.follow_with(lambda: action.setEnabled(enabled()))
        menu.addAction(action)
        self._window.addAction(action)  # shortcuts keep working while presenting hides the menus
        return action

    def discard(self) -> None:
        """Make room for another set of menus."""
        self._store.changed.disconnect(self.follow)
        for host in filter(None, (self._window, self._window.menuBar())):
            for action in host.actions():
                host.removeAction(action)
        self.deleteLater()

    def follow_with(self, update: Callable[[], None]) -> None:
        self._followers.append(update)

    def follow(self) -> None:
        if not self._store.mode.moving:
            self._update()

    def _update(self) -> None:
        for update in self._followers:
            update()

    def _run(self, run: Callable[[], object]) -> None:
        if self._store.commit_typing():
            self._store.attempt(run)
        if self._window.isVisible():
            self._update()
