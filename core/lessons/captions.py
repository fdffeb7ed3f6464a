"""Filling a caption's {facts} in from the live scene. Text between dollar signs is a formula."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import combinations, islice, pairwise

from ..base.language import reworded
from ..base.progress import Progress
from ..base.prose import Formula, Prose, split_formulas
from ..base.table import UNDEFINED
from ..model.model import Model
from ..results.explanation import typeset_terms
from ..scene.lesson import Step
from ..scene.scene import Scene

PENDING = "…"
_FIELD = re.compile(r"\{(\w+)((?: [^\s{}]+)*)\}")
_MAX_GROUPINGS = 200


class Captions:
    """Remembers slow facts for as long as the model stays."""

    def __init__(self) -> None:
        self._known: tuple[object, dict[str, str | None]] = (None, {})

    def filled(
        self, step: Step, scene: Scene, model: Model, hurried: bool = False, concealed: bool = False
    ) -> Prose:
        """Other text in braces stays as it is. In a hurry, slow facts that are not yet known show as dots."""

        def fill(field: re.Match[str]) -> str:
            from .facts import GIVEN, Facts  # loads the statistics

            if field[1] not in Facts(scene, model).table():
                return field[0]
            if concealed and field[1] not in GIVEN:
                return "?"
            return self._value(field, scene, model, hurried) or UNDEFINED

        parts = split_formulas(reworded(step.caption))
        return [
            piece
            for part in parts
            for piece in ([part] if isinstance(part, Formula) else typeset_terms(_FIELD.sub(fill, part)))
        ]

    def bad_facts(self, step: Step, scene: Scene, model: Model, hurried: bool = False) -> list[str]:
        """Those that are unknown, or name a point, class or rule that the scene lacks."""
        return [field[0] for field in _fields(step) if self._value(field, scene, model, hurried) is None]

    def slow_work(self, step: Step, scene: Scene, model: Model) -> Callable[[Progress], None] | None:
        """What works out the facts that show as dots, on any thread; None if there are none."""
        fields = [field for field in _fields(step) if self._value(field, scene, model, True) is PENDING]
        known = self._known[1]

        def work(progress: Progress) -> None:
            for done, field in enumerate(fields):
                progress(done / len(fields))
                _learn(field, scene, model, known)

        return work if fields else None

    def _value(self, field: re.Match[str], scene: Scene, model: Model, hurried: bool) -> str | None:
        from .facts import SLOW

        if self._known[0] != (model, scene.points):
            self._known = ((model, scene.points), {})
        known = self._known[1]
        if not (hurried and field[1] in SLOW):
            _learn(field, scene, model, known)
        return known.get(field[0], PENDING)


def _fields(step: Step) -> list[re.Match[str]]:
    texts = (part for part in split_formulas(reworded(step.caption)) if isinstance(part, str))
    return [field for text in texts for field in _FIELD.finditer(text)]


def _learn(field: re.Match[str], scene: Scene, model: Model, known: dict[str, str | None]) -> None:
    from .facts import Facts

    if field[0] not in known:
        fact = Facts(scene, model).table().get(field[1])
        known[field[0]] = None if fact is None else _applied(fact, field[2].split())


def _applied(fact: Callable[..., str], words: list[str]) -> str | None:
    """Names may have spaces, so each way to group the words into the fact's arguments is tried."""
    count = len(inspect.signature(fact).parameters)
    for cuts in islice(combinations(range(1, len(words)), max(count - 1, 0)), _MAX_GROUPINGS):
        with suppress(ValueError, LookupError, TypeError):  # no such point or class, or the rule is undefined
            return fact(*(" ".join(words[a:b]) for a, b in pairwise((0, *cuts, len(words))) if b > a))
    return None
