"""What every result states."""

from typing import Any

from ..base.language import tr
from ..model.model import Model
from ..scene.cautions import warnings_of
from ..scene.scene import Scene


def scaling_note(model: Model) -> str:
    if model.scaling.is_identity:
        return ""
    return tr("In scaled units: {features}.", features=", ".join(model.scaling.names))


def common_record(scene: Scene, model: Model) -> dict[str, Any]:
    """What every JSON result states: the features used, the settings and the warnings."""
    settings = scene.settings
    return {
        "features": scene.features,
        "settings": {
            "priors": model.priors.tolist(),
            "covariance": settings.covariance,
            "estimator": settings.estimator,
            "scale": settings.scale,
            "units": dict(settings.units),
            "loss": settings.loss,
            "reject": settings.reject,
        },
        "warnings": warnings_of(scene, model),
    }
