"""Lessons, presenting, the quiz and what goes onto slides."""

import re

import numpy as np
import pytest
from driver import cells, clipboard, push
from PIL import Image
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QTableView
from reference import assert_same_scene

from mahalanobis_lab.app.window.bars.lesson import LessonBar
from mahalanobis_lab.app.window.dialogs.figures import FiguresDialog
from mahalanobis_lab.app.window.dialogs.lesson_editor import LessonEditor
from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_titles
from mahalanobis_lab.core.saving.archive import load


def caption(app):
    return app.window.findChild(LessonBar).caption.text()


@pytest.mark.parametrize("name", lesson_titles())
def test_every_lesson_steps_through_with_its_numbers(app, name):
    app.do(name)
    for index, step in enumerate(app.store.position.lesson.steps):
        app.rest()
        assert app.store.position.index == index and app.window.side.tab == step.panel.tab
        assert_same_scene(app.scene, step.scene)
        assert (
            not set("{}—…") & set(re.sub("<img[^>]*>", "", caption(app)))
            and not app.session.documents.scene_is_unsaved
        )
        app.keys("Space" if index % 2 else "PgDown")
    app.keys("PgUp")
    assert app.store.position.index == index - 1


def test_a_step_is_live_and_turning_the_page_loses_nothing(app):
    app.do("1-why-not-euclid")
    app.keys("Space")
    app.rest()
    assert "B has D = 4.472." in caption(app)
    app.drag(app.pixel_of((1, -1)), (40, 0))
    moved = caption(app)
    assert "B has D = 4.472." not in moved
    app.keys("Space", "Ctrl+Z")
    assert caption(app) == moved and app.store.position.index == 1


def test_the_camera_glides_between_steps(app, qtbot):
    app.do("3-the-lab")
    app.keys("Space")
    angles = set()
    app.store.changed.connect(lambda: angles.add(app.scene.camera.azimuth))
    app.keys("Space")
    qtbot.waitUntil(lambda: not app.session.animator.running)
    assert len(angles) > 3 and app.scene.camera.azimuth == 35


def test_recording_reordering_and_saving_a_lesson(app, tmp_path):
    app.do("record")
    editor = app.window.findChild(LessonEditor)
    QTest.keyClicks(editor.caption, "Plain {D P1 2}")
    assert caption(app) == "Plain 0.8376"
    app.do("boundaries")
    app.push("Record", editor)
    QTest.keyClicks(editor.caption, "Walls {x}")
    app.push("Earlier", editor)
    with app.answering(tmp_path / "mine"):
        push(editor, "Save")
    steps = load(tmp_path / "mine.mlesson").steps
    assert [(step.caption, step.scene.view.boundaries) for step in steps] == [
        ("Walls {x}", True),
        ("Plain {D P1 2}", False),
    ]
    app.push("Remove", editor)
    with app.answering("Cancel") as dialogs:
        app.do("end lesson")
    assert "lesson" in dialogs.seen[0] and len(app.store.position.lesson.steps) == 1


def test_presenting_is_large_and_cut_down_at_1024_by_768(app):
    table, usual = app.window.side.points.table, app.window.side.points.table.rowHeight(0)
    app.keys("F5")
    assert app.window.isFullScreen()
    app.window.resize(1024, 768)
    app.qtbot.waitUntil(lambda: app.window.width() == 1024)
    app.settle()
    assert (
        table.rowHeight(0) > 1.2 * usual
        and table.horizontalScrollBar().maximum() == 0
        and table.isColumnHidden(1)
    )
    assert not app.window.side.tabs.tabBar().isVisible()
    assert app.window.view.width() > 500 and app.frame.style.size > 1.5
    app.keys("Esc")
    assert not app.window.isFullScreen() and app.window.side.tabs.isVisible() and not table.isColumnHidden(1)


