"""The Q–Q plot: each sample's D against the D expected at its rank."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.evaluation.screening import Outliers, QuantilePlot
from mahalanobis_lab.core.scene.dataset import ClassData

from .canvas import Entries, frame, legend, short

_MARKERS = "o*X^sPvp"
_MAX_IN_LEGEND = 6


def draw_quantiles(
    axes: Axes,
    found: Outliers,
    classes: Sequence[ClassData],
    dark: bool = False,
    plots: Mapping[int, QuantilePlot] | None = None,
) -> dict[int, PathCollection]:
    """Draw `plots`, by default every class's. Pick number i of class k's artist is `plots[k].indices[i]`."""
    style = frame(axes, dark, tr("D expected of a Gaussian"), tr("D observed"))
    plots = found.quantile_plots() if plots is None else plots
    axes.axline((0, 0), slope=1, color=style.muted, linewidth=0.8, linestyle=":")
    artists, rings = {}, None
    for index, plot in plots.items():
        marker = _MARKERS[classes[index].style % len(_MARKERS)]
        size = (22 if len(plot.indices) < 100 else 9) * (2 if marker == "*" else 1)
        artists[index] = axes.scatter(
            plot.expected,
            plot.observed,
            size,
            color=style.colour_of(classes[index]),
            marker=marker,
            linewidths=0,
            picker=4,
        )
        if plot.flagged.any():
            positions = plot.expected[plot.flagged], plot.observed[plot.flagged]
            rings = axes.scatter(
                *positions,
                2.5 * size + 25,
                facecolors="none",
                edgecolors=style.warning,
                linewidths=0.7,
                zorder=0.9,
            )
    axes.set(xlim=(0, None), ylim=(0, None))
    entries: Entries = [(artist, short(found.model.names[index])) for index, artist in artists.items()]
    entries = entries if len(found.classes) > 1 and len(entries) <= _MAX_IN_LEGEND else []
    if rings is not None:
        entries = [*entries, (rings, tr("beyond the cutoff"))]
    if entries:
        legend(axes, style, entries, "upper left")
    return artists
