"""What a reader of a scene's results should know about its data."""

import numpy as np

from ..base.arrays import Ints
from ..base.language import reworded, tr
from ..base.listing import listed
from ..model.model import Model
from .dataset import Use
from .scene import Scene


def warnings_of(scene: Scene, model: Model) -> list[str]:
    return [*data_notes(scene, model), *model.problems()]


def data_notes(scene: Scene, model: Model) -> list[str]:
    """The reader's notes, dated if the features or samples have changed since, and what the present features leave out."""
    origin, notes = scene.data.origin, [reworded(note) for note in scene.data.notes]
    if origin is not None and (scene.data.edited or set(origin.columns) != set(scene.columns)):
        notes = [tr("When the file was opened: {note}", note=note) for note in notes]
    return notes + feature_notes(scene, model)


def feature_notes(scene: Scene, model: Model) -> list[str]:
    return [note for note in (_gaps(scene, model), _set_aside(scene)) if note]


def _gaps(scene: Scene, model: Model) -> str:
    """The rows that lack a value in the features, unless the reader's own note has listed them."""
    origin, columns = scene.data.origin, list(scene.columns)
    short = [c for c, count in zip(scene.data.classes, model.counts, strict=True) if count < len(c.values)]
    if not short:
        return ""
    missing = [np.isnan(c.values[:, columns]) & (c.row_uses == Use.FITTED)[:, None] for c in short]
    lines = np.concatenate([c.lines[gaps.any(axis=1)] for c, gaps in zip(short, missing, strict=True)])
    if not len(lines) or (origin is not None and set(origin.columns) == set(columns) and lines.all()):
        return ""
    lacking = np.flatnonzero(np.any([gaps.any(axis=0) for gaps in missing], axis=0))
    note = tr(
        "Rows left out for lack of a value in {names}: {count:,}.",
        count=len(lines),
        names=listed([scene.features[i] for i in lacking]),
    )
    return _with_lines(note, lines)


def _set_aside(scene: Scene) -> str:
    notes = []
    if count := scene.data.count(Use.EXCLUDED):
        lines = np.concatenate([c.lines[c.row_uses == Use.EXCLUDED] for c in scene.data.classes])
        notes.append(_with_lines(tr("Rows excluded by hand, and not fitted: {count:,}.", count=count), lines))
    if count := scene.data.count(Use.HELD_OUT):
        notes.append(tr("Rows held out to test on, and not fitted: {count:,}.", count=count))
    return " ".join(notes)


def _with_lines(note: str, lines: Ints) -> str:
    known = [str(line) for line in np.sort(lines[lines > 0])[:100]]
    return note + " " + tr("Lines: {lines}.", lines=listed(known)) if known else note
