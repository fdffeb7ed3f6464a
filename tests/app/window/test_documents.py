"""Opening, saving and never losing work."""

import shutil
import sys
import threading

import numpy as np
import pytest
from driver import cells, clipboard, push
from PyQt6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PyQt6.QtGui import QDropEvent
from PyQt6.QtWidgets import QApplication
from reference import assert_same_scene, random_groups, scene_of

from mahalanobis_lab.app.window import launch
from mahalanobis_lab.app.window.jobs import wait_for
from mahalanobis_lab.app.window.preferences import recent_files
from mahalanobis_lab.app.window.recovery import recovery_folder
from mahalanobis_lab.core.errors import Cancelled
from mahalanobis_lab.core.saving.archive import load, save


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
            and not dialog.skipped.isVisible()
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
    assert app.scene.model.counts == [10, 9, 10] and not app.session.documents.scene_is_unsaved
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
    app.session.documents.path = tmp_path / "gone" / "a.mlab"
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
    qtbot.waitUntil(first.session.documents.recovery.holds_work)
    second = start()
    with second.answering():
        second.session.documents.greet(None)
    second.keys("Ctrl+Q")
    assert len(second.results()) == 4 and first.session.documents.recovery.holds_work()


def test_an_unexpected_error_is_shown_and_the_work_kept(app, monkeypatch):
    app.click((200, 200))
    monkeypatch.setattr(
        sys,
        "excepthook",
        lambda *error: launch.report_error(app.session.documents.recovery.write_now, *error),
    )
    monkeypatch.setattr(app.session.glide, "whiten", lambda *_: 1 / 0)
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
    np.testing.assert_allclose(app.scene.model.covariances[1], np.cov(groups[1].T))
    assert len(app.frame.cast.marks) < 2010 and "of 450,009 samples drawn; all are fitted" in app.texts()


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
    app.session.documents.open_path(tmp_path / "a.mlab")
    app.click((200, 200))
    with app.answering(tmp_path / "a.mlab", "Save"):
        app.keys("Ctrl+O")
    assert len(app.results()) == len(load(tmp_path / "a.mlab").points) == 5


def test_recording_a_step_does_not_count_as_saving_the_scene(app, lab, tmp_path):
    save(tmp_path / "a.mlab", lab)
    app.session.documents.open_path(tmp_path / "a.mlab")
    app.click((200, 200))
    app.do("record")
    with app.answering("Don't Save", "Cancel") as dialogs:
        app.do("quit")
    assert "scene" in dialogs.seen[1] and app.window.isVisible()


def test_a_recovered_lesson_opens_at_its_step(start):
    first = start()
    for _ in range(3):
        first.session.documents.record_step("distances")
    first.click((200, 200))
    first.session.documents.recovery.write_now()
    for path in [*recovery_folder().glob("*.ml*")]:
        shutil.copy(path, path.with_stem("killed"))
    second = start()
    with second.answering("Restore"):
        second.session.documents.greet(None)
    assert (second.store.place.index, len(second.results())) == (2, 5)
