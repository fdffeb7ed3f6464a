"""A notice over the view, for as long as its regions are missing."""

from collections.abc import Sequence
from typing import Any

from ..drawing.frame import Frame
from ..drawing.glyphs import Text
from ..drawing.layer import Layer
from ..drawing.regions_memo import RegionsMemo, waiting_notice
from ..drawing.sprites import SpriteGroup, Sprites


class WaitingLayer(Layer):
    def __init__(self, memos: Sequence[RegionsMemo[Any]]) -> None:
        super().__init__()
        self._memos, self.notice = memos, Sprites(pinned=True)

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (any(memo.is_waiting for memo in self._memos),)

    def draw(self, frame: Frame) -> None:
        style = frame.style
        text = Text(waiting_notice(), style.text_height, bold=True, tag=True)
        group = SpriteGroup(text, (0, 1, 0), style.warning, offset=(0, 1.4 * style.text_height))
        self.notice.draw([group] if any(self.inputs(frame)) else [], style.pixel_ratio)
