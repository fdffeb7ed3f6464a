"""The scene as a picture for a slide: what is showing, cropped, without the marks of the selection."""

from dataclasses import replace

from PIL import Image, ImageChops

from mahalanobis_lab.core.base.progress import Progress, no_progress
from mahalanobis_lab.core.geometry.slices import Plane, close_up
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.scene import Scene

from ..common.mode import Mode
from ..common.style import Style
from ..drawing.frame import Frame
from .offscreen import OffscreenRenderer, offscreen_renderer
from .pictures import as_png

_PIXELS = 2800  # along the longer side
_STRIP_HEIGHT = 230
_MARGIN = 10


def slide_png(
    scene: Scene,
    model: Model,
    mode: Mode,
    size: tuple[int, int],
    style: Style,
    transparent: bool = False,
    plane: Plane | None = None,
    progress: Progress = no_progress,
) -> bytes:
    with offscreen_renderer(size, replace(style, pixel_ratio=_PIXELS / max(size))) as renderer:
        picture = slide(renderer, scene, model, mode, transparent, plane)
    progress(0.8)
    return as_png(picture)


def slide(
    renderer: OffscreenRenderer,
    scene: Scene,
    model: Model,
    mode: Mode,
    transparent: bool = False,
    plane: Plane | None = None,
) -> Image.Image:
    """`plane` is what the comparison's maps show, if they have been zoomed."""
    mode = replace(mode, exported=True, hovered_sample=None)
    picture = renderer.picture(scene, model, mode=mode, transparent=transparent)
    frame = renderer.frame(scene, model, mode)
    background = (0, 0, 0, 0) if transparent else frame.style.background
    parts = [] if scene.shows_maps_alone else [picture]
    if scene.shows_maps and not mode.concealed:
        parts.append(_maps(frame, plane, transparent).convert(picture.mode))
    margin = round(_MARGIN * frame.style.pixel_ratio)
    parts = [_cropped(part, frame.style.background) for part in parts or [picture]]
    size = (
        max(part.width for part in parts) + 2 * margin,
        sum(part.height + margin for part in parts) + margin,
    )
    whole, top = Image.new(picture.mode, size, background), margin
    for part in parts:
        whole.paste(part, ((size[0] - part.width) // 2, top))
        top += part.height + margin
    return whole


def _cropped(picture: Image.Image, background: str) -> Image.Image:
    blank = Image.new("RGBA", picture.size, background)
    ink = ImageChops.difference(Image.alpha_composite(blank, picture.convert("RGBA")), blank)
    return picture.crop(ink.convert("L").point(lambda level: level > 16).getbbox())


def _maps(frame: Frame, plane: Plane | None, transparent: bool) -> Image.Image:
    from PyQt6.QtCore import QSizeF  # a picture without maps needs no Qt
    from PyQt6.QtGui import QColor, QImage, QPainter

    from .qt import gui_application
    from .rule_maps import paint_maps, rule_maps

    _application = gui_application()
    if plane is None:
        centred = frame.scene.selected is not None
        plane = close_up(frame.model, frame.space, frame.anchor, frame.plane) if centred else frame.plane
    (width, height), ratio = frame.viewport.size, frame.style.pixel_ratio
    size = QSizeF(width, height if frame.scene.shows_maps_alone else _STRIP_HEIGHT)
    image = QImage((size * ratio).toSize(), QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(0, 0, 0, 0) if transparent else QColor(frame.style.background))
    with QPainter(image) as painter:
        font = painter.font()
        font.setPixelSize(round(frame.style.text_height))
        painter.setFont(font)
        paint_maps(painter, size, frame, plane, rule_maps(frame, plane))
    return Image.fromqimage(image)
