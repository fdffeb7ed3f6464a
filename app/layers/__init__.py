"""Each thing drawn is one layer in one file. They are blended in this order, labels last; the shaders see to depth."""

from ..drawing.layer import Layer
from .arrows import ArrowLayer
from .axis_labels import AxisLabelLayer
from .boundaries import BoundaryLayer
from .captions import CaptionLayer
from .curves import CurveLayer
from .error_areas import ErrorAreaLayer
from .grid import GridLayer
from .guides import GuideLayer
from .handles import HandleLayer
from .hills import HillLayer
from .hover import HoverLayer
from .points import PointLayer
from .rulers import RulerLayer
from .samples import SampleLayer
from .scales import ScaleLayer
from .shadows import ShadowLayer
from .shell_names import ShellNameLayer
from .shells import ShellLayer
from .slice import SliceLayer
from .unmeasured import UnmeasuredLayer

LAYERS: tuple[type[Layer], ...] = (
    GridLayer,
    ShadowLayer,
    BoundaryLayer,
    HillLayer,
    SliceLayer,
    ShellLayer,
    ErrorAreaLayer,
    CurveLayer,
    GuideLayer,
    AxisLabelLayer,
    SampleLayer,
    ArrowLayer,
    UnmeasuredLayer,
    RulerLayer,
    HandleLayer,
    ShellNameLayer,
    PointLayer,
    ScaleLayer,
    HoverLayer,
    CaptionLayer,
)
