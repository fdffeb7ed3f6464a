"""Each class's shells: a dense, lit innermost one inside faint outer ones, and their outlines."""

from ..drawing.ellipsoids import Ellipsoids, ShellMesh
from ..drawing.frame import Frame
from ..drawing.layer import Layer

_MAX_OUTLINED = 4
_CROWD = 10  # beyond this many dense shells, the receding outlines fade with their number


class ShellLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.faint, self.ruled = Ellipsoids("FAINT"), Ellipsoids("RULED")
        self.cores, self.outlines = Ellipsoids("CORE"), Ellipsoids("OUTLINE")

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        shown = (frame.cores, frame.focus, frame.shows_regions, frame.shows_slice, not frame.territory_of)
        return frame.classes, frame.levels, frame.scene.view.levels, _receding(frame), *shown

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


def _receding(frame: Frame) -> frozenset[int]:
    """Of many classes, the outer outlines of all but the selected point's two best would only tangle."""
    if frame.focus is not None or len(frame.classes.shells) <= _MAX_OUTLINED:
        return frozenset()
    known = frame.scene.selected is not None and not frame.mode.concealed
    best = frame.selected_predictions.ranking(frame.rule, 0)[: 2 * known]
    return frozenset(frame.classes.shells).difference(best)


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
    receding, crowding = _receding(frame), min(_CROWD / max(len(frame.cores), 1), 1.0)

    def outline(k: int, level: float) -> ShellMesh:
        outer = 0.2 * crowding**0.5 if k in receding else 0.75
        return ShellMesh(
            classes.shells[k].scaled(level),
            classes.colours[k],
            emphasis(frame, k) * (0.95 if level == frame.levels[0] or not solid else outer),
            outline_width(frame.scene.view.levels, level),
            presence=crowding**2 if k in receding else 1 / crowding**0.5,
        )

    shown = [k for k in classes.shells if not frame.territory_of or k == frame.focus]
    return [outline(k, level) for level in reversed(frame.levels) for k in shown]
