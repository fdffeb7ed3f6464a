"""Adding, moving and removing test points."""

import numpy as np
import pytest
from driver import RIGHT, SHIFT, cells, clipboard
from numpy.testing import assert_allclose
from PyQt6.QtCore import QEvent, QPointF, Qt
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.core.scene.examples import example

LAB = [
    ["P1", "1", "2", "1", "3", "2", "2", "≠"],
    ["P2", "5", "3", "2", "3", "3", "3", ""],
    ["P3", "0", "0", "0", "2", "2", "1", "≠"],
    ["P4", "1", "0", "0", "2", "2", "1", "≠"],
]


def test_the_first_screen_has_the_labs_decisions_and_numbers(app):
    assert app.results() == LAB
    assert cells(app.tab("distances").table)[1] == [
        "2",
        "3.37602",
        "0.837599",
        "0.701573",
        "0.000254858",
        "0.485787",
    ]
    app.keys("Ctrl+Shift+C")
    lines = [line.split("\t") for line in clipboard().text().splitlines()]
    assert lines[0][:7] == ["Point", "x1", "x2", "x3", "Euclidean", "Mahalanobis", "Bayes"]
    assert [line[:7] for line in lines[1:]] == [row[:7] for row in LAB]


def test_a_click_adds_a_point_under_the_cursor_as_deep_as_the_selected_one(app):
    app.click((260, 190))
    assert_allclose(app.pixel_of(app.scene.coordinates[4]), (260, 190), atol=0.6)
    assert abs((app.scene.coordinates[4] - (1, 2, 1)) @ app.frame.viewport.toward) < 0.01
    assert [float(cell) for cell in app.results()[4][1:4]] == app.scene.coordinates[4].tolist()
    ratio = app.window.devicePixelRatioF()
    assert app.picture()[round(190 * ratio), round(260 * ratio)].max() < 60


def test_a_drag_updates_the_panel_as_it_goes_and_is_one_undo_step(app):
    start = np.round(app.pixel_of((5, 3, 2)))
    app.press(start)
    seen = set()
    for step in range(1, 7):
        app.move(start + np.array([-25, 12]) * step)
        seen.add((app.results()[1][1], app.results()[1][6], cells(app.tab("distances").table)[0][2]))
    app.release(start + np.array([-150, 72]))
    assert len(seen) == 6 and len({decision for _, decision, _ in seen}) > 1
    assert_allclose(app.pixel_of(app.scene.coordinates[1]), start + np.array([-150, 72]), atol=1.2)
    moved = app.results()
    app.keys("Ctrl+Z")
    assert app.results() == LAB and not app.store.history.canUndo()
    app.keys("Ctrl+Shift+Z")
    assert app.results() == moved


def test_escape_cancels_a_drag_and_other_keys_wait(app):
    start = app.pixel_of((5, 3, 2))
    app.press(start)
    app.move(start + 40)
    app.keys("Del", "Ctrl+Z", "Esc")
    app.release(start + 40)
    assert app.results() == LAB and not app.store.history.canUndo()


def test_depth_gestures_keep_the_point_under_the_cursor(app):
    start, toward = app.pixel_of((1, 2, 1)), app.frame.viewport.toward
    app.wheel(start, 3, SHIFT)
    farther = app.scene.coordinates[0] @ toward
    assert farther < np.dot((1, 2, 1), toward) - 1
    app.press(start)
    below, view = QPointF(*start) + QPointF(0, 60), app.window.view
    QApplication.sendEvent(
        view,
        QMouseEvent(
            QEvent.Type.MouseMove,
            below,
            view.mapToGlobal(below),
            Qt.MouseButton.NoButton,
            Qt.MouseButton.LeftButton,
            SHIFT,
        ),
    )
    app.release(start + np.array([0, 60]))
    assert app.scene.coordinates[0] @ toward > farther + 3
    assert_allclose(app.pixel_of(app.scene.coordinates[0]), start, atol=0.6)


