"""Each thing drawn is one layer in one file. They are listed from back to front."""

from collections.abc import Callable
from typing import Any

from ..drawing.layer import Layer
from .axis_labels import AxisLabelLayer
from .boundaries import BoundaryLayer
from .captions import CaptionLayer
from .curves import CurveLayer
from .grid import GridLayer
from .guides import GuideLayer
from .points import PointLayer
from .samples import SampleLayer
from .shell_names import ShellNameLayer
from .shells import ShellLayer
from .slice import SliceLayer

LAYERS: tuple[Callable[[Any], Layer], ...] = (
    GridLayer,
    BoundaryLayer,
    SliceLayer,
    ShellLayer,
    CurveLayer,
    GuideLayer,
    AxisLabelLayer,
    SampleLayer,
    ShellNameLayer,
    PointLayer,
    CaptionLayer,
)
