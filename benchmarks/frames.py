"""The window: the time from a real mouse event until its frame has reached the screen."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import port
from files import write_table
from geometry import scene_of
from PIL import Image
from private_desktop import private_desktop
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QSlider, QWidget
from timing import Row, timed

from mahalanobis_lab.app.drawing.frame import WorldClasses
from mahalanobis_lab.app.layers.shells import ShellLayer
from mahalanobis_lab.app.window.launch import preload
from mahalanobis_lab.app.window.main_window import MainWindow
from mahalanobis_lab.app.window.session import Session
from mahalanobis_lab.core.lessons.built_in import lesson_specs
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points
from mahalanobis_lab.core.scene.scene import Scene

_STEPS = 40
_ROUNDS = 6
_PORT = "the direct port"
_OPEN_AND_ORBIT = """
import os, sys
from mahalanobis_lab.app.cli import main
from PIL import Image
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication
def poll():
    dialog, window = QApplication.activeModalWidget(), next(w for w in QApplication.topLevelWidgets() if hasattr(w, "side"))
    if hasattr(dialog, "open_button"):
        dialog.open_button.click()
    elif dialog is None and window.store.scene.data.name != "lab":
        window.side.show_tab("errors")
        if window.side.page("errors").rates.result:
            print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line), flush=True)
            os._exit(0)
def run(application):
    timer = QTimer(interval=100, timeout=poll)
    timer.start()
    return execute()
execute, QApplication.exec = QApplication.exec, run
main()
"""


class Bench:
    def __init__(self) -> None:
        preload()  # as the command does at its start
        gc.freeze()
        self.session = Session(example("lab"))
        self.store = self.session.store
        self.window.resize(1280, 720)
        self.window.show()

    @property
    def window(self) -> MainWindow:
        return self.session.window

    def open(self, scene: Scene, tab: Any = "distances", editing: bool = False) -> None:
        self.store.open(scene)
        self.store.set_mode(editing=editing)
        self.window.side.show_tab(tab)
        QTest.qWait(1500 if tab == "errors" else 200)  # type: ignore[call-arg, arg-type]

    def orbit(self) -> float:
        return self.drag(self.window.view, QPoint(30, 30), QPoint(3, 0))

    def drag_from(self, world: Any) -> float:
        return self.drag(
            self.window.view,
            QPoint(*self.window.view.frame.viewport.to_screen(world).round().astype(int).tolist()),
            QPoint(-2, 1),
        )

    def drag_point(self) -> float:
        return self.drag_from(self.window.view.frame.points[0])

    def slide_prior(self) -> float:
        return self.slide(self.window.side.page("model").priors.sliders[0])  # type: ignore[attr-defined]

    def slide(self, slider: QSlider, pixels: int = 2) -> float:
        handle = QPoint(8 + (slider.width() - 16) * slider.value() // slider.maximum(), slider.height() // 2)
        return self.drag(slider, handle, QPoint(pixels, 0))

    def drag(self, widget: QWidget, start: QPoint, step: QPoint) -> float:
        before = self.store.scene
        seconds = step_time(self.window, self.window.view.plotter, widget.mapTo(self.window, start), step)
        assert self.store.scene != before
        self.store.open(before)
        QTest.qWait(50)  # type: ignore[call-arg, arg-type]
        return seconds


def step_time(window: QWidget, plotter: Any, start: QPoint, step: QPoint, steps: int = _STEPS) -> float:
    """The median over the steps of a drag, each with every repaint that it causes."""
    mouse: Any = QTest
    swaps: list[None] = []
    connection = plotter.frameSwapped.connect(lambda: swaps.append(None))
    handle, left, times = window.windowHandle(), Qt.MouseButton.LeftButton, []
    mouse.mousePress(handle, left, pos=start)
    for number in range(steps):
        swaps.clear()
        began = time.perf_counter()
        mouse.mouseMove(handle, start + step * (number + 3))
        while not swaps:
            QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    mouse.mouseRelease(handle, left, pos=start + step * (steps + 2))
    plotter.frameSwapped.disconnect(connection)
    return statistics.median(times)


def in_turns(*gestures: Callable[[], float]) -> list[float]:
    """Each gesture's best round. Taking turns keeps a slow spell of the machine from falling on one of them."""
    return list(np.min([[gesture() for gesture in gestures] for _ in range(_ROUNDS)], axis=0))


