"""The window in Chinese: no English is left wherever a user can read."""

import os
import re
import subprocess
import sys
from typing import get_args

import pytest
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.text import Text
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QTextDocumentFragment
from PyQt6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from mahalanobis_lab.app.window.state.preferences import apply_language
from mahalanobis_lab.core.lessons.built_in import lesson_titles
from mahalanobis_lab.core.scene.data_edits import use_columns
from mahalanobis_lab.core.scene.lesson import Tab

NAMES = re.compile(
    r"Mahalanobis Lab|Language · 语言|English|scikit-learn|Edgar Anderson|Page (Up|Down)"
    r"|Duda|Hart|Stork|Forina|PARVUS|UCI|Fisher|Chernoff|Bhattacharyya|Beta|ROC|Neyman|Pearson|Mardia|Box|Wilks|QDA|LDA"
    r"|Word|PowerPoint|glTF|OD280|OD315|cm|CSV|PNG|GIF|HTML|PDF|LaTeX|Markdown|MATLAB|NumPy|PyVista|PyQt6|GPL|mahal|cov\b|ln"
    r"|UTF|GBK|Big5|Shift JIS|EUC-KR|Windows|Mac Roman|Unicode"
    r"|Ctrl|Shift|Alt|Esc|Enter|Delete|PC\d"
)
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)
TABS = get_args(Tab)


def table_texts(table):
    model = table.model()
    for role in ROLES:
        for column in range(table.horizontalHeader().count()):
            yield model.headerData(column, Qt.Orientation.Horizontal, role)
            yield from (model.index(row, column).data(role) for row in range(min(model.rowCount(), 30)))


def widget_texts(widget):
    yield from (
        widget.windowTitle(),
        widget.toolTip(),
        widget.accessibleName(),
        widget.accessibleDescription(),
    )
    match widget:
        case QLabel() | QAbstractButton():
            yield widget.text()
        case QLineEdit() | QPlainTextEdit():
            yield widget.placeholderText()
        case QTabBar():
            for index in range(widget.count()):
                yield from (widget.tabText(index), widget.tabToolTip(index))
        case QComboBox() | QListView():
            model = widget.model()
            yield from (model.index(row, 0).data(role) for row in range(model.rowCount()) for role in ROLES)
        case QTableView():
            yield from table_texts(widget)
        case FigureCanvasQTAgg():
            yield from (text.get_text() for text in widget.figure.findobj(Text))


def english(app, within=None):
    """The texts on show that hold a Latin word, other than a known name or one of the data's own."""
    within = within or app.window
    widgets = [widget for widget in (within, *within.findChildren(QWidget)) if widget.isVisible()]
    texts = [text for widget in widgets for text in widget_texts(widget)]
    texts += [text for action in within.findChildren(QAction) for text in (action.text(), action.toolTip())]
    texts = {QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts if isinstance(text, str)}
    assert any(re.search("[一-鿿]", text) for text in texts)
    data = app.scene.data
    own = set(re.findall("[A-Za-z]+", " ".join([data.name, *data.names, *data.columns])))
    return {text for text in texts if set(re.findall("[A-Za-z]{2,}", NAMES.sub(" ", text))) - own}


@pytest.fixture
def chinese(qapp):
    apply_language("zh")
    yield
    apply_language("en")


@pytest.fixture
def app(chinese, start):
    return start()


def test_the_check_notices_english(app):
    app.window.status.readout.setText("均值 of x1")
    app.window.side.tabs.setTabToolTip(0, "Distances")
    assert english(app) == {"均值 of x1", "Distances"}


@pytest.mark.parametrize("example", ["lab", "people", "iris"])
def test_tabs_menus_and_tooltips(app, example):
    app.do(example)
    for name in TABS:
        page = app.tab(name)
        app.rest()
        assert english(app) == set(), name
        for sections in page.findChildren(QTabBar):
            for index in range(sections.count()):
                sections.setCurrentIndex(index)
                app.rest()
                assert english(app) == set(), (name, index)
    assert app.window.width() == 1280 and app.window.minimumSizeHint().height() <= 720


def test_bars_and_modes(app):
    for name in ("boundaries", "slice", "compare", "whiten", "edit samples", "quiz", "present"):
        app.do(name)
        app.move((300, 150))
        assert english(app) == set(), name


