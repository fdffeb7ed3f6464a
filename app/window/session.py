"""The state that survives a rebuilt window. A change of language builds a new window round the same work."""

from collections.abc import Callable

from PyQt6.QtCore import QTimer

from mahalanobis_lab.core.scene.scene import Scene

from .commands.documents import Documents
from .main_window import MainWindow
from .state.animator import Animator
from .state.player import Player
from .state.preferences import apply_language, remember, wants_dark
from .state.store import Store
from .widgets.theme import apply_theme


class Session:
    def __init__(self, scene: Scene) -> None:
        self.closed: Callable[[], None] = lambda: None  # called after the user has closed the window
        self.store = Store(scene)
        self.animator = Animator(self.store)
        self.player = Player(self.store, self.animator)
        self.documents = Documents(self.store, self.player)
        self._use_theme()
        self.window = self._new_window()

    def _new_window(self) -> MainWindow:
        window = MainWindow(self.store, self.animator, self.player, self.documents)
        window.closed.connect(lambda: QTimer.singleShot(0, self.closed))
        window.theme_chosen.connect(self._choose_theme)
        window.language_chosen.connect(lambda code: QTimer.singleShot(0, lambda: self._choose_language(code)))
        return window

    def _use_theme(self) -> None:
        apply_theme(wants_dark())
        self.store.set_mode(dark=wants_dark())

    def _choose_theme(self, theme: str) -> None:
        remember("theme", theme)
        self._use_theme()

    def _choose_language(self, code: str) -> None:
        remember("language", code)
        apply_language()
        old = self.window
        old.remember_layout()
        self.window = self._new_window()
        self.window.side.show_tab(old.side.tab)
        self.window.show()
        old.retire()
