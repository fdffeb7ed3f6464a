"""A slow fit leaves the old scene in place, and the event loop running, until it ends."""

import threading
from dataclasses import replace

import pytest
from driver import push
from PyQt6.QtCore import QThread
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.app.window.state import store


@pytest.fixture
def gate(app, monkeypatch):
    """Fits of another covariance wait for this event."""
    opened, fit_scene = threading.Event(), store.fit_scene
    monkeypatch.setattr(store, "is_slow_to_fit", lambda scene, model: scene.settings != model.settings)
    monkeypatch.setattr(store, "fit_scene", lambda *arguments: opened.wait(30) and fit_scene(*arguments))
    yield opened
    opened.set()


def pool(app):
    app.store.edit(
        "Pool", lambda scene: replace(scene, settings=replace(scene.settings, covariance="pooled"))
    )


def test_the_scene_and_its_model_change_together(app, gate, qtbot):
    pool(app)
    assert QThread.currentThread().loopLevel() == 0
    assert app.scene.settings.covariance == app.store.model.settings.covariance == "class"
    gate.set()
    qtbot.waitUntil(lambda: app.scene.settings.covariance == "pooled")
    assert app.store.model.settings.covariance == "pooled"
    app.store.undo()
    app.rest()
    assert app.scene.settings.covariance == app.store.model.settings.covariance == "class"


def test_cancel_keeps_the_scene(app, gate, qtbot):
    pool(app)
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    push(QApplication.activeModalWidget(), "Cancel")
    gate.set()
    app.rest()
    assert app.scene.settings.covariance == "class" and not app.store.history.canUndo()
    assert QApplication.activeModalWidget() is None
