"""Changing the model, the samples and the classes."""

import numpy as np
from driver import RIGHT, cells, clipboard, push
from numpy.testing import assert_allclose
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QLineEdit

from mahalanobis_lab.core.scene.fitting import fit_scene


def column(app, place):
    return "".join(row[place] for row in app.results())


def test_typed_priors(app):
    priors = app.tab("model").priors
    app.type(priors.fields[0], "0.8")
    assert [field.text() for field in priors.fields] == ["0.8", "0.1", "0.1"] and column(app, 6) == "1111"
    app.type(priors.fields[1], "2")
    assert "from 0 to 1" in app.texts() and priors.fields[1].text() == "0.1"
    app.push("Equal")
    assert column(app, 6) == "2311"


def test_units_scale_and_covariance(app):
    tab = app.tab("model")
    app.type(tab.unit_factor, "10")
    assert (column(app, 4), column(app, 5), column(app, 1)) == ("1311", "2322", "1501")
    assert app.store.space.axes[0].name == "x1 × 10"
    app.choose(tab.choices["covariance"], "Identity")
    assert column(app, 5) == column(app, 4)
    app.choose(tab.choices["scale"], "z-scores")
    app.tab("distances")
    assert "In scaled units: x1 (z-score)" in app.texts()


def test_unticking_features_gives_flat_views_that_take_clicks(app):
    features = app.tab("model").features
    for row, width in ((1, 2), (2, 1)):
        features.setCurrentRow(row)
        QTest.keyClick(features, Qt.Key.Key_Space)
        app.settle()
        app.click((150, 200))
        assert (
            len(app.results()[-1]) == width + 5 and abs(app.pixel_of(app.scene.coordinates[-1])[0] - 150) < 1
        )
    features.setCurrentRow(0)
    QTest.keyClick(features, Qt.Key.Key_Space)
    assert features.ticked() == (0,) and "at least one feature" in app.texts()


def test_the_why_tab(app):
    app.keys(".", ".")
    tab = app.tab("why")
    assert "class 1 because it is more compact" in tab.sentence.text()
    assert (tab.margins.margins.winner, tab.margins.margins.rival) == (0, 1)
    assert cells(tab.sheet)[-1][:2] == ["D", "0.489962"] and "hyperboloid" in tab.equation.kind.text()


def test_a_classes_parameters_copy_at_full_precision(app, lab):
    tab = app.tab("classes")
    app.click(tab.summary.visualRect(tab.summary.model().index(2, 0)).center(), on=tab.summary.viewport())
    app.push("Copy")
    copied = np.array([line.split("\t")[1:] for line in clipboard().text().splitlines()[1:]], dtype=float)
    samples = lab.data.classes[2].values
    assert_allclose(copied, np.vstack([samples.mean(axis=0), np.cov(samples.T)]), rtol=1e-13)
    assert cells(tab.summary)[2][4] == "85.2638"


def test_samples_are_dragged_added_relabelled_and_deleted(app, lab):
    app.keys("Ctrl+M")
    sample = lab.data.classes[0].values[4]
    start, shells = np.round(app.pixel_of(sample)), app.frame.classes.shells[0].axes
    app.press(start)
    app.move(start + np.array([-60, -90]))
    assert_allclose(app.pixel_of(app.scene.data.classes[0].values[4]), start + np.array([-60, -90]), atol=1.2)
    assert not np.allclose(app.frame.classes.shells[0].axes, shells)
    app.release(start + np.array([-60, -90]))
    assert_allclose(app.store.model.covariances[0], np.cov(app.scene.data.classes[0].values.T))
    app.keys("Ctrl+Z")
    assert app.scene.data is lab.data and not app.store.history.canUndo()
    app.click((200, 140))
    assert app.store.model.counts == [11, 10, 10] and len(app.results()) == 4
    app.keys("Del")
    app.click(app.pixel_of(sample), RIGHT)
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == "Relabel as 3"))
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert app.store.model.counts == [9, 10, 11]


def test_dragging_a_mean_moves_its_class(app, lab):
    app.keys("Ctrl+M")
    app.drag(app.pixel_of(fit_scene(lab).means[2]), (70, -30))
    assert np.linalg.norm(app.store.model.means[2] - fit_scene(lab).means[2]) > 4
    assert_allclose(app.store.model.covariances, fit_scene(lab).covariances)


def test_defining_fitting_renaming_and_removing_a_class(app):
    tab = app.tab("classes")

    def define(dialog):
        app.choose(dialog.form, "As deviations and correlations")
        dialog.grid.item(2, 1).setText("1.5")
        push(dialog, "OK")
        assert "correlation 1.5" in dialog.message.text() and len(app.scene.data.classes) == 3
        dialog.grid.item(2, 1).setText("0.5")
        push(dialog, "OK")

    with app.answering(define):
        app.push("Add…")
    assert cells(tab.parameters)[1] == ["Σ x1", "4", "2", "0"]
    app.push("Fit the samples")
    fitted = cells(tab.parameters)
    app.push("Resample")
    assert fitted[1][1] != "4" and cells(tab.parameters) != fitted

    def rename(dialog):
        dialog.findChild(QLineEdit).setText("0")
        dialog.accept()

    with app.answering(rename):
        app.push("Rename…")
    assert app.scene.data.names == ("0", "1", "2", "3") and tab.heading.text() == "Class 0"
    app.push("Remove")
    assert app.scene.data.names == ("1", "2", "3")


def test_shells_at_a_coverage(app):
    def answer(text):
        return lambda dialog: (dialog.findChild(QLineEdit).setText(text), dialog.accept())

    with app.answering(answer("120%"), answer("1, 95%")) as dialogs:
        app.do("levels")
    assert "between 0 % and 100 %" in dialogs.seen[1]
    assert_allclose(app.frame.levels, [1, 2.795483], atol=1e-6)
