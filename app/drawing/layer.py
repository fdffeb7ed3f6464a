"""One thing that is drawn."""

from abc import ABC, abstractmethod

from .batch import Batch
from .frame import Frame


class Layer(ABC):
    """A layer makes its batches in `__init__`, and redraws them only when its inputs change."""

    # Whether it draws a cheaper picture while `frame.mode.moving`, and the full one again at rest.
    has_draft = False

    def __init__(self) -> None:
        self._drawn_from: tuple[object, ...] | None = None
        self._is_draft = False

    @abstractmethod
    def inputs(self, frame: Frame) -> tuple[object, ...]:
        """The parts of the frame that `draw` reads, apart from its style."""

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def update(self, frame: Frame) -> None:
        """A gesture that leaves the inputs alone keeps the full picture."""
        inputs = (frame.style, *self.inputs(frame))
        if inputs != self._drawn_from or (self._is_draft and not frame.mode.moving):
            self.draw(frame)
            self._drawn_from, self._is_draft = inputs, self.has_draft and frame.mode.moving

    @property
    def batches(self) -> list[Batch]:
        return [part for part in vars(self).values() if isinstance(part, Batch)]
