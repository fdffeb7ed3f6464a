"""Risk against the prior, and error against the rejected share."""

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.ratio_tests import Minimax, least_risks, tangent
from mahalanobis_lab.core.evaluation.rejection import Rejection
from mahalanobis_lab.core.evaluation.roc import Roc
from mahalanobis_lab.core.model.model import Model

from .canvas import frame, legend, short


def draw_minimax(
    axes: Axes, model: Model, curve: Roc, found: Minimax, dark: bool = False, with_tangent: bool = True
) -> None:
    """Without `with_tangent` the present rule's line is left to the caller, who can move it."""
    name = short(model.names[curve.first])
    across = (
        tr("Prior of {name}", name=name)
        if len(model.names) == 2
        else tr("Prior of {name} within the pair", name=name)
    )
    style = frame(axes, dark, across, tr("Risk"))
    priors, risks = least_risks(model, curve)
    (least,) = axes.plot(priors, risks, color=style.foreground, linewidth=1.8)
    axes.axhline(found.risk, color=style.muted, linewidth=1, linestyle="--")
    (peak,) = axes.plot(found.prior, found.risk, "D", color=style.foreground, markersize=5)
    (line,) = axes.plot(
        *[[0, 1], tangent(model, curve)] if with_tangent else [[], []], color=style.accent, linewidth=1.5
    )
    axes.set(xlim=(0, 1), ylim=(0, 2.2 * float(risks.max()) or 1))
    entries = [
        (least, tr("least risk at each prior")),
        (line, tr("this rule, kept fixed")),
        (peak, tr("minimax")),
    ]
    legend(axes, style, entries, "upper center")


def draw_rejection(axes: Axes, found: Rejection, cost: float | None = None, dark: bool = False) -> None:
    style = frame(axes, dark, tr("Rejected, of all points"), tr("Error, of all points"))
    (line,) = axes.plot(*found.under_model.thinned(), color=style.foreground, linewidth=1.8)
    entries = [(line, tr("Under the model"))]
    if found.training is not None:
        (line,) = axes.plot(*found.training.thinned(), color=style.muted, linewidth=1.1, linestyle="--")
        entries.append((line, tr("Training")))
    if cost is not None:
        (mark,) = axes.plot(
            *found.under_model.at(cost), "o", color=style.foreground, markerfacecolor=style.accent
        )
        entries.append((mark, tr("Cost {cost:.3g}", cost=cost)))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, symbol=" %"))
    top = max(axes.get_ylim()[1], 0.01)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.04 * top, top))
    legend(axes, style, entries, "upper right")
