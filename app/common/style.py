"""Colours, markers and sizes, shared by the view, the panels and the exported pictures."""

import colorsys
from dataclasses import dataclass

from mahalanobis_lab.core.scene.dataset import ClassData

RGB = tuple[float, float, float]

# Red, green and blue come first, as in the lab. They differ in lightness too, for colour-blind viewers.
_ON_LIGHT = (
    "#d1350f",
    "#00a884",
    "#2447d8",
    "#d99400",
    "#b43fb0",
    "#3aa7e0",
    "#7a5230",
    "#667085",
    "#7d9a00",
)
_ON_DARK = ("#ff6a3d", "#52ecc0", "#5c85ff", "#ffc933", "#e68ae0", "#8fd8ff", "#c09468", "#aab2c0", "#b9d63a")
MARKERS = ("dot", "star", "cross", "triangle", "square", "plus", "wedge", "pentagon")


@dataclass(frozen=True)
class Style:
    dark: bool = False
    size: float = 1.0  # of text, markers and lines; larger for a projector
    pixel_ratio: float = 1.0  # device pixels in a logical one
    markers: tuple[str, ...] = MARKERS

    @property
    def background(self) -> str:
        return "#14171c" if self.dark else "#ffffff"

    @property
    def foreground(self) -> str:
        return "#f1f3f6" if self.dark else "#16191f"

    @property
    def muted(self) -> str:
        return "#a9b1be" if self.dark else "#555d6b"

    @property
    def grid(self) -> str:
        return "#30363f" if self.dark else "#dfe3e9"

    @property
    def neutral(self) -> str:
        """Of rejecting."""
        return "#8d949f" if self.dark else "#7f858f"

    @property
    def accent(self) -> str:
        return "#ffc933" if self.dark else "#f0a500"

    @property
    def warning(self) -> str:
        return "#ffc46b" if self.dark else "#9a4b00"

    @property
    def text_height(self) -> float:
        return 12.5 * self.size

    def colour_of(self, data: ClassData) -> str:
        palette = _ON_DARK if self.dark else _ON_LIGHT
        if data.colour or data.style < len(palette):
            return data.colour or palette[data.style]
        # Steps of the golden ratio keep any number of hues apart.
        shade = colorsys.hls_to_rgb(data.style * 0.618034 % 1, 0.66 if self.dark else 0.42, 0.7)
        return "#" + "".join(f"{round(255 * part):02x}" for part in shade)

    def marker_of(self, data: ClassData) -> str:
        return self.markers[data.style % len(self.markers)]


def rgb(colour: str) -> RGB:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def rgba(colour: str, alpha: float = 1.0) -> tuple[float, float, float, float]:
    return (*rgb(colour), alpha)


def shortened(text: str, limit: int = 26) -> str:
    """A user's text on one line, short enough for a label. Similar names differ at either end."""
    line = " ".join("".join(mark if mark.isprintable() else " " for mark in text).split())
    return line if len(line) <= limit else f"{line[: limit // 2]}…{line[limit // 2 - limit + 1 :]}"
