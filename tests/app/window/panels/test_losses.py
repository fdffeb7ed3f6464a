"""Losses, thresholds, hills and missing features, through the mouse and the keys."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from driver import cells
from PyQt6.QtWidgets import QApplication, QCheckBox
from scipy.stats import norm

from mahalanobis_lab.app.common.style import Style, rgb
from mahalanobis_lab.app.drawing.glyphs import size_of
from mahalanobis_lab.app.drawing.label_layout import Box, overlaps
from mahalanobis_lab.app.layers.curves import CurveLayer
from mahalanobis_lab.core.lessons.built_in import built_in_lesson
from mahalanobis_lab.core.scene.dataset import ClassData, Dataset
from mahalanobis_lab.core.scene.scene import Scene, View


@pytest.fixture
def screening(app):
    """N(0, 1) against N(2, 1)."""
    app.open(built_in_lesson("8-when-mistakes-cost-differently").steps[0].scene)


def type_in_cell(app, table, row, column, text):
    app.qtbot.wait(50)  # a table that has just appeared is laid out
    app.click(table.visualRect(table.model().index(row, column)).center(), on=table.viewport())
    app.keys("F2")
    app.type(QApplication.focusWidget(), text)


def section(app, title):
    page = app.tab("errors")
    page.sections.setCurrentIndex(
        [page.sections.tabText(i) for i in range(page.sections.count())].index(title)
    )
    app.rest()
    app.rest()  # a result starts its plot
    return page


def test_the_matrix_adds_a_rule_and_says_which_loss_decided(app):
    plain, editor = app.results(), app.tab("model").losses
    app.push("Loss matrix")
    assert [row[-2] for row in app.results()] == [row[-2] for row in plain] and app.scene.view.rule == "risk"
    type_in_cell(app, editor.table, 2, 1, "4")
    type_in_cell(app, editor.table, 2, 2, "4")
    assert [row[-2] for row in app.results()] == list("2313")
    for text, cause in (("-2", "must be from 0"), ("0,1;4,0", "must be 3 × 3")):
        type_in_cell(app, editor.table, 0, 2, text)
        assert cause in app.texts() and cells(editor.table)[0][2] == "1"
    assert [row[-1] for row in cells(app.tab("distances").risks)] == ["0.7074", "0.6804", "0.9446"]
    app.store.select(3)
    assert "deciding 1 for a true 3" in app.texts()
    for _ in range(3):
        app.do("undo")
    assert app.results() == plain and app.scene.view == View()


def test_the_sliders_are_live_and_one_undo_step_each(app, lab):
    app.open(lab.with_view(slice="y"))
    editor, grey = app.tab("model").losses, 255 * (0.32 * np.array(rgb(Style().neutral)) + 0.68)

    def neutral():
        return (np.abs(app.picture() - grey).max(axis=2) < 9).sum()

    none, slider = neutral(), editor.reject.slider
    app.push("Reject at cost")
    some, start = neutral(), app.handle_of(slider)
    app.press(start, on=slider)
    app.move(start - (90, 0), on=slider)
    assert neutral() > 1.5 * some > 3 * none and app.results()[0][-2] == "reject"
    app.release(start - (90, 0), on=slider)
    app.do("undo")
    assert app.scene.settings.reject == 0.5
    app.push("Loss matrix")
    app.drag(app.handle_of(editor.slider), (40, 0), on=editor.slider)
    assert (
        app.scene.settings.loss[1][0] > 2
        and float(cells(editor.table)[1][1]) == app.scene.settings.loss[1][0]
    )


def test_rejected_samples_have_their_own_column(app, lab):
    app.open(lab.with_losses(None, 0.53))
    rates = section(app, "Rates").rates
    assert cells(rates.summary)[-1][:2] == ["… rejected", "6.67 % (2/30)"]
    assert [row[-1] for row in cells(rates.confusion)] == ["1", "0", "1"]
    rates.confusion.setCurrentIndex(rates.confusion.model().index(2, 4))
    (row,) = app.store.mode.highlight.rows[2]
    assert app.store.model.posteriors(lab.data.classes[2].values[row]).max() < 0.47


def test_the_curves_of_fifty_classes_are_true_and_their_labels_apart(app):
    random = np.random.default_rng(0)
    groups = [random.normal(random.normal(), 0.3 + random.random(), (40, 1)) for _ in range(50)]
    classes = [ClassData(f"c{k}", group, np.arange(40)) for k, group in enumerate(groups)]
    app.open(Scene.of(Dataset.of("many", ("x",), classes)))
    frame = app.frame
    nodes, between = frame.curves.nodes(frame.thresholds), np.linspace(-1, 1, 5000)
    xs = frame.space.origin[0] + between * frame.space.backward[0, 0]
    assert len(nodes) < 1200
    for group, drawn in zip(groups, frame.curves.values(nodes), strict=True):
        exact = norm.pdf(xs, group.mean(), group.std(ddof=1)) / 50
        assert np.abs(np.interp(between, nodes, drawn) - exact).max() < 0.003 * exact.max()
    (layer,) = (part for part in app.window.view.scene_renderer.layers if isinstance(part, CurveLayer))
    boxes = [
        Box(*frame.viewport.to_screen(np.array(label.anchors)) + label.offset, *size_of(label.glyph, 1))
        for label in layer.sprites.sprite_groups
    ]
    assert len(boxes) > 15 and not any(overlaps(a, b) for a, b in combinations(boxes, 2))


def test_dragging_a_threshold_moves_the_areas_and_the_point_on_the_roc(app, screening):
    pair = section(app, "ROC, bounds").pair
    assert "Error: 15.9 %" in app.drawn_texts()
    start, end = (app.pixel_of([x]) - (0, 150) for x in (1, 1.645))
    app.press(start)
    app.move(end)
    assert app.frame.intervals.cuts == pytest.approx([1.645], abs=0.02)
    assert any(text.startswith("of which reducible: 4.") for text in app.drawn_texts())
    app.qtbot.waitUntil(lambda: len(pair.plot.marks) == 2)
    assert pair.plot.marks[1][:2] == pytest.approx((0.05, 0.639), abs=0.01)
    app.release(end)
    app.do("undo")
    assert app.scene.settings.loss is None and len(app.scene.points) == 1


def test_dragging_the_edge_of_the_rejected_band_changes_its_cost(app, screening):
    app.open(app.scene.with_losses(None, 0.2))
    start, end = (app.pixel_of([x]) - (0, 150) for x in (1.693, 2))
    app.drag(start, end - start)
    assert app.scene.settings.reject == pytest.approx(1 / (1 + np.e**2), abs=0.01)


def test_neyman_pearson_by_typing_and_by_dragging(app, screening):
    pair = section(app, "ROC, bounds").pair
    app.type(pair.false_alarm, "5%")
    app.rest()
    assert app.frame.intervals.cuts == pytest.approx([1.644854], abs=1e-6)
    app.rest()
    start, end = pair.plot.to_pixels(np.array([[0.1, 0.7], [0.5, 0.977]]))
    app.drag(start, end - start, on=pair.plot)
    assert app.frame.intervals.cuts == pytest.approx([0], abs=0.05)
    app.type(pair.false_alarm, "7")
    app.rest()
    assert "between 0 and 1" in app.texts()


def test_minimax_and_the_reject_curve(app, screening):
    app.open(app.scene.with_losses(((0, 1), (4, 0)), None))
    box = section(app, "Minimax").minimax
    assert np.ptp(box.plot.line[:, 1]) > 0.1
    app.click(box.plot.to_pixels(np.array([[0.3, 0.1]]))[0], on=box.plot)
    assert app.store.model.priors[0] == pytest.approx(0.3, abs=0.01)
    app.rest()
    app.push("Use Minimax")
    app.rest()
    assert np.ptp(box.plot.line[:, 1]) < 1e-6
    box = section(app, "Reject").rejection
    app.click(box.plot.to_pixels(np.array([[0.4, 0.1]]))[0], on=box.plot)
    assert box.plot.marks[0][0] == pytest.approx(0.4, abs=0.01) and app.scene.settings.reject > 0


def test_every_kind_of_curve(app, screening):
    (bar,) = [b for b in app.window.findChildren(QCheckBox) if b.text() == "Hills"]
    for name, axis in (("Densities", "p(x|ω)"), ("Posteriors", "P(ω|x)"), ("Likelihood ratio", "ln ratio")):
        before = app.picture()
        app.choose(bar.parent().curves, name)
        assert axis in app.drawn_texts() and (app.picture() != before).any(axis=2).mean() > 0.005


def test_hills_turn_and_clicks_land_on_the_floor(app, lab):
    app.open(replace(lab, columns=(0, 1)))
    app.push("Hills")
    camera = app.scene.camera
    app.drag((20, 20), (40, 10))
    assert app.scene.camera.azimuth < camera.azimuth and "p(x|ω)P(ω)" in app.drawn_texts()
    app.click(app.pixel_of((-9, -8)))
    assert app.scene.coordinates[-1] == pytest.approx((-9, -8), abs=0.3)
    assert app.scene.points[-1].coordinates[2] is None


def test_a_point_without_a_feature_is_a_line_that_can_be_dragged_and_filled(app):
    page, table = app.tab("distances"), app.window.side.points.table
    app.type(app.window.side.points.entry, "1,?,1")
    assert app.results()[-1][1:-1] == ["1", "?", "1", "2", "1", "1"] and "P5 lacks x2" in app.texts()
    assert [row[-1] for row in cells(page.table)] == ["0.441727", "0.311521", "0.246752"]
    x, y = app.pixel_of((1, -8.5, 1)).round().astype(int)
    assert app.picture()[y - 1 : y + 2, x].sum(axis=1).min() < 330
    app.drag(app.frame.viewport.to_screen(app.frame.points[-1]), (0, -40))
    assert app.results()[-1][2] == "?" and app.scene.points[-1].coordinates[2] > 2
    type_in_cell(app, table, 4, 2, "2")
    assert app.results()[-1][2] == "2" and "lacks" not in app.texts() and not page.filling.isVisible()
    type_in_cell(app, table, 4, 1, "?")
    assert app.scene.points[-1].coordinates[0] is None
