"""The longest time for which each action keeps the window from answering, on the lab and at the limits."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from frames import Bench
from geometry import scene_of
from private_desktop import private_desktop
from PyQt6.QtCore import QEventLoop, QTimer
from PyQt6.QtWidgets import QApplication, QDialog, QFileDialog
from timing import Row

from mahalanobis_lab.app.window.state.jobs import Background
from mahalanobis_lab.app.window.widgets.progress_dialog import ProgressDialog
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import Panel, Tab, exhibit_names, tab_of
from mahalanobis_lab.core.scene.point_edits import add_points
from mahalanobis_lab.core.scene.scene import Scene

_FRAMES = 15
_PATIENCE = 3.0  # seconds for which a panel's work is watched
# They end the window, or wait for a file to read.
_LEFT_OUT = ("quit", "language", "open", "score")
_SUFFIXES = {"report": (".pdf", ".docx", ".html")}


def scenes() -> dict[str, Scene]:
    def with_points(scene: Scene, count: int = 1) -> Scene:
        return add_points(scene, np.random.default_rng(0).normal(size=(count, len(scene.columns))))

    return {
        "the lab": example("lab"),
        "1,000 points": with_points(example("lab"), 996),
        "50 classes": with_points(scene_of(2500, 3, 50)),
        "200 features": with_points(scene_of(3000, 200, 3)),
        "1,000,000 rows": with_points(scene_of(10**6, 3, 3)),
    }


def measure() -> list[Row]:
    with private_desktop() as folder:
        bench, rows = Bench(), []
        bench.open(example("lab"))
        limit = _FRAMES * bench.orbit()
        for name, scene in scenes().items():
            found = dict(blocks(bench, scene, folder))
            print(name, {action: round(1000 * seconds) for action, seconds in found.items()}, file=sys.stderr)
            worst, over = max(found, key=found.__getitem__), sum(block > limit for block in found.values())
            work = f"{name}: {worst}; {over} of {len(found)} actions are over"
            rows.append(Row(work, found[worst], f"{_FRAMES} plain frames", limit, 1))
        bench.window.retire()
        return rows


def blocks(bench: Bench, scene: Scene, folder: Path, only: str = "") -> Iterator[tuple[str, float]]:
    window, store = bench.window, bench.store
    panels = {f"page {tab}": Panel(tab) for tab in get_args(Tab)}
    panels |= {f"section {e}": Panel(tab_of(e), e) for e in exhibit_names() if tab_of(e) == "errors"}
    actions: dict[str, Callable[[], object]] = {
        "opening": partial(store.open, scene),
        **{name: partial(window.side.show_panel, panel) for name, panel in panels.items()},
        "all surfaces": partial(store.edit_view, "", boundaries=True, boundary_classes=()),
    }
    for name, action in window.commands.named.items():
        if action.menu() is None and not name.startswith(_LEFT_OUT):
            actions |= {name + suffix: action.trigger for suffix in _SUFFIXES.get(name, ("",))}
    for name, run in actions.items():
        if only and name not in only.split(","):
            continue
        if name != "opening":
            _watch(bench, partial(_reset, bench, scene))
        # The dialog that asks for a path is the system's own.
        path = folder / f"{time.time_ns()}{Path(name).suffix}"
        QFileDialog.getSaveFileName = lambda *_, path=path, **__: (str(path), "")  # type: ignore[method-assign]
        yield name, _watch(bench, run)


def _reset(bench: Bench, scene: Scene) -> None:
    bench.session.animator.complete()
    bench.store.set_mode(presenting=False, editing=False, quiz=False, concealed=False)
    if bench.store.mode.dark:
        bench.window.commands.named["theme light"].trigger()
    if bench.store.scene is not scene:
        bench.store.open(scene)
    bench.window.side.show_tab("distances")


def _watch(bench: Bench, run: Callable[[], object]) -> float:
    """The longest gap between the ticks of a quick timer, until the action and its work have ended."""
    loop, timer, ticks = QEventLoop(), QTimer(), [time.perf_counter()]
    ended: list[int] = []

    def tick() -> None:
        ticks.append(time.perf_counter())
        dialogs = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
        for dialog in dialogs:
            if not isinstance(dialog, ProgressDialog):
                dialog.accept() if dialog.isModal() else dialog.close()
        busy = any(
            work.busy for owner in (bench.window, bench.store) for work in owner.findChildren(Background)
        )
        if (
            ended
            and not dialogs
            and len(ticks) > ended[0] + 8
            and not (busy and ticks[-1] - ticks[0] < _PATIENCE)
        ):
            loop.quit()

    def act() -> None:
        run()
        ended.append(len(ticks))

    timer.timeout.connect(tick)
    timer.start(5)
    QTimer.singleShot(0, act)
    loop.exec()
    timer.stop()
    return float(np.diff(ticks).max())
