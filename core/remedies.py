"""The changes that would give a singular class its inverse."""

from collections.abc import Callable
from dataclasses import dataclass

from .data_edits import remove_class, use_columns
from .language import tr
from .scene import Scene


@dataclass(frozen=True)
class Remedy:
    name: str
    hint: str
    change: Callable[[Scene], Scene]


def remedies(scene: Scene) -> list[Remedy]:
    """What to offer for the first singular class."""
    model = scene.model
    index, defect = next(((k, g.defect) for k, g in enumerate(model.gaussians) if g.defect), (0, None))
    if defect is None:
        return []
    found = []
    several = len(model.names) > 1 and not model.shares_covariance
    if several:
        found.append(
            Remedy(
                tr("Pool"), tr("Let all classes share one Σ."), lambda s: s.with_settings(covariance="pooled")
            )
        )
    if scene.settings.estimator != "shrunk":
        hint = tr("Pull each Σ toward a sphere of the standardised features.")
        found.append(Remedy(tr("Shrink"), hint, lambda s: s.with_settings(estimator="shrunk")))
    if defect.columns and len(scene.columns) > 1:
        column = scene.columns[defect.columns[-1]]
        others = tuple(other for other in scene.columns if other != column)
        hint = tr("Leave the column {name} out of the model.", name=scene.data.columns[column])
        found.append(Remedy(tr("Drop column"), hint, lambda s: use_columns(s, others)))
    if several:
        hint = tr("Remove class {name} from the scene.", name=model.names[index])
        found.append(Remedy(tr("Drop class"), hint, lambda s: remove_class(s, index)))
    return found
