"""What the status bar says about the point under the cursor."""

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.model.rules import rule_name
from mahalanobis_lab.core.results.decisions import sample_name

from ...common.style import shortened
from ...drawing.frame import Frame
from .moves import data_under
from .targets import Target


def hover_text(frame: Frame, pixel: Floats, target: Target | None) -> str:
    position = data_under(frame, pixel) if target is None else target.position
    if target is not None and target.point is not None:
        position = frame.scene.coordinates[target.point]
    text = (
        "("
        + ", ".join(shown(value, 5) for value in frame.model.positions(position)[:6])
        + (", …)" if len(position) > 6 else ")")
    )
    if target is not None and target.point is not None:
        text = f"{shortened(frame.scene.points[target.point].name)} {text}"
    if target is not None and target.sample is not None:
        text = f"{shortened(sample_name(frame.scene, *target.sample), 40)} {text}"
        distance = Predictions.of(frame.model, position[None]).distances[0, target.sample[0]]
        text += f"  ·  D = {shown(float(distance), 4)}"
    if not frame.shows_slice or frame.mode.concealed:
        return text
    predictions = Predictions.of(frame.model, position[None])
    decisions = (
        f"{rule_name(rule)} {shortened(predictions.decision_text(rule, 0))}" for rule in frame.model.all_rules
    )
    return "  ·  ".join([text, *decisions])
