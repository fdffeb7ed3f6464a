"""A lesson: a sequence of scenes, each with a caption."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ..base.errors import LabError
from ..base.language import tr
from .scene import Scene

# A page of the side panel. Some share one of its tabs.
Tab = Literal[
    "distances", "why", "classes", "rows", "model", "models", "features", "errors", "outliers", "assumptions"
]

# What stands large beside the view while presenting.
Exhibit = Literal[
    "none", "distances", "scores", "worksheet", "equation", "parameters", "volumes", "priors",
    "errors", "confusion", "roc", "chernoff", "experiment", "quantiles", "outliers",
    "risks", "missing", "losses", "minimax", "rejection", "rows", "models", "features", "test", "assumptions",
]  # fmt: skip

EXHIBITS: dict[Tab, tuple[Exhibit, ...]] = {
    "distances": ("distances", "risks", "missing"),
    "why": ("scores", "worksheet", "equation"),
    "classes": ("parameters", "volumes"),
    "rows": ("rows",),
    "model": ("priors", "losses"),
    "models": ("models",),
    "features": ("features",),
    "errors": ("errors", "confusion", "test", "roc", "chernoff", "minimax", "rejection", "experiment"),
    "outliers": ("quantiles", "outliers"),
    "assumptions": ("assumptions",),
}

ABOUT_A_POINT: tuple[Exhibit, ...] = ("distances", "risks", "missing", "scores", "worksheet")
CHARTS: tuple[Exhibit, ...] = ("roc", "chernoff", "minimax", "rejection", "experiment", "quantiles")

MAX_STEPS = 200


@dataclass(frozen=True)
class Panel:
    """What the side panel shows."""

    tab: Tab = "distances"
    exhibit: Exhibit | None = None  # None for the tab's first
    alone: bool = False  # whether the exhibit takes the view's place
    classes: tuple[int, ...] = ()  # the class or the pair that it is about
    confusion: tuple[str, str] | None = None  # the rule and the method
    rings: tuple[tuple[int, int], ...] = ()  # the class and row of each ringed sample

    @property
    def shown(self) -> Exhibit:
        return self.exhibit or EXHIBITS[self.tab][0]

    def pair(self, n_classes: int) -> tuple[int, int]:
        first, second = self.classes if len(self.classes) == 2 and max(self.classes) < n_classes else (0, 1)
        return first, second


def exhibit_names() -> dict[Exhibit, str]:
    return {
        "none": tr("The view alone"),
        "distances": tr("Distances and scores"),
        "risks": tr("Conditional risks"),
        "missing": tr("Missing features"),
        "scores": tr("The Bayes score, term by term"),
        "worksheet": tr("Worksheet"),
        "equation": tr("Equation"),
        "parameters": "μ, Σ",
        "volumes": tr("Volumes and axes"),
        "rows": tr("Rows"),
        "priors": tr("Priors and model"),
        "losses": tr("Losses"),
        "models": tr("Which model?"),
        "features": tr("Which features?"),
        "errors": tr("Error rates"),
        "confusion": tr("Confusion"),
        "test": tr("Errors on the test rows"),
        "roc": tr("ROC curve"),
        "chernoff": tr("Chernoff curve"),
        "minimax": tr("Minimax"),
        "rejection": tr("Error against rejected share"),
        "experiment": tr("Experiment"),
        "quantiles": tr("Q–Q plot"),
        "outliers": tr("Outliers"),
        "assumptions": tr("Does it fit?"),
    }


def tab_of(exhibit: Exhibit) -> Tab:
    return next((tab for tab, exhibits in EXHIBITS.items() if exhibit in exhibits), "distances")


@dataclass(frozen=True)
class Step:
    scene: Scene
    caption: str = ""  # may hold $formulas$, and {facts} that are filled in from the live scene
    panel: Panel = Panel()


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    opens_at: int = field(default=0, compare=False)  # recovered work goes back to its step


@dataclass(frozen=True)
class LessonPosition:
    """A lesson, open at one of its steps."""

    lesson: Lesson
    index: int = 0

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    def recorded(self, step: Step) -> LessonPosition:
        """With a new step after this one."""
        if len(self.lesson.steps) >= MAX_STEPS:
            raise LabError(tr("A lesson holds up to {most} steps.", most=MAX_STEPS))
        steps = list(self.lesson.steps)
        steps.insert(self.index + 1, step)
        return self._with(steps, self.index + 1)

    def replaced(self, step: Step) -> LessonPosition:
        steps = list(self.lesson.steps)
        steps[self.index] = step
        return self._with(steps, self.index)

    def moved(self, by: int) -> LessonPosition:
        steps = list(self.lesson.steps)
        index = min(max(self.index + by, 0), len(steps) - 1)
        steps.insert(index, steps.pop(self.index))
        return self._with(steps, index)

    def without_step(self) -> LessonPosition:
        steps = [step for index, step in enumerate(self.lesson.steps) if index != self.index]
        if not steps:
            raise LabError(tr("A lesson needs at least one step."))
        return self._with(steps, min(self.index, len(steps) - 1))

    def _with(self, steps: list[Step], index: int) -> LessonPosition:
        return LessonPosition(replace(self.lesson, steps=tuple(steps)), index)
