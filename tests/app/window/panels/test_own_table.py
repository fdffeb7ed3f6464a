"""The rows, test rows, models, features and checks, through the mouse and the keys."""

import subprocess
import sys

import numpy as np
import pytest
from driver import CONTROL, SHIFT, cells
from PyQt6.QtCore import QPoint

from mahalanobis_lab.core.reading.in_memory import scene_from_memory
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import Panel


def page_of(app, name):
    page = app.tab(name)
    app.rest()
    app.qtbot.wait(50)
    return page


def click_row(app, table, row, **options):
    app.click(table.visualRect(table.model().index(row, 1)).center(), on=table.viewport(), **options)


def test_the_panel_has_six_tabs_and_an_old_step_finds_its_page(app):
    side = app.window.side
    assert side.tabs.count() == 6
    for name, title in (("classes", "Data"), ("model", "Model"), ("outliers", "Checks")):
        side.show_panel(Panel(name))
        assert side.tabs.tabText(side.tabs.currentIndex()) == title and side.page(name).isVisible()


def test_sort_filter_exclude_restore_and_save(app, lab, tmp_path):
    page = page_of(app, "rows")
    table, header = page.table, page.table.across
    for _ in range(2):
        app.click(QPoint(header.sectionViewportPosition(4) + 12, 8), on=header)
        app.qtbot.wait(450)  # or it would be a double click
        app.rest()
    distances = [float(row[4]) for row in cells(table)]
    assert len(distances) == 30 and distances == sorted(distances, reverse=True)
    app.choose(page.filter, "Misses")
    app.rest()
    assert len(cells(table)) == 6
    click_row(app, table, 0)
    click_row(app, table, 2, keys=SHIFT)
    click_row(app, table, 1, keys=CONTROL)
    lines = sorted(row[0] for row in cells(table)[0:3:2])
    app.push("Exclude")
    app.choose(page.filter, "Excluded")
    app.rest()
    assert sum(app.store.model.counts) == 28 and sorted(row[0] for row in cells(table)) == lines
    with app.answering(tmp_path / "rows.csv"):
        app.push("Save CSV…")
    assert (tmp_path / "rows.csv").read_text(encoding="utf-8-sig").count(",excluded,") == 2
    app.push("Restore")
    assert sum(app.store.model.counts) == 30
    app.do("undo")
    assert sum(app.store.model.counts) == 28


def test_one_selection_for_the_view_the_rows_the_matrix_and_the_plot(app, lab):
    page = page_of(app, "rows")
    app.click(app.pixel_of(lab.data.classes[1].values[2]))
    assert len(app.scene.points) == 4 and np.flatnonzero(page.table.source.selected).tolist() == [12]
    assert len(page_of(app, "outliers").plot.marks) == 1
    confusion = page_of(app, "errors").rates.confusion
    assert [(cell.row(), cell.column()) for cell in confusion.selectedIndexes()] == [(1, 2)]
    app.click(confusion.visualRect(confusion.model().index(0, 3)).center(), on=confusion.viewport())
    app.choose(page_of(app, "rows").filter, "Selected")
    app.rest()
    assert [row[1:3] for row in cells(page.table)] == [["1", "3"]] * 2
    app.tab("distances")
    assert app.store.mode.highlight is None


def test_many_rows_can_all_be_selected(app):
    count = 300_000
    app.open(scene_from_memory(np.random.default_rng(0).normal(size=(count, 3)), np.arange(count) % 3))
    app.rest()
    page = page_of(app, "rows")
    click_row(app, page.table, 0)
    app.keys("Ctrl+A")
    assert "300,000 of 300,000 rows · 300,000 selected" in app.texts()
    app.keys("Esc")
    assert "· 0 selected" in app.texts()


def test_a_split_and_a_test_file(app, tmp_path):
    app.window.side.show_panel(Panel("errors", "test"))
    box = page_of(app, "errors").test
    app.push("Hold Out")
    app.rest()
    assert app.store.model.counts == [7, 7, 7] and all(row[1].endswith("/9)") for row in cells(box.rates))
    (tmp_path / "t.csv").write_text("x1,x2,x3,class\n1,2,1,2\n5,3,2,1\n0,0,0,9\n")
    with app.answering(tmp_path / "t.csv", "OK") as answers:
        app.push("Test File…")
    app.rest()
    assert "no such class: 1 (9)" in answers.seen[1]
    assert app.store.model.counts == [10] * 3 and cells(box.rates)[2][1] == "50 % (1/2)"
    app.push("Clear")
    app.rest()
    assert "Hold some rows out" in app.texts()


def test_a_click_applies_a_model_and_the_features_show_as_arrows(app):
    app.open(example("iris"))
    table = page_of(app, "models").table
    (lda,) = [row for row in cells(table) if row[0] == "LDA"]
    click_row(app, table, cells(table).index(lda))
    assert app.scene.settings.covariance == "pooled"
    assert cells(page_of(app, "errors").rates.summary)[2][2] == lda[2] == "2 % (3/150)"
    assert cells(page_of(app, "features").features)[2][:2] == ["petal length (cm)", "1.18e+03"]
    app.push("Show as Arrows")
    assert "petal length (cm)" in app.drawn_texts()
    page_of(app, "assumptions")
    assert "146.7" in app.table_texts() and "speaks for a Σ for each class" in app.texts()


@pytest.mark.usefixtures("display")
def test_show_returns_to_the_script_and_can_be_called_again():
    script = """
import numpy as np, pandas as pd
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QMainWindow
from mahalanobis_lab.app import show

def shown(window, original=QMainWindow.show):
    original(window)
    QTimer.singleShot(300, lambda: (print(window.store.scene.data.names, window.isVisible()), window.close()))

QMainWindow.show = shown
X = np.random.default_rng(0).normal(size=(30, 3))
show(X, np.arange(30) % 2)
show(pd.DataFrame(X, columns=list("abc")).assign(kind=list("xyz") * 10), label="kind")
print("done")
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (0, "('0', '1') True\n('x', 'y', 'z') True\ndone\n"), run.stderr


def test_presented_rows_keep_their_digits(app):
    table = page_of(app, "rows").table
    app.do("present")
    app.rest()
    needed = max(table.fontMetrics().horizontalAdvance(row[4]) for row in cells(table))
    assert table.font().pointSizeF() > app.window.font().pointSizeF() and table.columnWidth(4) > needed + 6
