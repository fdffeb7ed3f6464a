import shutil
import threading

import pytest
from driver import Driver
from PyQt6.QtCore import QCoreApplication, QEvent, QSettings

from mahalanobis_lab.app.window.session import Session
from mahalanobis_lab.app.window.state.preferences import apply_language
from mahalanobis_lab.app.window.state.recovery import recovery_folder


@pytest.fixture(scope="session")
def qapp(display):
    return display


@pytest.fixture
def start(qapp, qtbot, lab):
    """Opens windows, and afterwards fails on any widget or thread that outlives them."""
    QSettings().clear()
    shutil.rmtree(recovery_folder(), ignore_errors=True)
    drivers = []

    def discard(driver):
        drivers.remove(driver)
        driver.session.animator.complete()
        driver.session.documents.recovery.close()
        driver.window.retire()
        driver.store.deleteLater()

    def open_window():
        for closed in [driver for driver in drivers if not driver.window.isVisible()]:
            discard(closed)
        drivers.append(Driver(Session(lab), qtbot))
        drivers[-1].show()
        return drivers[-1]

    yield open_window
    for driver in list(drivers):
        discard(driver)
    apply_language("en")  # Qt's own buttons too
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.waitUntil(lambda: not any(thread.name == "job" for thread in threading.enumerate()), timeout=30_000)
    assert [
        w for w in qapp.topLevelWidgets() if w.isVisible() or w.metaObject().className() != "QTipLabel"
    ] == []


@pytest.fixture
def app(start):
    return start()