def test_empty_space_orbits_pans_and_zooms_without_adding_anything(app):
    before = app.scene.camera
    app.drag((80, 80), (50, 25))
    assert (app.scene.camera.azimuth, app.scene.camera.elevation) == pytest.approx(
        (before.azimuth - 20, before.elevation + 10)
    )
    pixel = app.pixel_of((0, 0, 0))
    app.drag((80, 80), (30, -20), RIGHT)
    assert_allclose(app.pixel_of((0, 0, 0)), pixel + np.array([30, -20]))
    app.wheel((300, 300), 2)
    app.rest()
    assert app.scene.camera.zoom > 1.3 and app.results() == LAB and not app.store.history.canUndo()
    app.do("lab view")
    assert (app.scene.camera.azimuth, app.scene.camera.elevation, app.scene.camera.zoom) == (-37.5, 30, 1)


def test_the_keyboard_alone_adds_nudges_selects_and_deletes(app):
    app.keys("Right", "Right", "Up", "Shift+Down")
    assert app.results()[0][1:4] == ["1.4", "2.1", "0.8"]
    app.keys("Ctrl+Z")
    assert app.results() == LAB
    app.keys(".", "Del", "Return")
    assert [row[0] for row in app.results()] == ["P1", "P3", "P4", "P5"]
    app.keys("Ctrl+T", *"1,2,1", "Return")
    assert app.results()[4][1:] == LAB[0][1:]
    app.keys("Ctrl+Z")
    assert len(app.results()) == 4


def test_vtks_own_keys_do_nothing(app):
    before = app.picture()
    app.keys("W", "3", "S", "Q", "E")
    assert (app.picture() == before).all() and app.window.isVisible()


def test_a_bad_entry_is_explained_in_place_and_changes_nothing(app):
    panel = app.window.side.points
    app.type(panel.entry, "1,<b>,3")
    assert (
        panel.message.text() == "“<b>” is not a number."
        and panel.entry.text() == "1,<b>,3"
        and app.results() == LAB
    )
    app.type(panel.entry, "[1 2 1; 5 3 2]")
    assert [row[1:] for row in app.results()[4:]] == [
        row[1:] for row in LAB[:2]
    ] and not panel.message.isVisible()


@pytest.mark.parametrize("focus", ["Alt+0", "Ctrl+T"])
def test_pasting_spreadsheet_cells(app, focus):
    clipboard().setText("１\t2\t1\r\n5\t3\t2\r\n")
    app.keys(focus, "Ctrl+V")
    assert [row[1:] for row in app.results()[4:]] == [row[1:] for row in LAB[:2]]


def test_editing_a_cell(app):
    table = app.window.side.points.table
    app.click(table.visualRect(table.model().index(2, 1)).center(), on=table.viewport())
    assert app.scene.selected == 2
    app.keys("1", "Return")
    assert app.results()[2][1:] == LAB[3][1:]
    app.keys("X", "Return")
    assert "is not a number" in app.texts() and app.results()[2][1] == "1"
    app.keys("Del")
    assert [row[0] for row in app.results()] == ["P1", "P2", "P4"]


def test_a_far_point_is_marked_and_brought_into_view(app):
    app.type(app.window.side.points.entry, "200,0,0")
    app.rest()
    assert (
        "⚠" in app.results()[4][7]
        and "far from every class" in app.window.side.page("distances").caution.text()
    )
    assert app.pixel_of((200, 0, 0)).min() > 0 and app.pixel_of((200, 0, 0))[0] < app.window.view.width()
    app.keys("Ctrl+Z")
    app.rest()
    assert app.scene.camera.zoom == 1


def test_the_worked_example_stretches_its_axes_and_says_so(app):
    app.open(example("people"))
    assert cells(app.tab("distances").table)[0][2] == "5.33454" and "Axes are stretched" in app.texts()
    app.push("Equal axes")
    assert not app.store.space.stretched and "Axes share one scale" in app.texts()


def test_the_view_is_saved_by_its_key_from_the_empty_field(app, tmp_path):
    app.window.side.points.entry.setFocus()
    with app.answering(tmp_path / "view.png"):
        app.keys("Ctrl+E")
    assert (tmp_path / "view.png").read_bytes().startswith(b"\x89PNG")
