"""Everything that one picture is drawn from."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mahalanobis_lab.core.base.arrays import Flags, Floats, Ints
from mahalanobis_lab.core.geometry.axis_ticks import AxisTicks
from mahalanobis_lab.core.geometry.cost_fields import CostField
from mahalanobis_lab.core.geometry.densities import Curves
from mahalanobis_lab.core.geometry.drawn import drawn_rows
from mahalanobis_lab.core.geometry.handles import handles_of
from mahalanobis_lab.core.geometry.intervals import Intervals, intervals
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.shells import Ellipsoid, unit_ellipsoid
from mahalanobis_lab.core.geometry.slices import Plane
from mahalanobis_lab.core.geometry.space import Space, anchor_of
from mahalanobis_lab.core.geometry.territories import Territory
from mahalanobis_lab.core.geometry.viewport import Viewport
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.model.rules import RULES, RuleKey
from mahalanobis_lab.core.scene.scene import Scene

from ..common.mode import Mode
from ..common.style import Style


@dataclass(frozen=True, eq=False)
class WorldClasses:
    """The visible classes as placed in the world. It is kept between frames, since orbiting does not change it."""

    space: Space
    colours: tuple[str, ...]  # of every class, hidden ones too
    action_colours: tuple[str, ...]  # those, and then rejecting's
    markers: tuple[str, ...]
    names: tuple[str, ...]
    visible: tuple[int, ...]
    rows: dict[int, Ints]  # the samples that are drawn
    samples: dict[int, Floats]
    means: dict[int, Floats]
    shells: dict[int, Ellipsoid]  # at D = 1; a singular class has none

    @staticmethod
    def of(scene: Scene, model: Model, space: Space, style: Style) -> WorldClasses:
        classes = scene.data.classes
        visible = tuple(k for k, c in enumerate(classes) if c.name not in scene.view.hidden_classes)
        rows = {k: drawn for k, drawn in enumerate(drawn_rows(model.counts)) if k in visible}
        means = model.scaling.undo(model.means)
        return WorldClasses(
            space,
            tuple(map(style.colour_of, classes)),
            (*map(style.colour_of, classes), style.neutral),
            tuple(map(style.marker_of, classes)),
            model.names,
            visible,
            rows,
            {k: space.samples_in_world(model.samples[k].values[rows[k]], k, len(classes)) for k in visible},
            {k: space.to_world(means[k]) for k in visible},
            {k: shell for k in visible if (shell := unit_ellipsoid(model, space, k))},
        )

    @cached_property
    def marks(self) -> Floats:
        """Every drawn sample and mean."""
        return np.vstack([np.empty((0, 3)), *self.samples.values(), *self.means.values()])


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    model: Model
    classes: WorldClasses
    viewport: Viewport
    style: Style
    mode: Mode
    axis_ticks: tuple[AxisTicks, ...]
    curves: Curves
    selected_predictions: Predictions  # of the selected point, or else of the box's centre
    title: str = ""
    legend: bool = False  # an exported picture carries its own

    @property
    def space(self) -> Space:
        return self.classes.space

    @property
    def anchor(self) -> Floats:
        return anchor_of(self.scene, self.space)

    @property
    def levels(self) -> tuple[float, ...]:
        view = self.scene.view
        return tuple(level for level in view.levels if level not in view.hidden_levels)

    @property
    def rule(self) -> RuleKey:
        return self.model.rule_or_fallback(self.scene.view.rule)

    @cached_property
    def points(self) -> Floats:
        """The test points in the world."""
        return self.space.to_world(self.space.placed(self.scene.coordinates))

    @property
    def far_corner(self) -> Floats:
        """Where the box's three far walls meet."""
        return np.asarray(np.where(self.viewport.toward >= 0, self.viewport.box[0], self.viewport.box[1]))

    @property
    def focus(self) -> int | None:
        """The class that is brought forward."""
        return self.mode.hovered_class if self.mode.hovered_class in self.classes.visible else None

    @cached_property
    def cores(self) -> tuple[tuple[int, float], ...]:
        """The class and level of each dense shell: the innermost, unless regions are the subject."""
        if self.space.dimension < 3 or not self.levels or self.shows_boundaries or self.shows_slice:
            return ()
        return tuple((k, self.levels[0]) for k in self.classes.shells if self.focus in (None, k))

    @cached_property
    def territory_of(self) -> tuple[int, float] | None:
        """The action whose territory is shown, and its level, which grows to hold a selected point that it wins."""
        names, level = self.scene.view.boundary_classes, max(self.scene.view.levels)
        if not self.shows_boundaries or (names is not None and len(names) != 1):
            return None
        winner = self.selected_predictions.winners(self.rule, 0)[0]
        index = winner if names is None else self.classes.names.index(names[0])
        owner = self._shell_owner(index)
        if index == winner and self.scene.selected is not None and owner in self.classes.shells:
            distance = float(self.classes.shells[owner].distances(self.points[self.scene.selected]))
            level = level if distance <= level else math.ceil(1.05 * distance)
        return (index, level) if owner in self.classes.visible else None

    def _shell_owner(self, action: int) -> int:
        """What is rejected is shown within the shell of the selected point's best class."""
        return (
            action if action < len(self.classes.names) else self.selected_predictions.ranking(self.rule, 0)[0]
        )

    @cached_property
    def territory(self) -> Territory | None:
        if self.territory_of is None:
            return None
        index, level = self.territory_of
        shell = self.classes.shells.get(self._shell_owner(index))
        return Territory.of(self.costs, index, shell and shell.scaled(level))

    @property
    def territory_inputs(self) -> tuple[object, ...]:
        shown = self.territory_of
        return (*self.cut_inputs, shown, self._shell_owner(shown[0])) if shown else ()

    @property
    def handles(self) -> dict[int, Floats]:
        """While editing, those of each class that is defined by μ and Σ."""
        defined = (
            k for k in self.classes.shells if self.mode.editing and self.scene.data.classes[k].definition
        )
        return {k: handles_of(self.classes.shells[k], self.space.dimension) for k in defined}

    def enclosed(self, world: Floats) -> Flags | bool:
        """Which of these points the territory on show holds."""
        return self.territory is not None and self.territory.holds(np.atleast_2d(world))

    @property
    def slice_box(self) -> Floats:
        """Where the slice ends. One along an axis may slide out of the box; one that faces the camera is cut off."""
        free = np.abs(self.plane.normal) > 1 - 1e-12 if self.shows_slice else False
        return np.asarray(self.viewport.box + np.outer((-1, 1), np.where(free, 1e9, np.full(3, 1e-6))))

    @property
    def shows_boundaries(self) -> bool:
        wanted = self.scene.view.boundaries and len(self.classes.names) > 1
        return wanted and self.space.dimension == 3 and not self.mode.concealed

    @property
    def shows_slice(self) -> bool:
        view = self.scene.view
        return (
            view.slice != "off" if self.space.dimension == 3 else view.regions and len(self.classes.names) > 1
        )

    @property
    def shows_regions(self) -> bool:
        return self.shows_boundaries or (self.shows_slice and not self.mode.concealed)

    @property
    def cuts_projection(self) -> bool:
        """Whether the regions on show hold for the selected point alone."""
        return self.shows_regions and self.space.is_projection

    @cached_property
    def plane(self) -> Plane:
        return Plane.of(self.scene, self.space, self.viewport)

    @property
    def cut_inputs(self) -> tuple[object, ...]:
        """All that `costs` depends on."""
        anchor = self.anchor.tobytes() if self.space.is_projection else None
        stakes = RULES[self.rule].uses_priors and (self.model.priors.tobytes(), self.model.losses.tobytes())
        return self.classes, self.rule, stakes, anchor

    @cached_property
    def intervals(self) -> Intervals | None:
        """The decisions along a single feature, while they are shown."""
        return intervals(self.model, self.rule) if self.space.dimension == 1 and self.shows_regions else None

    @property
    def thresholds(self) -> Floats:
        """Their world x."""
        cuts = np.empty(0) if self.intervals is None else self.intervals.cuts
        return np.asarray((cuts - self.space.origin[0]) * self.space.forward[0, 0])

    @cached_property
    def costs(self) -> CostField:
        return field_in_world(self.model, self.rule, self.space, self.anchor)
