"""Opening, saving and never losing work."""

import shutil
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from driver import LEFT, PLAIN, cells, clipboard, push
from polars.exceptions import PanicException
from PyQt6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PyQt6.QtGui import QDropEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication
from reference import assert_same_scene, random_groups, scene_of

from mahalanobis_lab.app.window import launch
from mahalanobis_lab.app.window.state.preferences import recent_files
from mahalanobis_lab.app.window.state.recovery import recovery_folder
from mahalanobis_lab.app.window.widgets.progress_dialog import wait_for
from mahalanobis_lab.core.base.errors import Cancelled
from mahalanobis_lab.core.saving.archive import load, save
from mahalanobis_lab.core.scene.lesson import Panel


@pytest.fixture
def table(tmp_path):
    rows = [
        f"{k + 1},{'甲乙丙'[k % 3]},{a:.3f},{b:.3f},{c:.3f},{'xy'[k % 2]}"
        for k, (a, b, c) in enumerate(np.random.default_rng(0).normal(size=(30, 3)))
    ]
    rows[4] = "5,乙,1.5,oops,0.3,x"
    path = tmp_path / "花.csv"
    path.write_text("\n".join(["id,类别,长,宽,高,site", *rows]), encoding="gbk")
    return path


def test_the_preview_shows_the_reading_and_takes_choices(app, table):
    def review(dialog):
        assert (
            dialog.label.currentText() == "类别"
            and dialog.summary.text() == "Samples: 29 · Features: 3 · Classes: 3"
        )
        assert (
            cells(dialog.table)[0][:3] == ["2", "1", "甲"]
            and "Line 6" in dialog.skipped.model().index(0).data()
        )
        dialog.features.entries[2].setCheckState(Qt.CheckState.Unchecked)
        dialog.classes.entries[0].setCheckState(Qt.CheckState.Unchecked)
        assert (
            dialog.summary.text() == "Samples: 20 · Features: 2 · Classes: 2"
            and not dialog.details.isTabVisible(1)
        )
        app.choose(dialog.label, "site")
        push(dialog, "Open")

    with app.answering(table, review):
        app.keys("Ctrl+O")
    assert (app.scene.features, app.scene.data.names) == (
        ("长", "宽", "高"),
        ("x", "y"),
    ) and recent_files() == [table]


def test_dropping_a_file_and_pasting_matlab(app, table):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(table))])
    with app.answering("Open"):
        app.window.dropEvent(
            QDropEvent(
                QPointF(200, 200),
                Qt.DropAction.CopyAction,
                data,
                Qt.MouseButton.LeftButton,
                Qt.KeyboardModifier.NoModifier,
            )
        )
    assert app.store.model.counts == [10, 9, 10] and not app.session.documents.scene_is_unsaved
    clipboard().setText("w1=[1 2;2 1;3 5;0 1]; w2=[5 6;7 5;6 9;8 8]")
    with app.answering("Open"):
        app.keys("Ctrl+V")
    assert app.scene.data.names == ("w1", "w2") and app.session.documents.scene_is_unsaved


def test_a_failed_open_or_save_changes_nothing(app, tmp_path):
    app.click((200, 200))
    before = app.scene
    (tmp_path / "bad.mlab").write_bytes(b"PK nonsense")
    with app.answering(tmp_path / "bad.mlab", "Don't Save", "OK") as dialogs:
        app.keys("Ctrl+O")
    assert "damaged" in dialogs.seen[2]
    app.store.documents.scene.path = tmp_path / "gone" / "a.mlab"
    with app.answering("Save", "OK") as dialogs:
        app.keys("Ctrl+Q")
    assert "Cannot write" in dialogs.seen[1]
    assert app.scene is before and app.window.isVisible() and app.session.documents.scene_is_unsaved


