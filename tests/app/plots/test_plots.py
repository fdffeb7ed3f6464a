import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex

from mahalanobis_lab.app import plots
from mahalanobis_lab.app.common.style import Style
from mahalanobis_lab.core import fit, outliers
from mahalanobis_lab.core.evaluation.bounds import pair_bounds
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.evaluation.roc import roc
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene

CLASSES = example("lab").data.classes
COLOURS = ("#aa0000", "#00aa00", "#0000aa")
# Matplotlib would refuse the first as a formula, and drop the second from a legend.
NAMES = (r"$\nonsense{$", "_hidden", "very " * 30)

DRAWINGS = {
    "roc": lambda axes, model, dark: plots.draw_roc(axes, roc(model, 0, 2), model.names, COLOURS, dark),
    "chernoff": lambda axes, model, dark: plots.draw_chernoff(
        axes, pair_bounds(model, 0, 2), model.names, COLOURS, dark, 0.17
    ),
    "learning": lambda axes, model, dark: plots.draw_learning_curve(
        axes, experiment(model, [2, 9, 50], 2), dark
    ),
    "quantiles": lambda axes, model, dark: plots.draw_quantiles(axes, outliers(model, 0.8), CLASSES, dark),
}


@pytest.fixture
def model(lab):
    rows = [row for sample in fit_scene(lab).samples for row in sample.values]
    return fit(rows, [name for name in NAMES for _ in range(10)])


@pytest.mark.parametrize("name", DRAWINGS)
def test_fits_a_small_panel_and_redraws_in_the_other_theme(model, name):
    axes, drawn = plots.new_axes(4.3, 2.6), []
    for dark in (False, True):
        DRAWINGS[name](axes, model, dark)
        drawn.append(len(axes.get_children()))
        assert to_hex(axes.figure.get_facecolor()) == Style(dark).background
    FigureCanvasAgg(axes.figure).draw()
    assert drawn[0] == drawn[1]
    for part in (axes.xaxis.label, axes.yaxis.label, axes.get_legend()):
        assert all(axes.figure.bbox.contains(*corner) for corner in part.get_window_extent().corners())


def test_the_legend_clears_a_flat_chernoff_curve():
    model, axes = fit([[0], [2], [0.1], [2.2]], [0, 0, 1, 1]), plots.new_axes(4.3, 1.8)
    bounds = pair_bounds(model, 0, 1)
    plots.draw_chernoff(axes, bounds, model.names, COLOURS, bayes_error=0.45)
    FigureCanvasAgg(axes.figure).draw()
    assert axes.get_legend().get_window_extent().y0 > axes.transData.transform((0.5, bounds.curve.max()))[1]


def test_quantile_points_map_back_to_samples_and_names_stay_text(model):
    axes, found = plots.new_axes(), outliers(model)
    quantiles = found.quantile_plots()
    artists = plots.draw_quantiles(axes, found, CLASSES, plots=quantiles)
    assert (
        artists[1].get_offsets()[:, 1].tolist() == found.classes[1].distances[quantiles[1].indices].tolist()
    )
    assert [text.get_text() for text in axes.get_legend().get_texts()][:2] == list(NAMES[:2])


def test_roc_marks_the_operating_point(lab):
    axes, curve = plots.new_axes(), roc(fit_scene(lab), 0, 1)
    plots.draw_roc(axes, curve, fit_scene(lab).names, COLOURS)
    assert axes.lines[-1].get_xydata().tolist() == [
        [curve.points["bayes"].false_alarm, curve.points["bayes"].hit]
    ]
