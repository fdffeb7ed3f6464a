"""The chart that a lesson's step presents, as a picture."""

from io import BytesIO

from PIL import Image

from mahalanobis_lab.core.evaluation.bounds import pair_bounds
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.evaluation.ratio_tests import minimax
from mahalanobis_lab.core.evaluation.rejection import rejection
from mahalanobis_lab.core.evaluation.roc import roc, sample_roc
from mahalanobis_lab.core.evaluation.screening import outliers
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.lesson import Step
from mahalanobis_lab.core.scene.row_edits import held_out_points

from ..common.style import Style
from .canvas import new_axes, write_plot
from .learning import draw_learning_curve
from .losses import draw_minimax, draw_rejection
from .pairs import draw_chernoff, draw_roc
from .quantiles import draw_quantiles
from .typeface import typeface


def chart_picture(step: Step, model: Model) -> Image.Image:
    classes, pair = step.scene.data.classes, step.panel.pair(len(model.names))
    colours, file = [Style().colour_of(data) for data in classes], BytesIO()
    with typeface(step.scene):
        axes = new_axes(6.8, 2.6)
        match step.panel.shown:
            case "roc":
                draw_roc(
                    axes,
                    roc(model, *pair),
                    model.names,
                    colours,
                    samples=sample_roc(model, *pair, held_out_points(step.scene)),
                )
            case "chernoff":
                error = roc(model, *pair).points["bayes"].error
                draw_chernoff(axes, pair_bounds(model, *pair), model.names, colours, bayes_error=error)
            case "minimax":
                plain = model.with_losses(model.settings.loss)
                draw_minimax(axes, plain, roc(plain, *pair), minimax(plain, *pair))
            case "rejection":
                draw_rejection(axes, rejection(model), model.settings.reject)
            case "experiment":
                draw_learning_curve(axes, experiment(model))
            case "quantiles":
                draw_quantiles(axes, outliers(model), classes)
        write_plot(axes, file, "png")
    return Image.open(file).convert("RGB")
