"""One thing that is drawn."""

from abc import ABC, abstractmethod
from typing import Any

from .batch import Batch
from .frame import Frame
from .regions_memo import RegionsMemo


class Layer(ABC):
    """A layer makes its batches in `__init__`, and redraws them only when its inputs change."""

    def __init__(self) -> None:
        self._drawn_from: tuple[object, ...] | None = None

    @abstractmethod
    def inputs(self, frame: Frame) -> tuple[object, ...]:
        """The parts of the frame that `draw` reads, apart from its style."""

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def update(self, frame: Frame) -> None:
        inputs = (frame.style, *self.inputs(frame))
        if inputs != self._drawn_from:
            self.draw(frame)
            self._drawn_from = inputs

    @property
    def batches(self) -> list[Batch]:
        return [part for part in vars(self).values() if isinstance(part, Batch)]

    @property
    def regions_memos(self) -> list[RegionsMemo[Any]]:
        return [part for part in vars(self).values() if isinstance(part, RegionsMemo)]
