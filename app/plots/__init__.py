"""Flat plots of the evaluation. Each draws on given Matplotlib axes, so the window and files share them."""

from .canvas import new_axes, require_plot_path, save_plot
from .learning import draw_learning_curve
from .losses import draw_minimax, draw_rejection
from .pairs import draw_chernoff, draw_roc
from .quantiles import draw_quantiles
from .typeface import typeface

__all__ = [
    "draw_chernoff",
    "draw_learning_curve",
    "draw_minimax",
    "draw_quantiles",
    "draw_rejection",
    "draw_roc",
    "new_axes",
    "require_plot_path",
    "save_plot",
    "typeface",
]
