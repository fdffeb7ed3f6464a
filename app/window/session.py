"""One window with the state behind it, and the preferences that change both."""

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
        self.window = MainWindow(self.store, self.animator, self.player, self.documents)
        self.window.closed.connect(lambda: QTimer.singleShot(0, self.closed))
        self.window.theme_chosen.connect(self._choose_theme)
        # Later, since the menu that asks is among the parts that are replaced.
        self.window.language_chosen.connect(
            lambda code: QTimer.singleShot(0, lambda: self._choose_language(code))
        )

    def _use_theme(self) -> None:
        apply_theme(wants_dark())
        self.store.set_mode(dark=wants_dark())

    def _choose_theme(self, theme: str) -> None:
        remember("theme", theme)
        self._use_theme()

    def _choose_language(self, code: str) -> None:
        remember("language", code)
        apply_language()
        self.window.retranslate()
