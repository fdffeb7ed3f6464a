"""The frame, text and files that every plot shares."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.model.rules import RuleKey

from ..common.style import Look, shortened

TEXT_SIZE = 8.5
# Rules differ by shape, so that colour is left to the classes and print stays readable.
RULE_MARKERS = defaultdict[RuleKey, str](lambda: "D", euclidean="s", mahalanobis="^", bayes="o")

Entries = Sequence[tuple[Artist, str]]
Corner = Literal["upper left", "upper right", "lower right", "upper center", "beside"]

_FORMATS = (".png", ".svg", ".pdf")
_LONGEST_NAME = 18


def new_axes(width: float = 5.2, height: float = 3.4) -> Axes:
    """Axes on a figure of their own, sized in inches."""
    return Figure(figsize=(width, height), layout="constrained").add_subplot()


def require_plot_path(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise LabError(
            tr("A plot's file name must end in .png, .svg or .pdf, unlike “{name}”.", name=path.name)
        )
    if not path.parent.is_dir():
        raise LabError(tr("There is no folder “{name}”.", name=path.parent))


def save_plot(axes: Axes, path: Path) -> None:
    require_plot_path(path)
    figure = axes.get_figure(root=True)
    assert figure is not None
    with write_atomically(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=300)


def frame(axes: Axes, dark: bool, across: str, up: str) -> Look:
    """Clear the axes and give them the theme and their labels."""
    look = Look(dark)
    axes.clear()
    axes.figure.set_facecolor(look.paper)
    axes.set_facecolor(look.paper)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(look.soft_ink)
    axes.tick_params(which="both", colors=look.soft_ink, labelsize=TEXT_SIZE - 0.5, length=2.5)
    axes.grid(color=look.grid, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.set_xlabel(across, color=look.ink, fontsize=TEXT_SIZE, parse_math=False)
    axes.set_ylabel(up, color=look.ink, fontsize=TEXT_SIZE, parse_math=False)
    return look


def legend(axes: Axes, look: Look, entries: Entries, corner: Corner) -> None:
    box = axes.legend(
        [artist for artist, _ in entries],
        [""] * len(entries),
        loc="upper left" if corner == "beside" else corner,
        bbox_to_anchor=(1, 1) if corner == "beside" else None,
        fontsize=TEXT_SIZE - 0.5,
        labelcolor=look.ink,
        facecolor=look.paper,
        edgecolor="none",
        handlelength=1.6,
        handletextpad=0.5,
        labelspacing=0.35,
        borderaxespad=0.2,
    )
    # Set afterwards, since Matplotlib gives meaning to a label's dollar signs and first underscore.
    for text, (_, label) in zip(box.get_texts(), entries, strict=True):
        text.set(text=label, parse_math=False)


def short(name: str) -> str:
    return shortened(name, _LONGEST_NAME)
