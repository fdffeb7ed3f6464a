"""The JSON part of a saved file. These records are the format: no class of the program appears in them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ..base.limits import MAX_CLASSES, MAX_COLUMNS, MAX_FEATURES, MAX_ROWS
from ..base.typed_numbers import MAX_TEST_POINTS
from ..scene.lesson import MAX_STEPS

# A new field that changes a decision raises it, since an older release ignores the fields that it does not know.
VERSION = 2

Count = Annotated[int, Meta(ge=0, le=2**31)]
Pair = tuple[float, float]


class Heading(Struct):
    format: Literal["mahalanobis-lab"]
    version: int


class DefinitionRecord(Struct):
    mean: list[float]
    covariance: list[list[float]]
    seed: Count
    exact: bool


class ClassRecord(Struct):
    name: str
    rows: Annotated[int, Meta(ge=0, le=MAX_ROWS)]
    style: Count
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    definition: DefinitionRecord | None = None
    has_uses: bool = False
    has_entries: bool = False


class RoleRecord(Struct):
    name: str
    role: Literal["label", "feature", "identifier", "left out"]
    reason: str


class OriginRecord(Struct):
    label: str | None
    columns: tuple[int, ...]
    roles: tuple[RoleRecord, ...] = ()


class DataRecord(Struct):
    name: str
    columns: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_COLUMNS)]
    classes: Annotated[list[ClassRecord], Meta(min_length=1, max_length=MAX_CLASSES)]
    description: str = ""
    notes: tuple[str, ...] = ()
    origin: OriginRecord | None = None
    edited: bool | None = None  # None in files from before this was recorded
    text_columns: Annotated[tuple[str, ...], Meta(max_length=MAX_COLUMNS)] = ()


class SettingsRecord(Struct):
    priors: Literal["counts", "equal"] | tuple[float, ...] = "counts"
    covariance: Literal["class", "pooled", "diagonal", "spherical", "identity"] = "class"
    estimator: Literal["sample", "mle", "shrunk", "robust"] = "sample"
    scale: Literal["none", "zscore", "range"] = "none"
    units: tuple[tuple[str, float], ...] = ()
    loss: tuple[tuple[float, ...], ...] | None = None
    reject: float | None = None


class PointRecord(Struct):
    name: str
    coordinates: tuple[float | None, ...]


class ViewRecord(Struct, kw_only=True):
    levels: tuple[float, ...] = (1.0, 2.0, 3.0)
    hidden_levels: tuple[float, ...] = ()
    hidden_classes: tuple[str, ...] = ()
    equal_axes: bool = False
    rule: str = "bayes"
    boundaries: bool = False
    boundary_classes: Annotated[tuple[str, ...], Meta(max_length=2)] | None = ()
    slice: Literal["off", "x", "y", "z", "camera"] = "off"
    regions: bool = True
    curves: Literal["weighted", "densities", "posteriors", "ratio", "risks"] = "weighted"
    hills: bool = False
    arrows: bool = False
    compare: bool = False
    compare_alone: bool = False
    rulers: bool = True
    mean_lines: bool = False
    point_shells: bool = False
    principal_axes: bool = False
    whitened_class: str | None = None
    whitening: float = 0.0
    projection: Literal["columns", "principal", "fisher"] = "columns"
    shown_columns: tuple[int, ...] = ()


class CameraRecord(Struct):
    azimuth: float = 35.0
    elevation: float = 14.0
    zoom: float = 1.0
    pan: Pair = (0.0, 0.0)
    framed: Pair = (35.0, 14.0)


class PanelRecord(Struct):
    exhibit: str | None = None  # one that a later release adds is read as None
    alone: bool = False
    classes: Annotated[tuple[Count, ...], Meta(max_length=2)] = ()
    confusion: tuple[str, str] | None = None
    rings: tuple[tuple[Count, Count], ...] = ()


class SceneRecord(Struct):
    data: Count  # its index in the file's datasets
    columns: Annotated[tuple[int, ...], Meta(min_length=1, max_length=MAX_FEATURES)]
    settings: SettingsRecord
    points: Annotated[tuple[PointRecord, ...], Meta(max_length=MAX_TEST_POINTS)]
    selected: Count | None
    view: ViewRecord
    camera: CameraRecord
    caption: str = ""
    tab: Literal[
        "distances",
        "why",
        "classes",
        "rows",
        "model",
        "models",
        "features",
        "errors",
        "outliers",
        "assumptions",
    ] = "distances"
    panel: PanelRecord = field(default_factory=PanelRecord)


class FileRecord(Heading):
    datasets: list[DataRecord]
    scenes: Annotated[list[SceneRecord], Meta(min_length=1, max_length=MAX_STEPS)]
    lesson: str | None = None  # its title, if the file is a lesson
    opens_at: Count = 0