def test_the_quiz_hides_the_answers_everywhere_until_r(app):
    for name in ("boundaries", "slice", "compare", "point_shells", "quiz"):
        app.do(name)
    hidden = app.picture()
    app.store.edit(
        "", lambda scene: scene.with_settings(priors=(0.9, 0.05, 0.05)).with_view(rule="euclidean")
    )
    assert (app.picture() == hidden).all()
    app.move((300, 200))
    app.keys("Ctrl+Shift+C")
    assert (
        "Bayes" not in app.window.status.readout.text()
        and clipboard().text().splitlines()[1] == "P1\t1\t2\t1\t?\t?\t?\t"
    )
    for tab in ("distances", "why", "errors", "outliers"):
        page = app.tab(tab)
        assert (
            not any(table.isVisible() for table in page.findChildren(QTableView))
            and "chooses" not in app.texts()
        )
    assert {cell for row in app.results() for cell in row[4:]} == {"?", ""}
    app.keys("Alt+0", "R")
    assert app.results()[0][4:7] == ["3", "2", "1"] and (app.picture() != hidden).any()
    app.click((200, 100))
    assert app.results()[4][4] == "?"


def test_pictures_for_slides(app, tmp_path):
    before = app.picture()
    app.do("copy view")
    assert clipboard().image().width() > 2000
    for action, name in (("save view", "a.png"), ("save clear view", "b.png"), ("turntable", "c.gif")):
        with app.answering(tmp_path / name):
            app.do(action)
    plain, clear = Image.open(tmp_path / "a.png"), Image.open(tmp_path / "b.png")
    on_white = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")
    assert (
        clear.getpixel((clear.width - 1, 0))[3] == 0
        and np.abs(np.array(on_white, int) - np.array(plain)).max() < 8
    )
    assert np.array(plain).std() > 10 and Image.open(tmp_path / "c.gif").n_frames == 90
    assert (app.picture() == before).all()


def test_figures_and_the_report_from_the_menu(app, tmp_path):
    app.keys("Ctrl+G")
    dialog = app.window.findChild(FiguresDialog)
    assert dialog.tabs.count() == 4
    with app.answering(tmp_path):
        push(dialog, "Save All…")
    dialog.close()
    with app.answering("OK", tmp_path / "r.pdf"):
        app.do("report")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        *(f"figure-{n}.png" for n in range(1, 5)),
        "r.pdf",
    ]


def test_a_new_problem_is_chosen_from_its_picture(app, qtbot):
    def pictures(cases):
        return [cases.item(n).icon().pixmap(40, 30).toImage() for n in range(cases.count())]

    def choose(dialog):
        dialog.features.setCurrentIndex(2)
        qtbot.waitUntil(
            lambda: all(p.pixelColor(9, 9).alpha() for p in pictures(dialog.cases)), timeout=30_000
        )
        first, second, *_ = pictures(dialog.cases)
        assert first != second
        dialog.features.setCurrentIndex(0)  # and leave before these are drawn
        push(dialog, "OK")

    with app.answering(choose):
        app.do("new")
    assert len(app.scene.columns) == 1 and all(data.definition for data in app.scene.data.classes)


def test_a_handout_from_the_menu(app, tmp_path):
    app.do("7-outliers-and-no-inverse")
    with app.answering(tmp_path / "h.html"):
        app.do("handout")
    steps = len(app.store.position.lesson.steps)
    assert f"Step {steps}" in (tmp_path / "h.html").read_text(encoding="utf-8")


def test_switching_language_keeps_the_work_and_its_history(app):
    app.click((200, 200))
    app.choose_language("zh")
    assert app.window.side.points.table.model().headerData(5, app.window.splitter.orientation()) == "马氏距离"
    assert len(cells(app.window.side.points.table)) == 5
    app.keys("Ctrl+Z")
    assert len(app.results()) == 4


def test_the_hint_is_dismissed_for_good(start):
    app = start()
    assert "Click anywhere" in app.texts()
    app.push("Got it")
    assert "Click anywhere" not in app.texts() + start().texts()


def test_a_whitening_step_is_one_undo_step(app):
    app.do("4-whitening-and-coverage")
    app.do("next")
    app.keys("Ctrl+Z")
    assert (app.store.position.index, app.scene.view.whitening) == (0, 0)
    app.keys("Ctrl+Y")
    assert (app.store.position.index, app.scene.view.whitening) == (1, 1)


def test_the_point_that_a_lesson_calls_far_is_marked(app):
    app.open(built_in_lesson("7-outliers-and-no-inverse").steps[2].scene)
    assert "⚠" in app.results()[0][-1]


def test_turning_the_page_says_that_a_change_of_features_was_set_aside(app):
    app.do("3-the-lab")
    app.tab("model").features.entries[2].setCheckState(Qt.CheckState.Unchecked)
    app.do("next")
    assert "Undo brings them back" in app.texts()
