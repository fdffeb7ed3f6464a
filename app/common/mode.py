"""How a scene is being shown just now. None of it is saved or undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mahalanobis_lab.core.base.arrays import Ints
from mahalanobis_lab.core.model.coverage import COVERAGE
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.data_edits import SampleId
from mahalanobis_lab.core.scene.lesson import Exhibit


@dataclass(frozen=True, eq=False)
class Highlight:
    """Samples picked out in the view. It lapses when the samples that it counts in are replaced."""

    samples: tuple[object, ...]
    rows: dict[int, Ints]  # by class
    unfitted: dict[int, Ints] = field(default_factory=dict)  # indices in each class's values

    @staticmethod
    def of(model: Model, samples: Sequence[SampleId]) -> Highlight:
        rows = {k: np.array([row for own, row in samples if own == k]) for k in dict(samples)}
        return Highlight(model.samples, rows)

    def rows_in(self, model: Model) -> dict[int, Ints]:
        return self.rows if self.samples == model.samples else {}

    @staticmethod
    def of_values(model: Model, fitted: Sequence[Ints], chosen: Mapping[int, Ints]) -> Highlight:
        """From indices in each class's values, of which `fitted` are the model's samples."""
        rows = {k: np.flatnonzero(np.isin(fitted[k], own)) for k, own in chosen.items()}
        return Highlight(model.samples, rows, {k: own[~np.isin(own, fitted[k])] for k, own in chosen.items()})

    def unfitted_in(self, model: Model) -> dict[int, Ints]:
        return self.unfitted if self.samples == model.samples else {}

    def values_in(self, model: Model, fitted: Sequence[Ints]) -> dict[int, Ints]:
        """The reverse of `of_values`."""
        rows, others, none = self.rows_in(model), self.unfitted_in(model), np.empty(0, np.intp)
        return {k: np.append(fitted[k][rows.get(k, none)], others.get(k, none)) for k in {*rows, *others}}

    def only_sample(self, model: Model) -> SampleId | None:
        picked = [(k, int(row)) for k, chosen in self.rows_in(model).items() for row in chosen[:2]]
        return picked[0] if len(picked) == 1 else None


@dataclass(frozen=True)
class Mode:
    moving: bool = False  # a gesture is under way, so regions may be coarse
    editing: bool = False
    picking: bool = False  # a click on a sample selects it, while a page about the samples is showing
    active_class: int = 0  # where a click adds a sample while editing
    highlight: Highlight | None = None
    hovered_class: int | None = None
    hovered_sample: Highlight | None = None
    presenting: bool = False
    exhibit: Exhibit | None = None  # None for the tab's first
    exhibit_alone: bool = False
    exported: bool = False  # a picture for others leaves out the marks of the selection
    quiz: bool = False
    concealed: bool = False  # a quiz is hiding the answers
    dark: bool = False
    coverage: float = COVERAGE  # of the outlier cutoffs
    far_points: tuple[int, ...] = ()  # the test points beyond every class's cutoff
    refusals: int = 0  # counts refused changes; each makes the controls show the scene's values again

    def as_drawn(self) -> Mode:
        """Without what only the panels show, so that turning a page costs no frame."""
        return replace(self, picking=False, exhibit=None, refusals=0)

    def picked_sample(self, model: Model) -> SampleId | None:
        """The one sample that is picked out while editing."""
        return self.highlight.only_sample(model) if self.highlight and self.editing else None
