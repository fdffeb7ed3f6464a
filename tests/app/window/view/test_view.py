"""What the view draws."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from driver import CONTROL, cells
from PyQt6.QtWidgets import QAbstractScrollArea, QLabel, QScrollArea
from reference import random_groups, scene_of

from mahalanobis_lab.app.common.style import rgb
from mahalanobis_lab.app.layers.slice import tints
from mahalanobis_lab.app.window.bars.legend import Legend
from mahalanobis_lab.app.window.bars.projection import ProjectionBar
from mahalanobis_lab.app.window.bars.regions import RegionsBar
from mahalanobis_lab.app.window.view.comparison import Comparison
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points


def count_of(app, index):
    """How many pixels have a class's full colour."""
    return (
        np.abs(app.picture() - 255 * np.array(rgb(app.frame.classes.colours[index]))).max(axis=2) < 30
    ).sum()


def test_an_idle_window_draws_nothing(app, qtbot):
    app.click((200, 200))
    app.rest()
    frames = []
    app.window.view.plotter.render_window.AddObserver("StartEvent", lambda *_: frames.append(1))
    qtbot.wait(1200)
    app.move((300, 100))
    assert frames == []
    app.keys("Right")
    assert frames


def test_every_change_reaches_the_screen(app):
    for change in (
        app.settle,
        lambda: app.drag((60, 60), (40, 10)),
        lambda: app.keys("Ctrl+K"),
        lambda: app.do("copy view"),
    ):
        change()
        shown = app.picture_on_screen()
        assert shown.std() > 10 and (shown == app.picture()).all()


def test_a_shells_outline_is_drawn_at_its_level(app, lab):
    app.open(
        replace(lab, points=(), selected=None).with_view(hidden_classes=("1", "2"), hidden_levels=(1.0, 2.0))
    )
    samples, picture = lab.data.classes[2].values, app.picture()
    pixels = app.pixel_of(samples)
    rows, columns = np.nonzero(picture[..., 2] - picture[..., 0] > 130)
    offsets = np.column_stack([columns, rows]) + 0.5 - pixels.mean(axis=0)
    levels = np.sqrt(np.einsum("ij,jk,ik->i", offsets, np.linalg.inv(np.cov(pixels.T)), offsets))
    outline = levels[levels > 2.6]
    assert len(outline) > 400 and abs(np.median(outline) - 3) < 0.01 and outline.max() < 3.05


def test_the_legend_hides_and_isolates(app):
    switches = app.window.findChild(Legend).switches
    assert [switches[level].text() for level in (1, 2, 3)] == ["D=1 · 19.9 %", "D=2 · 73.9 %", "D=3 · 97.1 %"]
    assert min(count_of(app, k) for k in range(3)) > 200
    app.click((8, 8), on=switches["1"])
    assert count_of(app, 0) == 0 and count_of(app, 1) > 200
    app.click((8, 8), keys=CONTROL, on=switches["3"])
    app.click((8, 8), keys=CONTROL, on=switches[2])
    assert (app.scene.view.hidden_classes, app.frame.levels) == (("1", "2"), (2,))


@pytest.mark.parametrize("rule", ["euclidean", "mahalanobis", "bayes"])
@pytest.mark.parametrize("view", ["z", "camera", "flat", "line", "projection"])
def test_the_colour_under_a_point_is_the_panels_decision(app, lab, rule, view):
    scene = add_points(example("iris"), [(6, 3, 4.5, 1.6)]) if view == "projection" else lab
    scene = replace(scene, columns={"flat": (0, 2), "line": (0,)}.get(view, scene.columns))
    app.open(
        scene.with_view(rule=rule, slice="z" if view == "z" else "camera", hidden_classes=scene.data.names)
    )
    app.open(
        replace(app.scene, points=app.scene.points[:1], camera=replace(app.scene.camera, elevation=40.0))
    )
    picture, frame = app.picture(), app.frame
    strength = 0.32 * 0.84 if frame.space.dimension == 3 else 0.3 * 0.45
    palette, found = tints(frame.classes.colours, frame.style, strength)[:, :3].astype(int), []
    for place in np.random.default_rng(0).uniform(-0.55, 0.55, (30, 2)):
        x, y = np.round(frame.viewport.to_screen(frame.plane.to_world(place))).astype(int)
        gaps = np.abs(picture[y - 2 : y + 3, x - 2 : x + 3, None] - palette).max(axis=3)
        if gaps.min(axis=2).max() > 8:  # a line or a marker is in the way
            continue
        app.click((x, y))
        if len(app.results()) == 2:
            decided = app.results()[1][-4 + ["euclidean", "mahalanobis", "bayes"].index(rule)]
            found.append(decided)
            assert decided == scene.data.names[gaps[2, 2].argmin()]
            app.keys("Ctrl+Z")
    assert len(found) > 8 and len(set(found)) > 1


