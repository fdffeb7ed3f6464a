"""What differs on a Mac, on Windows, with a trackpad and on a small screen."""

import sys
from typing import get_args

import pytest
from PyQt6.QtCore import QEvent, QObject, QPoint, QPointF, QSize, Qt
from PyQt6.QtGui import QNativeGestureEvent, QPointingDevice, QScreen, QWheelEvent
from PyQt6.QtWidgets import QApplication, QLabel

from mahalanobis_lab.app.common import fonts
from mahalanobis_lab.app.window.dialogs.help import HelpDialog
from mahalanobis_lab.app.window.session import Session
from mahalanobis_lab.core.scene.lesson import Tab

PLACE = QPointF(200, 200)


def test_a_pinch_zooms(app):
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        app.window.view, QNativeGestureEvent(kind, device, 2, PLACE, PLACE, PLACE, 0.25, QPointF())
    )
    assert app.store.scene.camera.zoom == pytest.approx(1.25)


def test_a_sideways_swipe_turns_the_view(app):
    before, keys = app.store.scene.camera, (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    swipe = QWheelEvent(PLACE, PLACE, QPoint(), QPoint(120, 8), *keys, Qt.ScrollPhase.ScrollUpdate, False)
    QApplication.sendEvent(app.window.view, swipe)
    assert app.store.scene.camera.zoom == before.zoom and app.store.scene.camera.azimuth != before.azimuth


def test_help_names_the_keys_of_a_mac(app, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    dialog = HelpDialog(app.window)
    text = " ".join(label.text() for label in dialog.findChildren(QLabel))
    dialog.close()
    assert "⌘+T" in text and "⌥+0" in text and not any(key in text for key in ("Ctrl", "Alt", "F5", "F6"))


def test_the_first_window_leaves_room_for_its_title_bar(app, lab, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1280, 672))  # 1080p at 150 %
    window = Session(lab).window
    window.show()
    height = window.height()
    window.retire()
    assert height <= 672 - 32


def test_no_part_flashes_up_as_a_window_of_its_own(start, qapp):
    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    qapp.installEventFilter(watcher := Watcher())
    app = start()
    for tab in get_args(Tab):
        app.tab(tab)
    app.choose_language("zh")
    qapp.removeEventFilter(watcher)
    assert shown == ["MainWindow"]


def test_yahei_goes_before_a_variable_font_and_a_mac_is_not_profiled(monkeypatch):
    from matplotlib import font_manager

    asked, found = [], ["/a/NotoSansSC-VF.ttf", "/a/arial.ttf", "/z/msyh.ttc"]
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda folders: asked.append(folders) or found)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert fonts.installed_fonts.__wrapped__() == [found[2], found[0], found[1]]
    assert "/System/Library/Fonts/" in asked[0]


def test_a_collection_gives_its_simplified_chinese_face(tmp_path):
    from fontTools.ttLib import TTCollection, TTFont

    collection = TTCollection()
    for family in ("Sans JP", "Sans SC"):
        collection.fonts.append(font := TTFont(fonts.base_font().path))
        for record in font["name"].names:
            record.string = family
    collection.save(tmp_path / "sans.ttc")
    assert fonts._simplified(str(tmp_path / "sans.ttc")).number == 1