def test_saving_and_reopening_gives_the_same_picture(app, tmp_path):
    app.click((200, 200))
    app.drag((60, 60), (40, 20))
    app.keys("Ctrl+B")
    assert "*" in app.window.windowTitle()
    with app.answering(tmp_path / "mine"):
        app.keys("Ctrl+S")
    saved, picture = app.scene, app.picture()
    assert app.window.windowTitle() == "mine.mlab — Mahalanobis Lab"
    app.do("people")
    with app.answering(tmp_path / "mine.mlab"):
        app.keys("Ctrl+O")
    assert_same_scene(app.scene, saved)
    assert (app.picture() == picture).all()


def test_closing_asks_about_unsaved_work_alone_and_remembers_the_layout(start):
    looked = start()
    looked.window.resize(1100, 690)
    looked.keys("Ctrl+B", "Ctrl+Q")
    assert not looked.window.isVisible()
    app = start()
    assert app.window.width() == 1100
    app.click((200, 200))
    with app.answering("Cancel", "Cancel"):
        app.keys("Ctrl+Q")
        app.do("people")
    assert len(app.results()) == 5
    with app.answering("Don't Save"):
        app.keys("Ctrl+Q")
    assert not app.window.isVisible() and not list(recovery_folder().glob("*"))


def test_a_second_window_leaves_the_firsts_work_alone(start, qtbot):
    first = start()
    first.click((200, 200))
    qtbot.waitUntil(lambda: any(recovery_folder().glob("*.mlab")))
    second = start()
    with second.answering():
        second.session.documents.greet(None)
    second.keys("Ctrl+Q")
    assert len(second.results()) == 4 and any(recovery_folder().glob("*.mlab"))


def test_an_unexpected_error_is_shown_and_the_work_kept(app, monkeypatch):
    app.click((200, 200))
    monkeypatch.setattr(
        sys,
        "excepthook",
        lambda *error: launch.report_error(app.session.documents.recovery.write_now, *error),
    )
    monkeypatch.setattr(app.session.animator, "whiten", lambda *_: 1 / 0)
    with app.answering("OK") as dialogs:
        app.push("Whiten")
    assert "Your work is kept" in dialogs.seen[0]
    assert_same_scene(load(next(recovery_folder().glob("*.mlab"))), app.scene)


def test_long_work_runs_off_the_ui_thread_and_can_be_cancelled(app):
    threads = []

    def endless(progress):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.01):
            progress(0.5)

    QTimer.singleShot(400, lambda: push(QApplication.activeModalWidget(), "Cancel"))
    with pytest.raises(Cancelled):
        wait_for("Working", endless)
    threads[0].join(5)
    assert threads[0] is not threading.main_thread() and not threads[0].is_alive()


def test_large_data_is_fitted_whole_and_drawn_in_part(app):
    groups = random_groups(0, count=150_000)
    app.open(scene_of(groups))
    np.testing.assert_allclose(app.store.model.covariances[1], np.cov(groups[1].T))
    assert len(app.frame.classes.marks) < 2010 and "of 450,009 samples drawn; all are fitted" in app.texts()