def test_the_slice_takes_clicks_reads_out_and_slides(app):
    app.keys("Ctrl+K")
    app.click((330, 200))
    assert app.scene.coordinates[4][1] == 2
    app.move(app.pixel_of((8, 2, -12)))
    expected = app.store.model.predict([8, 2, -12])[0]
    assert app.window.status.readout.text()[-7:] == f"Bayes {expected}"
    slider, before = app.window.findChild(RegionsBar).position, app.scene.coordinates[4]
    app.drag(app.handle_of(slider), (-30, 0), on=slider)
    assert app.scene.coordinates[4][1] < 0 and app.scene.coordinates[4][::2].tolist() == before[::2].tolist()
    app.keys("Ctrl+Z")
    assert app.scene.coordinates[4].tolist() == before.tolist()


def test_the_comparison_shows_each_rules_decision_under_the_point(app):
    app.keys("Ctrl+K")
    app.push("Compare rules")
    app.settle()
    pane = app.window.findChild(Comparison)
    image, places = pane.grab().toImage(), pane.map_rects()
    palette = tints(app.frame.classes.colours, app.frame.style, 0.45)[:, :3].astype(int)
    spots = [(place.topLeft() + (place.bottomRight() - place.topLeft()) * 0.62).toPoint() for place in places]
    app.click(spots[0], on=pane)
    app.settle()
    shown = [
        str(np.abs(palette - image.pixelColor(spot).getRgb()[:3]).sum(axis=1).argmin() + 1)
        for spot in spots[:3]
    ]
    assert shown == app.results()[0][4:7] and len(set(shown)) > 1
    assert image.pixelColor(spots[3]).blue() < 128


def test_boundaries_follow_a_prior_slider_and_are_refined_at_rest(app):
    app.keys("Ctrl+B")
    mesh = next(
        layer for layer in app.window.view.scene_renderer.layers if hasattr(layer, "surface")
    ).surface.mesh
    fine, before, slider = mesh.GetNumberOfPolys(), app.picture(), app.tab("model").priors.sliders[0]
    start = app.handle_of(slider)
    app.press(start, on=slider)
    app.move(start + np.array([190, 0]), on=slider)
    assert mesh.GetNumberOfPolys() < fine / 3 and (app.picture() != before).any(axis=2).mean() > 0.05
    assert sum(app.store.model.priors) == pytest.approx(1) and [row[6] for row in app.results()] == ["1"] * 4
    coarse = mesh.GetNumberOfPolys()
    app.release(start + np.array([190, 0]), on=slider)
    assert mesh.GetNumberOfPolys() > 3 * coarse
    app.keys("Ctrl+Z")
    assert (app.picture() == before).all()


def test_whitening_is_animated_and_one_undo_step(app, qtbot):
    amounts = set()
    app.store.changed.connect(lambda: amounts.add(app.scene.view.whitening))
    app.push("Whiten")
    qtbot.waitUntil(lambda: not app.session.animator.running)
    assert len(amounts) > 4 and max(amounts) == 1
    assert np.ptp(np.linalg.norm(app.frame.classes.shells[0].axes, axis=1)) < 1e-12
    app.keys("Ctrl+Z")
    assert app.scene.view.whitened_class is None and not app.store.history.canUndo()


