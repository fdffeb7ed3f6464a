"""The view's markers as icons."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PyQt6.QtGui import QIcon, QImage, QPixmap

from mahalanobis_lab.core.scene.dataset import ClassData

from ..common.style import Style, rgb
from ..drawing.glyphs import Marker, masks

_RATIO = 3.0


def marker_image(shape: str, colour: str) -> QImage:
    ink = masks(Marker(shape, 16), _RATIO)[6:-6, 6:-6, 0]
    pixels = np.empty((*ink.shape, 4), dtype=np.uint8)
    pixels[..., :3], pixels[..., 3] = np.round(255 * np.array(rgb(colour))), ink
    return image_of(pixels)


@lru_cache(maxsize=256)
def marker_icon(shape: str, colour: str) -> QIcon:
    pixmap = QPixmap.fromImage(marker_image(shape, colour))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or a selected row would tint it
    return icon


def class_icon(data: ClassData, style: Style) -> QIcon:
    return marker_icon(style.marker_of(data), style.colour_of(data))


def action_icon(classes: Sequence[ClassData], action: int, style: Style) -> QIcon:
    """A class's, or after them rejecting's."""
    return (
        class_icon(classes[action], style) if action < len(classes) else marker_icon("square", style.neutral)
    )


def image_of(pixels: np.ndarray) -> QImage:
    """A copy of (height, width, 4) RGBA bytes."""
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()
