import threading

import numpy as np
from driver import cells
from PIL import Image

from mahalanobis_lab.core.lessons.built_in import built_in_lesson
from mahalanobis_lab.core.scene.fitting import fit_scene


def test_three_figures_side_by_side_and_a_cell_picks_its_samples(app, lab):
    rates = app.tab("errors").rates
    app.rest()
    assert cells(rates.summary)[2] == ["Bayes", "20 % (6/30)", "50 % (15/30)", "32.24 %"]
    before = app.picture()
    app.click(
        rates.confusion.visualRect(rates.confusion.model().index(0, 3)).center(),
        on=rates.confusion.viewport(),
    )
    missed = np.flatnonzero(fit_scene(lab).predict(lab.data.classes[0].values) == "3")
    assert len(missed) == 2 and app.store.mode.highlight.rows[0].tolist() == missed.tolist()
    assert (app.picture() != before).any()
    app.tab("why")
    assert (app.picture() == before).all()


def test_no_stale_figure_shows_while_the_model_moves(app, lab):
    tab = app.tab("errors")
    app.rest()
    app.keys("Ctrl+M")
    start = app.pixel_of(lab.data.classes[0].values[4])
    app.press(start)
    app.move(start + 50)
    assert {cell for row in cells(tab.rates.summary) for cell in row} == {"…"}
    app.release(start + 50)
    app.rest()
    assert cells(tab.rates.summary)[2][3] not in ("…", "32.24 %")


def test_the_model_error_follows_a_prior_slider(app, qtbot):
    tab = app.tab("errors")
    app.rest()
    slider = tab.prior.slider
    app.press(app.handle_of(slider), on=slider)
    app.move((slider.width() + 20, 5), on=slider)
    qtbot.waitUntil(lambda: cells(tab.rates.summary)[2][3] != "…")
    assert app.store.mode.moving and float(cells(tab.rates.summary)[2][3].split()[0]) == 0
    app.release((slider.width() + 20, 5), on=slider)


def test_a_hidden_tab_and_a_dragged_point_start_no_work(app, monkeypatch):
    app.tab("errors")
    app.rest()
    started = []
    real = threading.Thread.start
    monkeypatch.setattr(app.session.documents.recovery, "_unsaved", dict)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: (started.append(thread), real(thread)))
    app.drag(app.pixel_of((5, 3, 2)), (60, 40))
    app.type(app.tab("model").priors.fields[0], "0.5")
    assert started == []
    app.tab("errors")
    assert started


def test_bounds_and_plots_save_in_three_formats(app, tmp_path):
    tab = app.tab("errors")
    tab.sections.setCurrentIndex(2)
    app.rest()
    error, chernoff, bhattacharyya, *point = map(float, cells(tab.pair.table)[0])
    assert error < chernoff <= bhattacharyya < 0.5 and np.allclose(
        tab.pair.plot.marks[0][:2], point, atol=1e-4
    )
    for name in ("a.png", "a.svg", "a.pdf"):
        with app.answering(tmp_path / name):
            app.push("Save Plot…")
    assert Image.open(tmp_path / "a.png").width > 1000
    assert b"<svg" in (tmp_path / "a.svg").read_bytes() and (tmp_path / "a.pdf").read_bytes().startswith(
        b"%PDF"
    )
    tab.sections.setCurrentIndex(5)
    app.rest()
    assert "The Bayes error is 32.2 %" in app.texts()


def test_the_robust_estimator_unmasks_outliers_and_the_plot_picks_them(app):
    app.open(built_in_lesson("7-outliers-and-no-inverse").steps[0].scene)
    tab = app.tab("outliers")
    app.rest()
    assert tab.flagged.text() == "Outliers: 0"
    app.push("Robust")
    app.rest()
    assert sorted(app.store.mode.highlight.rows[0]) == list(range(40, 50))
    plot = tab.result[1][0]
    app.click(tab.plot.to_pixels(np.array([[plot.expected[-1], plot.observed[-1]]]))[0], on=tab.plot)
    assert app.store.mode.highlight.rows[0].tolist() == [int(cells(tab.samples)[0][0]) - 1]
