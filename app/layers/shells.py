"""Each class's shells: a dense, lit innermost one inside faint outer ones, and their outlines."""

from typing import Any

from ..drawing.ellipsoids import Ellipsoids, ShellMesh
from ..drawing.frame import Frame
from ..drawing.layer import Layer


class ShellLayer(Layer):
    def __init__(self, renderer: Any) -> None:
        super().__init__(renderer)
        self.faint, self.ruled = Ellipsoids(renderer, "FAINT"), Ellipsoids(renderer, "RULED")
        self.cores, self.outlines = Ellipsoids(renderer, "CORE"), Ellipsoids(renderer, "OUTLINE")

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        shown = (frame.cores, frame.focus, frame.shows_regions, frame.shows_slice, not frame.territory_of)
        return frame.classes, frame.levels, frame.scene.view.levels, *shown

    def draw(self, frame: Frame) -> None:
        classes, size = frame.classes, frame.style.size
        # Level lines on the outer shells of several classes would tangle.
        alone = len(frame.cores) == 1
        self.faint.draw([] if alone else _faint(frame), size)
        self.ruled.draw(_faint(frame) if alone else [], size)
        self.cores.draw(
            [
                ShellMesh(classes.shells[k].scaled(level), classes.colours[k], 0.9, level_lines=0.36)
                for k, level in frame.cores
            ],
            size,
        )
        self.outlines.draw(_outlines(frame), size)


def outline_width(levels: tuple[float, ...], level: float) -> float:
    """Inner shells have thicker outlines, which tells the levels apart."""
    return (2.0, 1.4, 1.0)[min(levels.index(level), 2)] if len(levels) > 1 else 1.7


def emphasis(frame: Frame, index: int) -> float:
    """The opacity that a class keeps while one is brought forward."""
    return 1.0 if frame.focus in (None, index) else 0.14


def _faint(frame: Frame) -> list[ShellMesh]:
    if (
        frame.space.dimension == 1
        or frame.shows_regions
        or (frame.shows_slice and frame.space.dimension == 3)
    ):
        return []
    shells = {k: shell for k, shell in frame.classes.shells.items() if frame.focus in (None, k)}
    # The more shells overlap, the fainter each must be.
    alpha = 0.36 / max(len(shells), 1) ** 0.5 / max(len(frame.levels) - 1, 1) ** 0.38
    return [
        ShellMesh(shell.scaled(level), frame.classes.colours[k], alpha, level_lines=0.17)
        for level in reversed(frame.levels)
        for k, shell in shells.items()
        if (k, level) not in frame.cores
    ]


def _outlines(frame: Frame) -> list[ShellMesh]:
    """In 3-D they give way to a slice's cross-sections, and to a territory."""
    solid, classes = frame.space.dimension == 3, frame.classes
    if frame.space.dimension == 1 or (solid and frame.shows_slice):
        return []
    crowded = solid and frame.focus is None and len(classes.shells) > 4
    return [
        ShellMesh(
            shell.scaled(level),
            classes.colours[k],
            emphasis(frame, k)
            * (0.95 if level == frame.levels[0] or not solid else 0.4 if crowded else 0.75),
            outline_width(frame.scene.view.levels, level),
        )
        for level in reversed(frame.levels)
        for k, shell in classes.shells.items()
        if not frame.territory_of or k == frame.focus
    ]
