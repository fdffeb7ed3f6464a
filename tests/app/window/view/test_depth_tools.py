"""Hovering, the true view, the choice of surfaces, and the maps in the view's place."""

from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtGui import QKeySequence

from mahalanobis_lab.app.window.bars.legend import Legend
from mahalanobis_lab.app.window.bars.surfaces import SurfacesBar
from mahalanobis_lab.app.window.panels.equation import EquationBox
from mahalanobis_lab.app.window.view.comparison import Comparison
from mahalanobis_lab.core.scene.data_edits import with_classes
from mahalanobis_lab.core.scene.point_edits import add_points


def test_the_scales_give_each_distance(app):
    assert {"1.01", "0.838", "2.67"} <= app.drawn_texts()
    app.do("quiz")
    assert "0.838" not in app.drawn_texts()


def test_a_long_ruler_has_its_ticks_and_its_distance(app, lab):
    app.open(add_points(lab, [[-9, 2, 10]]).with_view(hidden_classes=("1", "3")))
    values = lab.data.classes[1].values
    offset = np.array([-9, 2, 10]) - values.mean(axis=0)
    distance = np.sqrt(offset @ np.linalg.solve(np.cov(values.T), offset))
    assert f"D = {distance:.3g}" in app.drawn_texts()
    with_ticks = app.picture()
    app.do("rulers")
    changed = (with_ticks != app.picture()).any(axis=2)
    start, end = app.pixel_of(values.mean(axis=0)), app.pixel_of([-9, 2, 10])
    below = 4 * np.array([1, -1]) * (end - start)[::-1] / np.linalg.norm(end - start)
    for level, ticked in ((1, True), (1.8, False), (2, True)):
        x, y = (start + (end - start) * level / distance + below).astype(int)
        assert changed[y, x] == ticked


def test_hovering_a_class_counts_what_its_shells_hold(app, qtbot):
    switch = app.window.findChild(Legend).switches["2"]
    app.move(switch.rect().center(), on=switch)
    qtbot.waitUntil(lambda: "D ≤ 2: 7 of 10" in app.drawn_texts())
    table = app.tab("distances").table
    app.move(table.visualRect(table.model().index(2, 3)).center(), on=table.viewport())
    qtbot.waitUntil(lambda: app.store.mode.hovered_class == 2)
    app.move((5, 5))
    qtbot.waitUntil(lambda: app.store.mode.hovered_class is None)
    assert not app.store.history.canUndo()


def test_hovering_a_sample_gives_its_own_values(app, lab):
    data = lab.data.classes[2]
    app.move(app.pixel_of(data.values[2]))
    name = f"Class 3, line {data.lines[2]}"
    assert name in app.drawn_texts()
    assert (
        f"{name} ({', '.join(f'{value:g}' for value in data.values[2])})" in app.window.status.readout.text()
    )


def test_true_view(app):
    app.keys("Ctrl+5")
    app.rest()
    assert "outlines of 2, 1" in app.window.status.hint.text()
    shell, frame = app.frame.classes.shells[0], app.frame
    along = frame.points[0] + np.linspace(-1, 1, 2001)[:, None] * frame.viewport.toward
    assert shell.distances(along).min() == pytest.approx(1.01497, abs=1e-5)


def test_no_two_commands_share_a_key(app):
    keys = [key.toString() for action in app.window.commands.named.values() for key in action.shortcuts()]
    assert [key for key in keys if key and keys.count(key) > 1] == [] and QKeySequence(
        "Ctrl+5"
    ).toString() in keys


def test_the_territory_follows_the_winner_until_one_is_chosen(app):
    app.do("boundaries")
    assert "Territory of 2" in app.drawn_texts()
    app.store.select(1)
    assert "Territory of 3" in app.drawn_texts()
    bar = app.window.findChild(SurfacesBar)
    app.choose(bar.first, "Class 1")
    assert "Territory of 1" in app.drawn_texts()
    app.choose(bar.second, "against 3")
    assert app.scene.view.boundary_classes == ("1", "3")
    app.push("Equation")
    assert app.window.side.tab == "why" and app.window.findChild(EquationBox).classes.pair == (0, 2)
    app.store.edit("", lambda scene: with_classes(scene, scene.data.classes[1:]))
    assert "Territory of 3" in app.drawn_texts()


def test_the_maps_can_fill_the_view(app, lab):
    app.open(replace(lab, selected=2).with_view(compare=True))
    maps = app.window.findChild(Comparison)
    small = maps.map_rects()[0].width()
    app.push("Fill the view")
    assert not app.window.view.isVisible() and maps.map_rects()[0].width() > 1.5 * small
    middle = maps.map_rects()[2].center()
    app.drag((middle.x(), middle.y()), (40, 0), on=maps)
    assert app.scene.coordinates[2][0] > 0
    np.testing.assert_allclose(maps.plane.centre, app.frame.points[2])
    app.push("Fill the view")
    assert app.window.view.isVisible()


@pytest.mark.parametrize("columns", [(0, 1, 2), (0, 1)])
def test_ticks_and_names_survive_zooming(app, lab, columns):
    app.open(replace(lab, columns=columns))
    app.wheel(app.pixel_of(lab.coordinates[1][list(columns)]), 22)
    app.rest()
    texts = app.drawn_texts()
    for ticks in app.frame.axis_ticks:
        assert ticks.name in texts and len(texts & set(ticks.labels)) >= 2