def test_scoring_a_file(app, tmp_path):
    (tmp_path / "in.csv").write_text("who,x3,x1,x2\n=cmd,1,1,2\nb,2,5,3\n")

    def review(dialog):
        assert cells(dialog.rows)[0][:7] == ["=cmd", "1", "1", "2", "3", "2", "2"]
        push(dialog, "Save CSV…")

    with app.answering(tmp_path / "in.csv", review, tmp_path / "out.csv"):
        app.do("score")
    assert (
        (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("'=cmd,1,1,2,3,2,2")
    )


def test_reopening_the_open_file_keeps_what_the_prompt_saves(app, lab, tmp_path):
    save(tmp_path / "a.mlab", lab)
    app.session.documents.open_paths([tmp_path / "a.mlab"])
    app.click((200, 200))
    with app.answering(tmp_path / "a.mlab", "Save"):
        app.keys("Ctrl+O")
    assert len(app.results()) == len(load(tmp_path / "a.mlab").points) == 5


def test_recording_a_step_does_not_count_as_saving_the_scene(app, lab, tmp_path):
    save(tmp_path / "a.mlab", lab)
    app.session.documents.open_paths([tmp_path / "a.mlab"])
    app.click((200, 200))
    app.do("record")
    with app.answering("Don't Save", "Cancel") as dialogs:
        app.do("quit")
    assert "scene" in dialogs.seen[1] and app.window.isVisible()


def test_a_recovered_lesson_opens_at_its_step(start):
    first = start()
    for _ in range(3):
        first.session.player.record(Panel("distances"))
    first.click((200, 200))
    first.session.documents.recovery.write_now()
    for path in [*recovery_folder().glob("*.ml*")]:
        shutil.copy(path, path.with_stem("killed"))
    second = start()
    with second.answering("Restore"):
        second.session.documents.greet(None)
    assert (second.store.position.index, len(second.results())) == (2, 5)


def test_a_job_that_dies_of_a_panic_ends(app):
    def panic(_):
        threading.Event().wait(0.3)
        raise PanicException("out of range")

    with pytest.raises(RuntimeError, match="PanicException: out of range"):
        wait_for("Working", panic)


def test_the_preview_changes_the_encoding_and_the_missing_marks(app, tmp_path):
    (tmp_path / "a.csv").write_text("x,class\n1,α\n2,α\n0,α\n7,β\n9,β\n", encoding="cp1253")

    def review(dialog):
        assert "not Unicode" in dialog.notes.text() and cells(dialog.roles)[1][:2] == ["class", "label"]
        app.choose(dialog.reading.choices["encoding"], "Windows-1253")
        dialog.activateWindow()
        app.qtbot.waitUntil(dialog.isActiveWindow)
        app.type(dialog.reading.missing, "0")
        assert dialog.isVisible()
        push(dialog, "Open")

    with app.answering(tmp_path / "a.csv", review):
        app.keys("Ctrl+O")
    assert (app.scene.data.names, app.store.model.counts) == (("α", "β"), [2, 2])


def test_dropped_files_are_one_class_each(app, tmp_path):
    for name in ("oak", "elm"):
        np.savetxt(tmp_path / f"{name}.txt", np.random.default_rng(0).normal(size=(6, 2)))
    for paths in ([*tmp_path.iterdir()], [tmp_path]):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        with app.answering("Open"):
            app.window.dropEvent(QDropEvent(QPointF(200, 200), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        assert (app.scene.data.names, app.store.model.counts) == (("elm", "oak"), [6, 6])


def test_no_export_replaces_the_open_data_or_the_scored_file(app, table, tmp_path):
    (tmp_path / "new.csv").write_text("长,宽,高\n1,2,3\n", encoding="utf-8")
    before = table.read_bytes()
    with app.answering(table, "Open"):
        app.keys("Ctrl+O")
    refused = [answer for path in (table, tmp_path / "new.csv") for answer in (path, "Yes", "OK")]
    with app.answering(tmp_path / "new.csv", "Save CSV…", *refused, tmp_path / "out.csv") as dialogs:
        app.do("score")
    assert sum("is being read" in text for text in dialogs.seen) == 2
    assert table.read_bytes() == before and (tmp_path / "out.csv").exists()


def test_each_lesson_keeps_its_own_file(app, tmp_path):
    for name in "AB":
        app.session.player.record(Panel("distances"))
        app.session.player.change(
            lambda place, name=name: replace(place, lesson=replace(place.lesson, title=name))
        )
        with app.answering(tmp_path / name):
            app.session.documents.save_lesson()
        app.do("end lesson")
    while app.store.position is None or app.store.position.lesson.title != "A":
        app.keys("Ctrl+Z")
    assert not app.session.documents.lesson_is_unsaved
    app.session.player.record(Panel("why"))
    assert app.session.documents.save_lesson()
    found = [load(tmp_path / f"{name}.mlesson") for name in "AB"]
    assert [(lesson.title, len(lesson.steps)) for lesson in found] == [("A", 2), ("B", 1)]


def test_a_steps_file_does_not_get_the_next_step(app, tmp_path):
    app.do("1-why-not-euclid")
    with app.answering(tmp_path / "first"):
        app.keys("Ctrl+S")
    with app.answering(tmp_path / "second"):
        app.keys("Space", "Ctrl+S")
    assert (
        load(tmp_path / "first.mlab").view == app.store.position.lesson.steps[0].scene.view != app.scene.view
    )
    app.keys("Ctrl+Z")
    assert app.window.windowTitle().startswith("first.mlab")


@pytest.mark.parametrize("text", ["7.5", "oops"])
def test_saving_takes_what_is_being_typed(text, app, lab, tmp_path):
    save(tmp_path / "a.mlab", lab)
    app.session.documents.open_paths([tmp_path / "a.mlab"])
    table = app.window.side.points.table
    table.setFocus()
    table.edit(table.model().index(0, 1))
    QTest.keyClicks(QApplication.focusWidget(), text)
    written = (tmp_path / "a.mlab").stat().st_mtime_ns
    app.keys("Ctrl+S")
    if text == "oops":
        assert "not a number" in app.texts() and (tmp_path / "a.mlab").stat().st_mtime_ns == written
        return
    assert load(tmp_path / "a.mlab").points[0].coordinates[0] == 7.5
    field = app.tab("model").priors.fields[0]
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.5")
    app.keys("Ctrl+S")
    assert (
        load(tmp_path / "a.mlab").settings.priors == (0.5, 0.25, 0.25) and "*" not in app.window.windowTitle()
    )


def test_a_file_changed_elsewhere_is_not_overwritten_unasked(app, lab, tmp_path, qtbot):
    path = tmp_path / "a.mlab"
    save(path, lab)
    app.session.documents.open_paths([path])
    save(path, lab.with_settings(priors="equal"))
    qtbot.waitUntil(lambda: "*" in app.window.windowTitle())
    with app.answering("Cancel") as dialogs:
        app.keys("Ctrl+S")
    assert "has changed a.mlab" in dialogs.seen[0] and load(path).settings.priors == "equal"
    with app.answering("Replace"):
        app.keys("Ctrl+S")
    assert load(path).settings.priors == "counts" and not app.session.documents.has_unsaved_work
    path.unlink()
    with app.answering("Save"):
        app.keys("Ctrl+Q")
    assert_same_scene(load(path), lab)


def test_work_set_aside_by_a_page_turn_is_still_unsaved_and_recoverable(start, tmp_path):
    first = start()
    first.do("3-the-lab")
    first.click((200, 200))
    edited = first.scene.points
    first.do("next")
    assert "*" in first.window.windowTitle() and first.session.documents.recovery.write_now()
    for path in [*recovery_folder().glob("*.aside")]:
        shutil.copy(path, path.with_stem("killed"))
    with first.answering("Save", tmp_path / "aside"):
        first.keys("Ctrl+Q")
    assert load(tmp_path / "aside.mlab").points == edited
    second = start()
    with second.answering("Restore"):
        second.session.documents.greet(None)
    assert second.scene.points == edited and second.session.documents.has_unsaved_work


def test_a_failed_recovery_write_is_not_called_kept(app, qtbot):
    recovery_folder().parent.mkdir(parents=True, exist_ok=True)
    recovery_folder().write_text("in the way")
    try:
        app.click((200, 200))
        qtbot.waitUntil(lambda: "No recovery copy could be written" in app.texts())
        with app.answering("OK") as dialogs:
            launch.report_error(app.session.documents.recovery.write_now, KeyError, KeyError("x"), None)
        assert "Save your work now" in dialogs.seen[0]
    finally:
        recovery_folder().unlink()
