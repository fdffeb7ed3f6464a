"""The tables and records of `outliers`."""

from typing import Any, NamedTuple

import numpy as np

from ..base.language import tr
from ..base.table import Cell, Table, percent
from ..evaluation.distributions import Distribution
from ..evaluation.screening import ClassOutliers, Outliers
from ..scene.scene import Scene
from .common import common_record


class RankedSample(NamedTuple):
    group: int  # the class's index
    row: int  # in `model.samples[group].values`
    line: int | None  # in the source
    distance: float
    tail: float
    outlier: bool


def ranked_samples(scene: Scene, found: Outliers, limit: int) -> list[RankedSample]:
    """The `limit` least probable samples of all classes, least probable first."""
    listed = []
    for index, group in enumerate(found.classes):
        if group is not None:
            data, indices = scene.data.classes[index], group.farthest(limit)
            lines, distances = data.lines[data.rows(scene.columns)[indices]], group.distances[indices]
            columns = (column.tolist() for column in (indices, lines, distances, group.tails(indices)))
            listed += [
                RankedSample(index, other_index, line or None, distance, tail, distance > group.cutoff)
                for other_index, line, distance, tail in zip(*columns, strict=True)
            ]
    return sorted(listed, key=lambda ranked: (ranked.tail, -ranked.distance))[:limit]


def distribution_name(distribution: Distribution) -> str:
    names = {"chi2": "χ²", "beta": tr("Beta"), "f": "F", "simulated": tr("simulated")}
    return names.get(distribution.kind, tr("too few samples"))


def cutoff_table(found: Outliers) -> Table:
    rows: list[list[Cell]] = []
    for name, count, group in zip(found.model.names, found.model.counts, found.classes, strict=True):
        cells: list[Cell] = [None] * 5
        if group is not None:
            cutoff = group.cutoff if np.isfinite(group.cutoff) else None
            cells = [len(group.flagged), cutoff, distribution_name(group.distributions.own)]
            cells += [group.point_cutoff, distribution_name(group.distributions.new)]
        rows.append([name, count, *cells])
    expected = (1 - found.coverage) * screened(found)
    header = (tr("Class"), tr("Samples"), tr("Outliers"), tr("Cutoff D"), tr("Law"))
    note = tr(
        "By chance alone, {share} of clean samples lie beyond the cutoff: about {count:.10g} of these.",
        share=percent(1 - found.coverage),
        count=round(expected, 2 if expected < 10 else 0),
    )
    return Table(tr("Cutoffs"), (*header, tr("New point's cutoff D"), tr("New point's law")), rows, note)


def ranked_table(found: Outliers, listed: list[RankedSample]) -> Table:
    """A row for each of `listed`, in its order."""
    names, yes, no = found.model.names, tr("yes"), tr("no")
    rows: list[list[Cell]] = [
        [s.line, names[s.group], s.distance, s.tail, yes if s.outlier else no] for s in listed
    ]
    header = (tr("Line"), tr("Class"), "D", tr("Tail probability"), tr("Outlier"))
    return Table(tr("Samples, least probable first"), header, rows, omission_note(found, listed))


def omission_note(found: Outliers, listed: list[RankedSample]) -> str:
    if len(listed) == screened(found):
        return ""
    return tr(
        "Only the {count} least probable of {total} samples are listed.",
        count=len(listed),
        total=screened(found),
    )


def point_table(scene: Scene, found: Outliers) -> Table:
    """A row for each test point and class."""
    points = found.of_points(scene.coordinates)
    rows: list[list[Cell]] = [
        [point.name, name, distance, tail, tr("far from every class") if far else ""]
        for point, distances, tails, far in zip(
            scene.points, points.distances.tolist(), points.tails.tolist(), points.far, strict=True
        )
        for name, distance, tail in zip(found.model.names, distances, tails, strict=True)
    ]
    return Table(tr("Test points"), (tr("Point"), tr("Class"), "D", tr("Tail probability"), tr("Note")), rows)


def screened(found: Outliers) -> int:
    return sum(len(group.distances) for group in found.classes if group)


def outliers_record(scene: Scene, found: Outliers, listed: list[RankedSample]) -> dict[str, Any]:
    names, points = found.model.names, found.of_points(scene.coordinates)
    return {
        "classes": names,
        **common_record(scene, found.model),
        "coverage": found.coverage,
        "cutoffs": [_cutoff_record(group) if group else None for group in found.classes],
        "samples_omitted": screened(found) - len(listed),
        "samples": [
            {
                "line": s.line,
                "class": names[s.group],
                "distance": s.distance,
                "tail": s.tail,
                "outlier": s.outlier,
            }
            for s in listed
        ],
        "points": [
            {
                "name": point.name,
                "point": scene.coordinates[index].tolist(),
                "distances": points.distances[index].tolist(),
                "tails": points.tails[index].tolist(),
                "far_from_all": bool(points.far[index]),
            }
            for index, point in enumerate(scene.points)
        ],
    }


def _cutoff_record(group: ClassOutliers) -> dict[str, Any]:
    return {
        "samples": len(group.distances),
        "outliers": len(group.flagged),
        "cutoff": group.cutoff,
        "law": group.distributions.own.kind,
        "point_cutoff": group.point_cutoff,
        "point_law": group.distributions.new.kind,
    }