@pytest.mark.parametrize(
    ("actions", "features"), [(("boundaries",), 3), (("whiten", "compare"), 3), (("present",), 3), ((), 1)]
)
def test_a_change_of_language_leaves_nothing_of_the_other(app, actions, features):
    def seen():
        app.rest()
        counts = [len(app.window.findChildren(kind)) for kind in (QAction, QWidget)]
        return app.picture().tobytes(), app.texts(), app.window.splitter.sizes(), counts

    app.store.edit("", lambda scene: use_columns(scene, tuple(range(features))))
    for name in actions:
        app.do(name)
    app.session.animator.complete()
    app.choose_language("zh")
    before, drawn = seen(), app.drawn_texts()
    app.choose_language("en")
    assert not re.search("[一-鿿]", " ".join([app.texts(), *app.drawn_texts()]))
    app.choose_language("zh")
    assert english(app) == set() and app.drawn_texts() == drawn
    assert seen() == before


def test_a_change_of_language_during_a_gesture_enables_no_command(app):
    def enabled():
        return {name for name, action in app.window.commands.named.items() if action.isEnabled()}

    before = enabled()
    app.store.step("unrecorded", lambda scene: scene)
    app.choose_language("zh")
    assert enabled() == before and "forward" not in before


@pytest.mark.parametrize("name", lesson_titles())
def test_lessons(app, name):
    app.do(name)
    for index in range(len(app.store.position.lesson.steps)):
        app.rest()
        assert english(app) == set() and "{" not in app.texts(), index
        app.do("next")


@pytest.mark.parametrize("name", ["help", "figures", "record"])
def test_dialogs_beside_the_window(app, name):
    app.do(name)
    (dialog,) = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not app.window]
    assert english(app, dialog) == set()
    assert dialog.minimumSizeHint().width() <= 1280 and dialog.minimumSizeHint().height() <= 720


@pytest.mark.parametrize("name", ["help", "record"])
def test_a_dialog_is_made_anew_after_a_change_of_language(app, name):
    app.do(name)
    app.choose_language("en")
    assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [app.window]
    app.do(name)
    (dialog,) = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not app.window]
    assert dialog.windowTitle().isascii()


def test_dialogs_that_ask(app, tmp_path):
    found = []

    def read(dialog):
        app.qtbot.waitUntil(
            lambda: "正在" not in "".join(label.text() for label in dialog.findChildren(QLabel))
        )
        found.append(english(app, dialog))
        dialog.reject()

    for name in ("about", "levels"):
        with app.answering(read):
            app.do(name)
    page = app.tab("classes")
    for text in ("添加…", "定义…", "重命名…"):
        with app.answering(read):
            app.push(text, page)
    QApplication.clipboard().setText("身高,体重,组别\n170,60,甲\n165,?,甲\n172,66,甲\n180,75,乙\n177,71,乙\n")
    with app.answering(read):
        app.do("paste data")
    points = tmp_path / "新点"
    points.write_text("x1,x2,x3\n1,2,1\n5,3,2\n")
    with app.answering(read):
        app.window.exports.score(points)
    app.click((200, 200))
    with app.answering(read):
        app.window.close()
    assert found == [set()] * 8


SHOW_FIRST_MENU = """
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication
from mahalanobis_lab.app.cli import main
from mahalanobis_lab.app.window.commands.documents import Documents

def greet(*_):
    (window,) = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
    print(window.menuBar().actions()[0].text())
    QTimer.singleShot(0, window.close)

Documents.greet = greet
main([])
"""


@pytest.mark.skipif(
    sys.platform != "linux", reason="Elsewhere the locale does not come from the environment."
)
@pytest.mark.parametrize(("locale", "menu"), [("zh_CN", "文件(&F)"), ("de_DE", "&File")])
def test_the_window_follows_the_system_locale(display, tmp_path, locale, menu):
    settings = {
        "LANGUAGE": "",
        "LC_ALL": f"{locale}.UTF-8",
        "XDG_CONFIG_HOME": str(tmp_path),
        "PYTHONUTF8": "1",
    }
    run = subprocess.run(
        [sys.executable, "-c", SHOW_FIRST_MENU],
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert run.stdout.strip() == menu, run.stderr
