"""Opening the SOURCE that a command names."""

from dataclasses import dataclass

from cyclopts import Parameter

from mahalanobis_lab.core.examples import EXAMPLES, example
from mahalanobis_lab.core.scene import Scene
from mahalanobis_lab.core.settings import require_choice


@Parameter(name="*", group="Data")
@dataclass(frozen=True)
class DataOptions:
    pass


def open_source(source: str, options: DataOptions) -> Scene:
    require_choice("SOURCE", source, EXAMPLES)
    return example(source)
