"""Error against the number of training samples."""

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator, PercentFormatter

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.experiment import Experiment
from mahalanobis_lab.core.model.rules import rule_name

from .canvas import RULE_MARKERS, frame, legend


def draw_learning_curve(axes: Axes, result: Experiment, dark: bool = False) -> None:
    style = frame(axes, dark, tr("Training samples a class"), tr("Error"))
    sizes, bayes = result.sizes, result.curves["bayes"]
    inks = {"euclidean": style.muted, "mahalanobis": style.foreground, "bayes": style.accent}
    axes.fill_between(sizes, bayes.low, bayes.high, color=style.accent, alpha=0.2, linewidth=0)
    entries = []
    for rule, curve in result.curves.items():
        (line,) = axes.plot(
            sizes,
            curve.test,
            color=inks.get(rule, style.warning),
            marker=RULE_MARKERS[rule],
            markersize=3.5,
            linewidth=1.3,
        )
        entries.append((line, rule_name(rule)))
    (line,) = axes.plot(
        sizes,
        bayes.training,
        "o:",
        color=style.accent,
        markerfacecolor=style.background,
        markersize=3.5,
        linewidth=1.3,
    )
    entries.append((line, tr("Bayes, training")))
    line = axes.axhline(result.bayes_error, color=style.foreground, linestyle="--", linewidth=1)
    entries.append((line, tr("Bayes error")))
    for bound, label, dashes in (
        (result.chernoff, tr("Chernoff"), "-."),
        (result.bhattacharyya, tr("Bhattacharyya"), ":"),
    ):
        if bound <= 1:  # summed over many pairs, a bound can pass 1 and say nothing
            entries.append((axes.axhline(bound, color=style.muted, linestyle=dashes, linewidth=1), label))
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if sizes[-1] < 1000 * sizes[0] else (1,)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter(PercentFormatter(1, symbol=" %"))
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.01))
    legend(axes, style, entries, "beside")