def measure() -> list[Row]:
    with private_desktop() as folder:
        bench = Bench()
        rows = [*_beside_the_port(bench), *_drags(bench), *_regions(bench), *_losses(bench), *_large(bench)]
        rows += _teaching(bench)
        bench.window.retire()
        return [*rows, _memory(folder, 3), _memory(folder, 10)]


def _beside_the_port(bench: Bench) -> list[Row]:
    from pyvistaqt import QtInteractor

    lab = example("lab")
    bench.open(lab)
    # Multisampling makes peeled surfaces vanish, and PyVista's four peels are too few for nine shells.
    peer, peeling = QtInteractor(), QtInteractor(multi_samples=0)
    for plotter in (peer, peeling):
        plotter.resize(bench.window.view.size())
        port.draw_lab(plotter)
    peeling.enable_depth_peeling(number_of_peels=20)

    def orbit_the_port(plotter: Any = peer, steps: int = 15) -> float:
        plotter.show()
        QTest.qWait(200)  # type: ignore[call-arg, arg-type]
        seconds = step_time(plotter, plotter, QPoint(30, 30), QPoint(3, 0), steps)
        plotter.hide()
        return seconds

    def empty_frame() -> float:
        """What Qt and the display take to put any frame into this window."""
        scene_renderer = bench.window.view.scene_renderer
        layers, scene_renderer.layers = scene_renderer.layers, []
        bench.window.view.plotter.renderer.DrawOff()
        seconds = bench.orbit()
        bench.window.view.plotter.renderer.DrawOn()
        scene_renderer.layers = layers
        return seconds

    ours, empty, theirs = in_turns(bench.orbit, empty_frame, orbit_the_port)
    peeled = min(orbit_the_port(peeling, 3) for _ in range(2))
    assert peeling.renderer.GetLastRenderingUsedDepthPeeling()
    bench.orbit()
    assert _colours_on_screen(bench.window) > 1000, "the frames did not reach the screen"
    for plotter in (peer, peeling):
        plotter.close()
        plotter.deleteLater()  # left to Python's collector, it crashes if that runs on a job's thread
    frame = bench.window.view.frame
    layer = next(layer for layer in bench.window.view.scene_renderer.layers if isinstance(layer, ShellLayer))

    def rebuild() -> None:
        """From the samples, as the port does: the fit, the nine meshes, and their arrays in VTK."""
        scene = replace(
            lab, data=replace(lab.data, classes=tuple(replace(part) for part in lab.data.classes))
        )
        layer.draw(
            replace(
                frame, scene=scene, classes=WorldClasses.of(scene, fit_scene(scene), frame.space, frame.style)
            )
        )

    built, built_by_port = (
        timed(rebuild, 10)[0],
        timed(lambda: [port.isosurfaces(s) for s in port.lab_samples()], 10)[0],
    )
    return [
        Row("Orbit frame", ours, _PORT, theirs, 5),
        Row("Orbit frame", ours, "the port with depth peeling", peeled, 30),
        Row(
            "Orbit frame, less an empty frame's time",
            ours - empty,
            "the port's, less the same",
            theirs - empty,
            8,
        ),
        Row("All shells rebuilt", built, _PORT, built_by_port, 100),
    ]


def _colours_on_screen(window: QWidget) -> int:
    screen = QApplication.primaryScreen()
    assert screen is not None
    return len(
        Image.fromqpixmap(screen.grabWindow(window.winId(), 100, 150, 500, 400)).getcolors(10**6) or ()
    )


def _drags(bench: Bench) -> list[Row]:
    rows = []
    many = scene_of(3000, 30, 10).with_view(projection="fisher")
    cases = {
        "Drag step": (example("lab"), "distances"),
        "Drag step, Errors tab open": (example("lab"), "errors"),
        "Drag step, 30 features and 10 classes": (add_points(many, fit_scene(many).means[:1]), "distances"),
    }
    for work, (scene, tab) in cases.items():
        bench.open(scene, tab)
        step, frame = in_turns(bench.drag_point, bench.orbit)
        rows.append(Row(work, step, "an orbit frame of that scene", frame, 1 / 1.3))
    return rows


