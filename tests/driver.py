"""Drives the real window with mouse and key events."""

import re

import numpy as np
from PyQt6.QtCore import QMetaObject, QPoint, QPointF, Qt, QTimer
from PyQt6.QtGui import QImage, QKeySequence, QWheelEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTableView

from mahalanobis_lab.app.window.state.jobs import Background
from mahalanobis_lab.app.window.widgets.progress_dialog import ProgressDialog

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CONTROL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)


class Driver:
    def __init__(self, session, qtbot):
        self.session, self.qtbot, self.store = session, qtbot, session.store

    @property
    def window(self):
        return self.session.window

    @property
    def scene(self):
        return self.store.scene

    @property
    def frame(self):
        return self.window.view.frame

    def show(self):
        self.window.show()
        assert QTest.qWaitForWindowExposed(self.window)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.settle()

    def open(self, scene):
        self.store.open(scene)
        self.settle()

    def settle(self):
        """Let layouts and frames happen."""
        for _ in range(4):
            QApplication.processEvents()

    def rest(self):
        """Wait for animations, bursts of keys and background work."""
        self.session.animator.complete()
        self.store.finish()
        self.settle()
        jobs = [*self.window.findChildren(Background), *self.store.findChildren(Background)]
        self.qtbot.waitUntil(lambda: not any(job.busy for job in jobs), timeout=60_000)
        self.settle()

    def pixel_of(self, data):
        return self.frame.viewport.to_screen(self.frame.space.to_world(np.array(data, dtype=float)))

    def _at(self, pixel, widget):
        point = pixel if isinstance(pixel, QPoint) else QPoint(round(pixel[0]), round(pixel[1]))
        return (widget or self.window.view).mapTo(self.window, point)

    def press(self, pixel, button=LEFT, keys=PLAIN, on=None):
        QTest.mousePress(self.window.windowHandle(), button, keys, self._at(pixel, on))

    def move(self, pixel, on=None):
        QTest.mouseMove(self.window.windowHandle(), self._at(pixel, on))
        self.settle()

    def release(self, pixel, button=LEFT, keys=PLAIN, on=None):
        QTest.mouseRelease(self.window.windowHandle(), button, keys, self._at(pixel, on))
        self.settle()

    def click(self, pixel, button=LEFT, keys=PLAIN, on=None):
        self.press(pixel, button, keys, on)
        self.release(pixel, button, keys, on)

    def drag(self, start, step, button=LEFT, on=None, steps=4):
        start = np.round(start)
        self.press(start, button, on=on)
        for part in range(1, steps + 1):
            self.move(start + np.array(step) * part / steps, on)
        self.release(start + step, button, on=on)

    def wheel(self, pixel, notches, keys=PLAIN):
        view, place = self.window.view, QPointF(*pixel)
        event = QWheelEvent(
            place,
            view.mapToGlobal(place),
            QPoint(),
            QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton,
            keys,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(view, event)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(sequence))
        self.settle()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def do(self, name):
        self.window.commands.named[name].trigger()
        self.session.animator.complete()
        self.settle()

    def tab(self, name):
        self.window.side.show_tab(name)
        self.settle()
        return self.window.side.page(name)

    def push(self, text, within=None):
        push(within or self.window, text)
        self.settle()

    def choose(self, choice, text):
        """Step through a drop-down list with the keys."""
        target = choice.findText(text)
        assert target >= 0, text
        while choice.currentIndex() != target:
            before = choice.currentIndex()
            QTest.keyClick(choice, Qt.Key.Key_Down if target > before else Qt.Key.Key_Up)
            assert choice.currentIndex() != before
        self.settle()

    def handle_of(self, slider):
        return np.array([8 + (slider.width() - 16) * slider.value() / slider.maximum(), slider.height() / 2])

    def results(self):
        """The table of test points as it is shown."""
        return cells(self.window.side.points.table)

    def table_texts(self, within=None):
        """Every cell and heading of the visible tables."""
        tables = [table for table in (within or self.window).findChildren(QTableView) if table.isVisible()]
        headings = [
            str(table.model().headerData(i, side))
            for table in tables
            for side, count in (
                (Qt.Orientation.Horizontal, table.model().columnCount()),
                (Qt.Orientation.Vertical, table.model().rowCount()),
            )
            for i in range(count)
        ]
        return [*headings, *(text for table in tables for row in cells(table) for text in row)]

    def texts(self):
        labels = (label.text() for label in self.window.findChildren(QLabel) if label.isVisible())
        return re.sub("<img[^>]*>", "", " | ".join(labels))

    def drawn_texts(self):
        self.settle()
        batches = [batch for layer in self.window.view.scene_renderer.layers for batch in layer.batches]
        groups = [group for batch in batches for group in getattr(batch, "sprite_groups", ())]
        return {group.glyph.text for group in groups if hasattr(group.glyph, "text")}

    def picture(self):
        """The view's pixels, as (height, width, 3)."""
        self.settle()
        return _pixels(self.window.view.plotter.grabFramebuffer())

    def picture_on_screen(self):
        """The same, read back from the display itself."""
        self.qtbot.wait(100)
        area = self.window.view.geometry().translated(
            self.window.view.parentWidget().mapTo(self.window, QPoint())
        )
        return _pixels(
            QApplication.primaryScreen().grabWindow(self.window.winId(), *area.getRect()).toImage()
        )

    def choose_language(self, code):
        before = self.window.side
        self.do(f"language {code}")
        self.qtbot.waitUntil(lambda: self.window.side is not before)
        self.settle()

    def answering(self, *answers):
        return _Answers(self, answers)


class _Answers:
    """Gives each dialog that opens its answer: a button's text, a file's path, or a function of the dialog."""

    def __init__(self, driver, answers):
        self.driver, self.left, self.seen, self.error = driver, list(answers), [], None
        self._timer = QTimer()
        self._timer.timeout.connect(self._look)

    def __enter__(self):
        self._timer.start(10)
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is None:
                self.driver.qtbot.waitUntil(
                    lambda: not self.left and QApplication.activeModalWidget() is None, timeout=30_000
                )
        finally:
            self._timer.stop()
        if self.error:
            raise self.error
        if self.driver.window.isVisible():
            self.driver.activate()

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, ProgressDialog) or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        self.seen.append(" ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible()))
        QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            answer = self.left.pop(0)
            if callable(answer):
                answer(dialog)
            elif isinstance(answer, str):
                push(dialog, answer)
            else:
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                QMetaObject.invokeMethod(dialog, "accept")
        except Exception as error:
            error.add_note(self.seen[-1])
            self.error, self.left = error, []
            dialog.reject()


def push(within, text):
    (button,) = [
        b for b in within.findChildren(QAbstractButton) if b.isVisible() and b.text().replace("&", "") == text
    ]
    QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))


def cells(table):
    model = table.model()
    return [
        [(model.index(r, c).data() or "").strip() for c in range(model.columnCount())]
        for r in range(model.rowCount())
    ]


def clipboard():
    return QApplication.clipboard()


def _pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return (
        np.frombuffer(image.bits().asstring(image.sizeInBytes()), np.uint8)
        .reshape(image.height(), -1, 4)[..., :3]
        .astype(int)
    )
