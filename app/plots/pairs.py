"""The ROC curve and the Chernoff curve of a pair of classes."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.bounds import PairBounds
from mahalanobis_lab.core.evaluation.roc import Roc, SampleRoc
from mahalanobis_lab.core.model.rules import rule_name

from .canvas import RULE_MARKERS, frame, legend, short


def draw_roc(
    axes: Axes,
    curve: Roc,
    names: Sequence[str],
    colours: Sequence[str],
    dark: bool = False,
    samples: SampleRoc | None = None,
) -> None:
    """`names` and `colours` are those of all the model's classes."""
    first, second = short(names[curve.first]), short(names[curve.second])
    across = tr("False alarms: {first} called {second}", first=first, second=second)
    style = frame(axes, dark, across, tr("Hits on {second}", second=second))
    axes.plot([0, 1], [0, 1], color=style.muted, linewidth=0.7, linestyle=":")
    (line,) = axes.plot(curve.false_alarms, curve.hits, color=colours[curve.second], linewidth=1.8)
    entries = [(line, tr("The fitted Gaussians: area {area:.3f}", area=curve.area))]
    if samples is not None:
        (line,) = axes.plot(samples.false_alarms, samples.hits, color=style.muted, linewidth=1.1)
        name = (
            tr("The test rows: area {area:.3f}", area=samples.area)
            if samples.held_out
            else tr("The fitted samples: area {area:.3f}", area=samples.area)
        )
        entries.append((line, name))
    for rule, point in curve.points.items():
        fill = style.accent if rule == "bayes" else "none"
        (mark,) = axes.plot(
            point.false_alarm,
            point.hit,
            RULE_MARKERS[rule],
            color=style.foreground,
            markerfacecolor=fill,
            markersize=6.5,
        )
        entries.append((mark, rule_name(rule)))
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.04))
    legend(axes, style, entries, "lower right")


def draw_chernoff(
    axes: Axes,
    bounds: PairBounds,
    names: Sequence[str],
    colours: Sequence[str],
    dark: bool = False,
    bayes_error: float | None = None,
) -> None:
    """The bound against β. `bayes_error` is the pair's own."""
    first, second = short(names[bounds.first]), short(names[bounds.second])
    style = frame(
        axes,
        dark,
        tr("β, for {first} against {second}", first=first, second=second),
        tr("Bound on the error"),
    )
    axes.plot(bounds.betas, bounds.curve, color=colours[bounds.second], linewidth=1.8)
    (half,) = axes.plot(
        0.5, bounds.bhattacharyya, "D", color=style.foreground, markerfacecolor="none", markersize=7
    )
    (minimum,) = axes.plot(
        bounds.beta, bounds.chernoff, "o", color=style.foreground, markerfacecolor=style.accent, markersize=5
    )
    entries = [
        (half, tr("Bhattacharyya {bound:.3g}", bound=bounds.bhattacharyya)),
        (minimum, tr("Chernoff {bound:.3g}", bound=bounds.chernoff)),
    ]
    if bayes_error is not None:
        line = axes.axhline(bayes_error, color=style.foreground, linewidth=1, linestyle="--")
        entries.append((line, tr("Bayes error {error:.3g}", error=bayes_error)))
    top = max(1.45 * float(bounds.curve.max()), 2.1 * bounds.bhattacharyya)  # the legend clears the middle
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.03 * top, top))
    legend(axes, style, entries, "upper center")
