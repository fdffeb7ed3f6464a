"""A seeded walk over the window's real actions. WALK_STEPS and WALK_SEED make it longer or different."""

import ctypes
import gc
import os
import random
import sys
from dataclasses import replace
from typing import get_args

import numpy as np
import psutil
import pytest
from driver import PLAIN, RIGHT, SHIFT, cells, clipboard, push
from PyQt6.QtCore import QCoreApplication, QEvent, Qt
from PyQt6.QtWidgets import QApplication
from reference import assert_same_scene, plain_fit, plain_numbers, plain_scaler
from scipy.special import softmax

from mahalanobis_lab.app.window.panels.exhibits import exhibit_names
from mahalanobis_lab.app.window.state.document import stamp_of
from mahalanobis_lab.app.window.widgets.plot_view import PlotView
from mahalanobis_lab.core.geometry.densities import curve_names
from mahalanobis_lab.core.lessons.built_in import lesson_titles
from mahalanobis_lab.core.saving.archive import load
from mahalanobis_lab.core.scene.examples import EXAMPLES
from mahalanobis_lab.core.scene.lesson import Panel, Tab, tab_of

STEPS, SEED = int(os.environ.get("WALK_STEPS", 250)), int(os.environ.get("WALK_SEED", 0))
SWITCHES = [
    "boundaries",
    "slice",
    "compare",
    "whiten",
    "edit samples",
    "mean_lines",
    "point_shells",
    "principal_axes",
    "equal_axes",
    "top",
    "front",
    "home",
    "fit",
    "true view",
    "rulers",
    "hills",
    "delete",
    "next",
    "previous",
    "theme dark",
    "theme light",
]
TABS = get_args(Tab)


