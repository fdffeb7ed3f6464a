"""Small pictures of text and markers, each an ink mask and a halo mask.

Text is drawn here rather than by VTK, which reads `$` and `|` as mark-up and has no Chinese font.
"""

import itertools
import math
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from ..common.fonts import Face, font_for

_OVERSAMPLING = 4

# Corners, turn in degrees, and the radii that successive corners take.
_POLYGONS = {
    "star": (10, 0, (1.3, 0.58)),
    "triangle": (3, 0, (1.2,)),
    "wedge": (3, 180, (1.2,)),
    "square": (4, 45, (1.1,)),
    "pentagon": (5, 0, (1.05,)),
    "diamond": (4, 0, (1.0,)),
}


class Text(NamedTuple):
    text: str
    size: float
    bold: bool = False
    tag: bool = False  # cut out of a rounded patch of ink


class Marker(NamedTuple):
    shape: str
    size: float


Glyph = Text | Marker


@lru_cache(maxsize=4096)
def masks(glyph: Glyph, pixel_ratio: float) -> NDArray[np.uint8]:
    """(height, width, 2): the ink, and the halo that parts it from what lies behind."""
    size = glyph.size * pixel_ratio
    halo = max(round(pixel_ratio * (glyph.size / 12 if isinstance(glyph, Text) else 1)), 1)
    if isinstance(glyph, Marker):
        fine = _marker(glyph.shape, size, halo + 1)
        return np.dstack(
            [np.asarray(mask.reduce(_OVERSAMPLING)) for mask in (fine, _widened(fine, 1.2 * halo))]
        )
    ink = _text(glyph, round(size), halo + 1)
    if glyph.tag:
        return np.asarray(_tag(ink, halo))
    return np.asarray(Image.merge("LA", (ink, ink.filter(ImageFilter.MaxFilter(2 * halo + 1)))))


@lru_cache(maxsize=4096)
def size_of(glyph: Glyph, pixel_ratio: float) -> tuple[float, float]:
    """Width and height in logical pixels."""
    height, width, _ = masks(glyph, pixel_ratio).shape
    return width / pixel_ratio, height / pixel_ratio


@cache
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.path, size, face.number)


def _text(glyph: Text, size: int, margin: int) -> Image.Image:
    line = " ".join(glyph.text.split())
    by_font = itertools.groupby(line, lambda character: font_for(character, glyph.bold))
    runs = [("".join(characters), _font(face, size)) for face, characters in by_font]
    starts = list(itertools.accumulate((font.getlength(run) for run, font in runs), initial=margin))
    image = Image.new("L", (math.ceil(starts[-1]) + margin, round(1.2 * size) + 2 * margin))
    for (run, font), start in zip(runs, starts, strict=False):
        ImageDraw.Draw(image).text((start, margin + round(0.95 * size)), run, 255, font, anchor="ls")
    return image


def _marker(shape: str, size: float, margin: int) -> Image.Image:
    side = 2 * (math.ceil(0.66 * size) + margin)
    image = Image.new("L", (side * _OVERSAMPLING,) * 2)
    draw, middle, radius = ImageDraw.Draw(image), side * _OVERSAMPLING / 2 - 0.5, size * _OVERSAMPLING / 2

    def at(degrees: float, reach: float) -> tuple[float, float]:
        angle = math.radians(degrees)
        return middle + reach * radius * math.sin(angle), middle - reach * radius * math.cos(angle)

    if shape in _POLYGONS:
        corners, turn, radii = _POLYGONS[shape]
        draw.polygon([at(turn + 360 * i / corners, radii[i % len(radii)]) for i in range(corners)], 255)
    elif shape == "open diamond":
        draw.polygon([at(90 * i, 1.15) for i in range(4)], outline=255, width=round(0.26 * radius))
    elif shape in ("cross", "plus"):
        for degrees in (45, 135) if shape == "cross" else (0, 90):
            draw.line([at(degrees, 1.12), at(degrees + 180, 1.12)], 255, round(0.52 * radius))
    elif shape == "dot":
        draw.circle((middle, middle), 0.88 * radius, 255)
    else:  # "ring", and "mean": a ring round a dot
        draw.circle((middle, middle), radius, outline=255, width=round(0.24 * radius))
        if shape == "mean":
            draw.circle((middle, middle), 0.34 * radius, 255)
    return image


def _widened(mask: Image.Image, pixels: float) -> Image.Image:
    """An oversampled mask, grown equally in every direction."""
    steps = np.round(pixels * _OVERSAMPLING * np.exp(2j * np.pi * np.arange(16) / 16))
    return reduce(
        ImageChops.lighter, (ImageChops.offset(mask, int(s.real), int(s.imag)) for s in steps), mask
    )


def _tag(text: Image.Image, margin: int) -> Image.Image:
    padding, edge = text.height // 6, margin * _OVERSAMPLING
    patch = Image.new("L", ((text.width + 2 * padding) * _OVERSAMPLING, text.height * _OVERSAMPLING))
    ImageDraw.Draw(patch).rounded_rectangle(
        (edge, edge, patch.width - edge, patch.height - edge), patch.height // 4, 255
    )
    patch = patch.reduce(_OVERSAMPLING)
    ink = patch.copy()
    ink.paste(0, (padding, 0), text)
    return Image.merge("LA", (ink, patch))
