"""Exhibits, what a step records, and New Problem."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from driver import cells, push
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QScrollArea, QTableView

from mahalanobis_lab.app.window.dialogs.lesson_editor import LessonEditor
from mahalanobis_lab.app.window.panels.exhibits import ExhibitChoice
from mahalanobis_lab.core.lessons import facts
from mahalanobis_lab.core.lessons.built_in import lesson_titles
from mahalanobis_lab.core.saving.archive import load, save
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import CHARTS, exhibit_names
from mahalanobis_lab.core.scene.point_edits import add_points


def present(app):
    app.keys("F5")
    app.window.resize(1024, 768)
    app.qtbot.waitUntil(lambda: app.window.width() == 1024)
    app.settle()


def clipped_tables(app):
    tables = [table for table in app.window.findChildren(QTableView) if table.isVisible()]
    return [table.accessibleName() for table in tables if table.horizontalScrollBar().maximum()]


def test_every_exhibit_stands_beside_the_view_or_in_its_place(app):
    present(app)
    choice = app.window.lesson_bar.findChild(ExhibitChoice)
    for exhibit, name in exhibit_names().items():
        app.choose(choice.exhibit, name)
        app.rest()
        assert app.window.side.exhibit == exhibit and app.window.side.isVisible() == (exhibit != "none")
        assert clipped_tables(app) == ["Rows"] * (exhibit == "rows"), exhibit  # they scroll to the features
    app.choose(choice.exhibit, "Worksheet")
    app.push("Fill the view")
    page = app.window.side.page("why")
    assert not app.window.view.isVisible() and page.sheet.width() > 900 and not page.terms.isVisible()
    assert cells(page.sheet)[-1][:2] == ["D", "1.015"]
    app.keys("Esc")
    assert app.window.view.isVisible() and page.terms.isVisible() and cells(page.sheet)[-1][1] == "1.01497"


def test_long_names_wrap_and_charts_and_equations_fit(app):
    iris = example("iris")
    names = ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)")
    app.open(add_points(replace(iris, data=replace(iris.data, columns=names), points=()), [[6, 3, 4, 1.5]]))
    present(app)
    choice = app.window.lesson_bar.findChild(ExhibitChoice)
    for exhibit in ("worksheet", "parameters", "volumes", "equation", *CHARTS):
        app.choose(choice.exhibit, exhibit_names()[exhibit])
        app.rest()
        (area,) = [area for area in app.window.side.findChildren(QScrollArea) if area.isVisible()]
        assert clipped_tables(app) == [] and area.verticalScrollBar().maximum() == 0, exhibit
    app.choose(choice.exhibit, "Conditional risks")
    app.keys("F6")
    (area,) = [area for area in app.window.side.findChildren(QScrollArea) if area.isVisible()]
    assert "The quiz hides this" in app.texts() and area.horizontalScrollBar().maximum() == 0


def test_a_class_is_chosen_and_rows_are_held_out_while_presenting(app):
    present(app)
    choice = app.window.lesson_bar.findChild(ExhibitChoice)
    app.choose(choice.exhibit, "μ, Σ")
    page = app.window.side.page("classes")
    app.choose(page.choice, "3")
    mean = app.scene.data.classes[2].values.mean(axis=0)
    np.testing.assert_allclose(list(map(float, cells(page.parameters)[0][1:])), mean, rtol=1e-3)
    app.choose(choice.exhibit, "Errors on the test rows")
    app.push("Hold Out")
    assert app.store.model.counts == [7, 7, 7]


def test_a_lessons_few_points_leave_their_room_to_its_chart(app):
    room = app.window.side.sizes()[0]
    app.do("8-when-mistakes-cost-differently")
    for _ in range(4):
        app.do("next")
    app.rest()
    app.choose_language("zh")
    app.rest()
    pair = app.window.side.page("errors").pair
    assert pair.false_alarm.visibleRegion().boundingRect() == pair.false_alarm.rect()
    assert "阈值 1.29" in app.drawn_texts()  # ln(1 / 0.27536)
    app.open(example("lab"))
    assert app.window.side.sizes()[0] == room


@pytest.mark.parametrize("name", list(lesson_titles()))
def test_arrows_turn_the_pages_and_every_step_fits_a_projector(app, name):
    present(app)
    app.do(name)
    for index in range(len(app.store.position.lesson.steps)):
        app.rest()
        assert app.store.position.index == index and app.store.mode.presenting
        assert clipped_tables(app) == [] and app.window.minimumSizeHint().width() <= 1024, index
        app.keys("Right")
    app.keys("Left")
    assert app.store.position.index == index - 1 and app.window.lesson_bar.lessons.isVisible()


def test_a_step_records_the_sub_tab_and_the_rings(app, tmp_path):
    page = app.tab("errors")
    app.rest()
    app.choose(page.rates.rule, "Euclidean")
    table = page.rates.confusion
    app.click(table.visualRect(table.model().index(1, 1)).center(), on=table.viewport())
    rings = app.store.mode.highlight.rows[1].tolist()
    app.do("record")
    page.sections.setCurrentIndex(2)
    app.choose(page.pair.kind, "Chernoff curve")
    app.choose(page.pair.classes.second, "3")
    app.do("record")
    save(tmp_path / "l.mlesson", app.store.position.lesson)
    lesson = load(tmp_path / "l.mlesson")
    app.store.open(example("iris"))
    app.choose(page.pair.kind, "ROC curve")
    app.session.documents.adopt(lesson)
    app.rest()
    assert page.rates.isVisible() and page.rates.rule.value == "euclidean"
    assert app.store.mode.highlight.rows_in(app.store.model)[1].tolist() == rings and len(rings) == 3
    app.do("next")
    assert page.pair.isVisible() and (page.pair.kind.value, page.pair.classes.pair) == ("chernoff", (0, 2))


def test_a_changed_step_says_so_and_offers_the_way_back(app):
    app.do("1-why-not-euclid")
    assert "may not hold" not in app.texts() and "<img" in app.window.lesson_bar.caption.text()
    app.drag(app.pixel_of([1, 1]), (40, 40))
    assert "may not hold" in app.texts()
    app.push("Restore Step")
    assert app.scene.coordinates[0].tolist() == [1, 1] and "may not hold" not in app.texts()


def test_the_editor_flags_bad_facts_and_formulas(app):
    app.do("record")
    editor = app.window.findChild(LessonEditor)
    QTest.keyClicks(editor.caption, r"<b>{D P1 2} {D P9 2} $x^2$ $\bad$")
    assert editor.problems.text() == r"{D P9 2} is no fact of this scene. Cannot typeset $\bad$."
    assert app.window.lesson_bar.caption.text().startswith("&lt;b&gt;0.8376")


def test_a_slow_fact_shows_as_dots_and_only_the_latest_arrives(app, monkeypatch):
    gate, real = threading.Event(), facts.training
    monkeypatch.setattr(facts, "training", lambda model: gate.wait(20) and real(model))
    app.do("record")
    editor, caption = app.window.findChild(LessonEditor), app.window.lesson_bar.caption
    QTest.keyClicks(editor.caption, "{training bayes} {training nobody}")
    assert caption.text() == "… …" and editor.problems.text() == ""
    app.store.edit("", lambda scene: scene.with_settings(priors=(1.0, 0.0, 0.0)))
    gate.set()
    app.rest()
    assert caption.text().startswith("66.7") and "{training nobody}" in editor.problems.text()


def test_one_groups_distance_is_never_cut(app):
    app.open(example("people"))
    table = app.window.side.points.table
    assert table.columnWidth(5) > table.fontMetrics().horizontalAdvance(app.results()[0][5]) + 4


def test_a_far_point_of_one_group_is_not_said_to_be_decided(app):
    app.do("1-why-not-euclid")
    app.rest()
    assert app.window.side.page("distances").caution.text() == "⚠ This point lies far outside the group."


def test_at_the_desk_a_step_scrolls_to_its_equation_and_a_tie_is_not_cut(app):
    app.do("5-three-covariance-cases")
    table = app.window.side.points.table
    for _ in range(3):
        app.rest()
        equation = app.window.side.page("why").equation
        assert equation.visibleRegion().boundingRect() == equation.rect()
        assert all(table.columnWidth(column) >= table.sizeHintForColumn(column) for column in (4, 5, 6))
        app.do("next")


def test_a_steps_equation_stays_in_view_until_the_user_scrolls(app):
    def is_whole():
        app.qtbot.wait(100)
        return equation.visibleRegion().boundingRect() == equation.rect()

    app.do("5-three-covariance-cases")
    page = app.window.side.page("why")
    equation, bar = page.equation, page.parent().parent().verticalScrollBar()
    for key in ("PgDown", "PgDown"):
        app.rest()
        app.keys(key)
        assert is_whole()
    app.window.resize(1280, 640)
    assert is_whole()
    QTest.keyClick(bar, Qt.Key.Key_Home)
    app.window.resize(1280, 660)
    assert not is_whole() and bar.value() == 0


def test_a_new_problem_is_shaped_by_its_handles(app):
    with app.answering(lambda dialog: push(dialog, "OK")):
        app.do("new")
    assert app.scene.features == ("x1", "x2") and app.store.mode.editing
    frame, before = app.frame, app.picture()
    handle, mean = frame.viewport.to_screen(np.array([frame.handles[1][0], frame.classes.means[1]]))
    goal = mean + np.array([1, -1]) * np.linalg.norm(handle - mean) * 1.5 / 2**0.5
    app.drag(handle, goal - np.round(handle))
    np.testing.assert_allclose(app.store.model.covariances[1], [[1.625, 0.625], [0.625, 1.625]], atol=0.08)
    assert app.store.model.priors.tolist() == [0.5, 0.5] and (app.picture() != before).mean() > 0.05
    app.keys("Ctrl+Z")
    np.testing.assert_allclose(app.store.model.covariances[1], np.eye(2))


def test_points_that_came_while_presenting_have_their_room_afterwards(app):
    app.do("3-the-lab")
    assert not app.scene.points
    app.do("present")
    while not app.scene.points:
        app.do("next")
    app.do("leave")
    table = app.window.side.points.table
    assert table.isVisible() and table.verticalScrollBar().maximum() == 0 and app.window.side.sizes()[0] < 200