class Walker:
    def __init__(self, start, folder):
        self.start, self.app, self.chance, self.path = (
            start,
            start(),
            random.Random(SEED),
            folder / "walk.mlab",
        )
        self.checked = 0

    def spot(self):
        view = self.app.window.view
        return np.array(
            [self.chance.randrange(10, view.width() - 10), self.chance.randrange(10, view.height() - 10)]
        )

    def click(self):
        self.app.click(self.spot())

    def drag(self):
        frame, view = self.app.frame, self.app.window.view
        pixels = frame.viewport.to_screen(np.vstack([frame.points, frame.classes.marks[-20:]]))
        inside = [p for p in pixels if 0 < p[0] < view.width() and 0 < p[1] < view.height()]
        inside += list(
            frame.viewport.to_screen(np.outer(frame.thresholds[np.abs(frame.thresholds) < 1], (1, 0, 0)))
        )
        self.app.drag(
            self.chance.choice([*inside, self.spot()]), [self.chance.randint(-60, 60) for _ in "xy"], steps=2
        )

    def camera(self):
        self.app.drag((3, 3), (self.chance.randint(5, 30), 10), RIGHT, steps=1)
        self.app.wheel(self.spot(), self.chance.choice([-1, 1]), self.chance.choice([SHIFT, PLAIN]))

    def keys(self):
        self.app.keys(
            "Alt+0",
            *self.chance.choices(["Left", "Up", "Shift+Up", "[", ".", "Del", "Return", "Ctrl+Left"], k=2),
        )

    def type(self):
        values = [
            f"{self.chance.gauss(3, 5):.2f}" if self.chance.random() < 0.85 else "?"
            for _ in range(len(self.app.scene.columns) + (self.chance.random() < 0.2))
        ]
        self.app.type(self.app.window.side.points.entry, ",".join(values))

    def switch(self):
        self.app.window.commands.named[self.chance.choice(SWITCHES)].trigger()  # glides are left running

    def surfaces(self):
        names = self.app.scene.data.names
        chosen = self.chance.choice(
            [None, *(tuple(self.chance.sample(names, min(n, len(names)))) for n in range(3))]
        )
        self.app.store.edit_view("", boundaries=True, boundary_classes=chosen)

    def hover(self):
        self.app.move(self.spot())
        self.app.store.set_mode(hovered_class=self.chance.choice([None, 0, 2]))

    def present(self):
        side, exhibit = self.app.window.side, self.chance.choice(list(exhibit_names()))
        self.app.store.finish()
        self.app.store.set_mode(presenting=True)
        side.show_panel(Panel(tab_of(exhibit), exhibit, self.chance.random() < 0.3))
        self.app.settle()
        self.app.store.set_mode(presenting=False)

    def tab(self):
        page = self.app.tab(self.chance.choice(TABS))
        if hasattr(page, "sections"):
            page.sections.setCurrentIndex(self.chance.randrange(page.sections.count()))

    def model(self):
        before, page = self.app.window.side.tab, self.app.tab("model")
        choice = page.choices[self.chance.choice(list(page.choices))]
        if self.chance.random() < 0.4:
            self.app.choose(choice, choice.itemText(self.chance.randrange(choice.count())))
        elif self.chance.random() < 0.5 and page.priors.isVisible():
            self.app.type(
                self.chance.choice(page.priors.fields), self.chance.choice(["0", "1", "0.2", "0.5", "x"])
            )
        else:
            entry = self.chance.choice(page.features.entries)
            entry.setCheckState(type(entry.checkState())(2 - entry.checkState().value))
        self.app.tab(before)

    def losses(self):
        before, editor = self.app.window.side.tab, self.app.tab("model").losses
        control = self.chance.choice(
            [editor.switch, editor.reject.switch, editor.slider, editor.reject.slider]
        )
        if control.isVisible() and hasattr(control, "value"):
            self.app.drag(
                self.app.handle_of(control), (self.chance.randint(-150, 60), 0), on=control, steps=2
            )
        elif control.isVisible():
            self.app.push(control.text(), editor)
        self.app.store.edit_view("", curves=self.chance.choice(list(curve_names())))
        self.app.tab(before)

    def drag_in_plot(self):
        self.app.rest()
        for plot in self.app.window.findChildren(PlotView):
            if plot.isVisible():
                self.app.drag((self.chance.randrange(plot.width()), 60), (20, 30), on=plot, steps=2)

    def set_rows_aside(self):
        if self.chance.random() < 0.3:
            self.app.window.side.show_panel(Panel("errors", "test"))
            self.app.settle()
            self.app.push(self.chance.choice(["Hold Out", "Clear"]))
            return
        page = self.app.tab("rows")
        self.app.choose(page.filter, page.filter.itemText(self.chance.choice([0, 0, 0, 1, 2, 3, 4, 5])))
        page.table.across.setSortIndicator(self.chance.randrange(8), self.chance.choice(list(Qt.SortOrder)))
        self.app.rest()
        for keys in (PLAIN, SHIFT):
            self.app.click((30, self.chance.randrange(100)), keys=keys, on=page.table.viewport())
        self.app.push(self.chance.choice(["Exclude", "Restore"]))

    def apply_model(self):
        table = self.app.tab("models").table
        self.app.rest()
        if table.isVisible():
            self.app.click((30, self.chance.randrange(100)), on=table.viewport())
        self.app.store.edit_view("", arrows=self.chance.random() < 0.5)

    def new_problem(self):
        def choose(dialog):
            dialog.features.setCurrentIndex(self.chance.randrange(3))
            dialog.cases.setCurrentRow(self.chance.randrange(dialog.cases.count()))
            self.app.qtbot.wait(self.chance.randrange(200))
            push(dialog, "OK")

        with self.app.answering(choose, *self.discards()):
            self.app.do("new")
        for handles in self.app.frame.handles.values():
            self.app.drag(self.app.frame.viewport.to_screen(self.chance.choice(handles)), (15, -10), steps=2)

    def export(self):
        clipboard().clear()
        self.app.do("copy view")
        assert not clipboard().image().isNull()

    def language(self):
        for code in ("zh", "en"):
            self.app.choose_language(code)

    def teach(self):
        self.app.do(self.chance.choice(["record", "quiz", "reveal"]))
        if self.chance.random() < 0.3:
            self.language()
        self.app.click(self.spot())
        self.app.store.set_mode(quiz=False, concealed=False)
        with self.app.answering(*["Don't Save"] * self.app.session.documents.lesson_is_unsaved):
            self.app.do("end lesson")

    def discards(self):
        self.app.store.finish()
        documents = self.app.session.documents
        unsaved = (
            documents.lesson_is_unsaved,
            documents.scene_is_unsaved,
            self.app.store.documents.unsaved_steps(),
        )
        return ["Don't Save"] * sum(map(bool, unsaved))

    def remove_class(self):
        self.app.tab("classes")
        self.app.push("Remove")

    def other_data(self):
        with self.app.answering(*self.discards()):
            self.app.window.commands.named[self.chance.choice([*EXAMPLES, *lesson_titles()])].trigger()

    def undo_and_redo(self):
        self.app.session.animator.complete()
        self.app.store.finish()
        scene, rows = self.app.scene, self.app.results()
        if self.app.store.history.canUndo():
            self.app.do("undo")
            self.check()
            self.app.do("redo")
            assert_same_scene(replace(self.app.scene, selected=scene.selected, camera=scene.camera), scene)
            assert [row[:-1] for row in self.app.results()] == [row[:-1] for row in rows]

    def save_and_reopen(self):
        self.app.session.animator.complete()
        document = self.app.store.documents.scene
        document.path, document.stamp = self.path, stamp_of(self.path)
        self.app.do("save")
        scene = self.app.scene
        assert_same_scene(load(self.path), scene)
        if self.app.store.documents.unsaved_steps():
            return
        if self.chance.random() < 0.15:
            self.app.do("quit")
            assert not self.app.window.isVisible()
            self.app = self.start()
        self.app.session.documents.open_paths([self.path])
        assert_same_scene(self.app.scene, scene)

    def check(self):
        """The panel against the plain reference, wherever that covers the settings."""
        self.app.settle()
        scene, rows = self.app.scene, self.app.results()
        settings, columns = scene.settings, list(scene.columns)
        assert [row[0] for row in rows] == [point.name for point in scene.points]
        groups = [c.values[c.row_uses == 0][:, columns] for c in scene.data.classes]
        groups = [group[~np.isnan(group).any(axis=1)] for group in groups]
        plain = (
            settings.estimator in ("sample", "mle")
            and not settings.units
            and not any(c.definition for c in scene.data.classes)
        )
        if not rows or not plain or len(groups) == 1 or "—" in rows[0]:
            return
        scaled = plain_scaler(groups, settings.scale)
        sizes = {"counts": [len(group) for group in groups], "equal": [1] * len(groups)}.get(
            settings.priors, settings.priors
        )
        means, covariances = plain_fit([scaled(g) for g in groups], settings.covariance, settings.estimator)
        for index, (row, point) in enumerate(zip(rows, scene.coordinates, strict=True)):
            typed, decided, kept = row[1 : len(point) + 1], row[len(point) + 1 : -1], ~np.isnan(point)
            np.testing.assert_allclose([float(cell.replace("?", "nan")) for cell in typed], point, rtol=1e-5)
            if not kept.any():
                continue
            marginal = [mean[kept] for mean in means], [c[np.ix_(kept, kept)] for c in covariances]
            (euclidean,), (distances,), (scores,) = plain_numbers(
                *marginal, np.array(sizes) / sum(sizes), scaled(point)[None, kept]
            )
            risks = softmax(scores) @ self.app.store.model.losses
            for cell, costs in zip(decided, (euclidean, distances, -scores, risks), strict=False):
                action = [*scene.data.names, "reject"].index(cell.removesuffix(" (tie)"))
                assert costs[action] == pytest.approx(costs.min(), rel=1e-9, abs=1e-12)
            if self.app.window.side.tab == "distances" and index == scene.selected:
                shown = [float(row[2]) for row in cells(self.app.window.side.page("distances").table)]
                np.testing.assert_allclose(shown, distances, rtol=1e-5, atol=1e-9)
        self.checked += 1


class Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = [
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    ]


def megabytes():
    """On Linux, those in use: the resident size also counts what each thread's arena keeps after it is freed."""
    gc.collect()
    if sys.platform != "linux":
        return psutil.Process().memory_info().rss / 1e6
    heap = ctypes.CFUNCTYPE(Heap)(("mallinfo2", ctypes.CDLL(None)))()
    return (heap.used + heap.mapped) / 1e6


def test_a_random_walk_keeps_the_panel_true(start, tmp_path):
    walker = Walker(start, tmp_path)
    weights = {
        "click": 10,
        "drag": 14,
        "camera": 4,
        "keys": 8,
        "type": 5,
        "switch": 16,
        "tab": 10,
        "model": 12,
        "surfaces": 3,
        "losses": 6,
        "set_rows_aside": 5,
        "apply_model": 2,
        "drag_in_plot": 3,
        "hover": 4,
        "language": 1,
        "present": 3,
        "remove_class": 1,
        "new_problem": 1,
        "export": 0.4,
        "teach": 1.5,
        "other_data": 6,
        "undo_and_redo": 8,
        "save_and_reopen": 4,
    }
    actors, memory = walker.app.window.view.plotter.renderer.GetActors().GetNumberOfItems(), []
    objects = []
    for step in range(STEPS):
        (name,) = walker.chance.choices(list(weights), list(weights.values()))
        print(step, name)
        getattr(walker, name)()
        walker.check()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert walker.app.window.view.plotter.renderer.GetActors().GetNumberOfItems() == actors
        assert QApplication.activeModalWidget() is None
        if step % (STEPS // 10) == 0:
            memory.append(megabytes())
            objects.append((len(gc.get_objects()), len(QApplication.allWidgets())))
    print("checked", walker.checked, "MB", [round(size) for size in memory], "objects", objects)
    assert walker.checked > STEPS / 5
    assert memory[-1] - memory[len(memory) // 2] < 120