def _regions(bench: Bench) -> list[Row]:
    def orbit(scene: Scene) -> float:
        bench.open(scene)
        return bench.orbit()

    sliced = example("lab").with_view(boundaries=True, slice="y")
    whole, plain = in_turns(lambda: orbit(sliced), lambda: orbit(example("lab")))
    bench.open(sliced, "model", editing=True)
    sample = bench.window.view.frame.classes.samples[0][4]
    slide, move, frame = in_turns(bench.slide_prior, lambda: bench.drag_from(sample), bench.orbit)
    steps = {"Prior-slider step": slide, "Sample-drag step": move}
    return [
        Row("Orbit frame, with territory and slice", whole, "the lab's frame", plain, 1 / 1.5),
        *(
            Row(f"{work}, with territory and slice", seconds, "an orbit frame of that scene", frame, 0.5)
            for work, seconds in steps.items()
        ),
    ]


def _losses(bench: Bench) -> list[Row]:
    lab, rows = example("lab"), []
    views: dict[str, dict[str, Any]] = {
        "a slice": {"slice": "y"},
        "territory and slice": {"slice": "y", "boundaries": True},
    }
    for shown, view in views.items():
        bench.open(lab.with_losses(((0, 1, 1), (1, 0, 1), (4, 4, 0)), 0.7).with_view(**view), "model")
        editor = bench.window.side.page("model").losses  # type: ignore[attr-defined]
        loss, reject, frame = in_turns(
            partial(bench.slide, editor.slider), partial(bench.slide, editor.reject.slider, -1), bench.orbit
        )
        rows += [
            Row(f"{work}-slider step, with {shown}", seconds, "an orbit frame of that scene", frame, 0.5)
            for work, seconds in (("Loss", loss), ("Reject", reject))
        ]
    return rows


def _teaching(bench: Bench) -> list[Row]:
    def frames_of(name: str) -> list[float]:
        """From an action to its first frame, and between the frames of its animation."""
        times = [time.perf_counter()]
        connection = bench.window.view.plotter.frameSwapped.connect(lambda: times.append(time.perf_counter()))
        bench.window.commands.named[name].trigger()
        for _ in range(4):  # a frame at rest takes several turns of the event loop
            QApplication.processEvents()
        if len(times) == 1:  # the step hides the view
            times.append(time.perf_counter())
        while bench.session.animator.running:
            QApplication.processEvents()
        QApplication.processEvents()
        bench.window.view.plotter.frameSwapped.disconnect(connection)
        return np.diff(times).tolist()

    bench.open(example("lab"))
    whitening, frame = in_turns(lambda: statistics.median(frames_of("whiten")), bench.orbit)
    turns = []
    for name in lesson_specs():
        bench.open(example("lab"))
        turns.append(frames_of(name)[0])
        turns += [frames_of("next")[0] for _ in lesson_specs()[name].steps[1:]]
    return [
        Row("Whitening, each frame", whitening, "an orbit frame of that scene", frame, 0.5),
        Row(
            f"A lesson's next step, the median of {len(turns)}",
            statistics.median(turns),
            "5 plain frames",
            5 * frame,
            1,
        ),
        Row("The slowest of them", max(turns), "15 plain frames", 15 * frame, 1),
    ]


def _large(bench: Bench) -> list[Row]:
    def orbit(scene: Scene) -> float:
        bench.open(scene)
        return bench.orbit()

    large = scene_of(10**6, 3, 3)
    ours, small = in_turns(lambda: orbit(large), lambda: orbit(example("lab")))
    return [Row("Orbit frame, 1,000,000 rows", ours, "the lab's frame", small, 0.5)]


def _memory(folder: Path, features: int) -> Row:
    path = write_table(folder / "large.csv", 10**6, features)
    kilobytes = subprocess.run(
        [sys.executable, "-c", _OPEN_AND_ORBIT, path], capture_output=True, check=True
    ).stdout
    return Row(
        f"Peak memory: open and evaluate 1,000,000 × {features}",
        int(kilobytes) * 1024 / 1e6,
        "the limit",
        1000,
        1,
        "MB",
    )
