"""The frame, text and files that every plot shares."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.model.rules import RuleKey

from ..common.style import Style, shortened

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
    with write_atomically(path) as file:
        write_plot(axes, file, path.suffix[1:].lower())


def write_plot(axes: Axes, file: IO[bytes], kind: str) -> None:
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.savefig(file, format=kind, dpi=300)


def frame(axes: Axes, dark: bool, across: str, up: str) -> Style:
    """Clear the axes and give them the theme and their labels."""
    style = Style(dark)
    axes.clear()
    axes.figure.set_facecolor(style.background)
    axes.set_facecolor(style.background)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(style.muted)
    axes.tick_params(which="both", colors=style.muted, labelsize=TEXT_SIZE - 0.5, length=2.5)
    axes.grid(color=style.grid, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.set_xlabel(across, color=style.foreground, fontsize=TEXT_SIZE, parse_math=False)
    axes.set_ylabel(up, color=style.foreground, fontsize=TEXT_SIZE, parse_math=False)
    return style


def legend(axes: Axes, style: Style, entries: Entries, corner: Corner) -> None:
    box = axes.legend(
        [artist for artist, _ in entries],
        [""] * len(entries),
        loc="upper left" if corner == "beside" else corner,
        bbox_to_anchor=(1, 1) if corner == "beside" else None,
        fontsize=TEXT_SIZE - 0.5,
        labelcolor=style.foreground,
        facecolor=style.background,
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
