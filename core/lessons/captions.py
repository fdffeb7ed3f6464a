"""Filling a caption's {facts} in from the live scene."""

import re

from ..base.table import UNDEFINED
from ..model.model import Model
from ..scene.lesson import Step
from ..scene.scene import Scene

PENDING = "…"
_FIELD = re.compile(r"\{(\w+)((?: [^\s{}]+)*)\}")
_MAX_CELLS_FOR_SLOW_FACTS = 100_000


class Captions:
    """Remembers slow facts for as long as the model stays."""

    def __init__(self) -> None:
        self._known: tuple[object, dict[str, str]] = (None, {})

    def filled(
        self, step: Step, scene: Scene, model: Model, hurried: bool = False, concealed: bool = False
    ) -> str:
        """Other text in braces stays as it is. In a hurry, slow facts that are not yet known show as dots."""
        if not _FIELD.search(step.caption):
            return step.caption
        from .facts import GIVEN, SLOW, Facts  # loads the statistics

        facts = Facts(scene, model).table()
        if self._known[0] != (model, scene.points):
            self._known = ((model, scene.points), {})
        known = self._known[1]

        def fill(field: re.Match[str]) -> str:
            name, text = field[1], field[0]
            if name not in facts:
                return text
            if concealed and name not in GIVEN:
                return "?"
            if text not in known:
                if name in SLOW and (hurried or scene.data.cells > _MAX_CELLS_FOR_SLOW_FACTS):
                    return PENDING
                try:
                    known[text] = facts[name](*field[2].split())
                except (
                    ValueError,
                    LookupError,
                    TypeError,
                ):  # the point or class is gone, or the rule undefined
                    known[text] = UNDEFINED
            return known[text]

        return _FIELD.sub(fill, step.caption)