def test_a_projection_says_so_and_can_become_the_model(app):
    app.open(example("iris"))
    assert (
        "A projection of 4 features" in app.texts()
        and app.window.findChild(Legend).switches[1].text() == "D=1 · 19.9 %"
    )
    bar = app.window.findChild(ProjectionBar)
    assert bar.kind.value == "fisher"
    app.choose(bar.kind, "Columns")
    app.click((300, 250))
    app.push("Use only these")
    assert app.scene.columns == (0, 1, 2) and "projection" not in app.texts() and len(app.results()[0]) == 8


def test_a_singular_class_stays_visible_with_its_cause_and_remedies(app):
    groups = random_groups(1)
    groups[1][:, 2] = 1
    app.open(add_points(scene_of(groups), [groups[1][0]]))
    assert "Class 2's Σ has no inverse: there is no variation in x3" in app.texts()
    assert (
        app.results()[0][5:7] == ["—", "—"]
        and list(app.frame.classes.shells) == [0, 2]
        and count_of(app, 1) > 100
    )
    assert [row[2] == "—" for row in cells(app.tab("distances").table)] == [False, True, False]
    app.push("Shrink")
    assert "—" not in app.results()[0] and "no inverse" not in app.texts()


def test_users_text_stays_text(app):
    names = ["<b>&a</b>", "$x^2$|鸢尾"]
    app.open(add_points(scene_of(random_groups(1, classes=2), names), [(0, 0, 0)]))
    for tab in ("distances", "why", "classes", "model", "errors", "outliers"):
        app.tab(tab)
        app.rest()
    assert all(
        label.textFormat().name == "PlainText"
        for label in app.window.findChildren(QLabel)
        if "<b>" in label.text()
    )
    switch = app.window.findChild(Legend).switches[names[0]]
    assert switch.text() == "<b>&&a</b>" and "&lt;b&gt;" in switch.toolTip()
    assert set(names) <= app.drawn_texts()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_everything_fits_1280_by_720(app, theme, language):
    app.do(f"theme {theme}")
    app.choose_language(language)
    assert (app.picture()[2, 2].mean() < 60) == (theme == "dark")
    for name in ("boundaries", "slice", "compare", "whiten", "edit samples"):
        app.do(name)
    for tab in ("distances", "why", "classes", "model", "errors", "outliers"):
        app.tab(tab)
        app.rest()
        assert (app.window.width(), app.window.height()) == (1280, 720)
        for area in (a for a in app.window.findChildren(QAbstractScrollArea) if a.isVisible()):
            assert area.horizontalScrollBar().maximum() == 0, (tab, area.accessibleName())
            if isinstance(area, QScrollArea) and tab in ("distances", "model", "errors"):
                assert area.verticalScrollBar().maximum() == 0, tab


@pytest.mark.parametrize("scale", ["2", "1.5"])
def test_clicks_land_true_on_a_scaled_screen(display, monkeypatch, scale):
    monkeypatch.setenv("QT_SCALE_FACTOR", scale)
    name = "test_a_click_adds_a_point_under_the_cursor_as_deep_as_the_selected_one"
    test = f"{Path(__file__).parents[1] / 'panels' / 'test_points.py'}::{name}"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout


def test_a_click_in_a_projection_gives_likely_hidden_values(app):
    app.open(example("iris").with_view(projection="columns"))
    app.drag((20, 20), (1, 8))
    app.store.edit("", lambda scene: add_points(scene, [fit_scene(scene).means[1] + (0, 0, 0, 9)]))
    app.click(app.pixel_of(app.store.model.means[1]) + np.array([0, 14]))
    assert app.results()[1][-2:] in (["versicolor", ""], ["versicolor", "≠"])
    np.testing.assert_allclose(
        app.store.space.origin[3], np.vstack([c.values for c in app.scene.data.classes])[:, 3].mean()
    )


def test_whitening_is_completed_when_another_control_is_used(app):
    app.push("Whiten")
    app.push("Boundaries")
    assert app.scene.view.whitening == 1 and app.scene.view.boundaries
