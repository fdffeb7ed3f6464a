"""Every row of the data with what the model says of it, as columns that can hold millions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl

from ..base.arrays import Flags, Floats, Ints
from ..base.language import tr
from ..base.progress import Progress, no_progress, part
from ..base.table import Cell, Table
from ..evaluation.cutoffs import class_distributions
from ..evaluation.work import blocks
from ..model.model import Model
from ..model.predictions import Predictions
from ..model.rules import rule_name
from ..reading.choices import distinct_names
from ..scene.dataset import Use
from ..scene.scene import Scene
from .frames import as_csv

Filter = Literal["all", "misses", "outliers", "excluded", "test", "selected"]

_CSV_ROWS = 1 << 16


def filter_names() -> dict[Filter, str]:
    return {
        "all": tr("All rows"),
        "misses": tr("Misses"),
        "outliers": tr("Outliers"),
        "selected": tr("Selected"),
        "excluded": tr("Excluded"),
        "test": tr("Test rows"),
    }


@dataclass(frozen=True, eq=False)
class Rows:
    """Class by class, in the order of their values. Rows that are not fitted are judged as new points."""

    scene: Scene
    model: Model
    starts: Ints  # of each class, and then the end
    fitted: tuple[Ints, ...]  # each class's `rows`
    columns: dict[str, pl.Series]  # as they are shown
    class_column: int  # the decision's is the next
    classes: Ints
    decisions: Ints  # −1 where there is none
    uses: np.ndarray
    outliers: Flags

    @staticmethod
    def of(scene: Scene, model: Model, coverage: float, progress: Progress = no_progress) -> Rows:
        data, counts = scene.data, [len(c.values) for c in scene.data.classes]
        starts, fitted = np.cumsum([0, *counts]), tuple(c.rows(scene.columns) for c in data.classes)
        decisions, (posteriors, distances, tails) = _judged(scene, model, fitted, progress)
        whole = data.classes[0].joined(*data.classes[1:])
        classes, lines = np.repeat(np.arange(len(counts)), counts), pl.Series(whole.lines).replace(0, None)
        entries, has_gaps = (
            pl.Series(whole.row_entries).replace(-1, None),
            np.isnan(whole.values[:, scene.columns]).any(axis=1),
        )
        uses = np.where(has_gaps & (whole.row_uses == Use.FITTED), len(Use), whole.row_uses)
        use_names = ["", tr("excluded"), tr("held out"), tr("test file"), tr("incomplete")]
        judged = [
            (tr("Class"), _named(classes, data.names)),
            (rule_name(model.rule_or_fallback("risk")), _named(decisions, model.actions)),
            (tr("Posterior"), pl.Series(posteriors, nan_to_null=True)),
            ("D", pl.Series(distances, nan_to_null=True)),
            (tr("Tail"), pl.Series(tails, nan_to_null=True)),
            *([(tr("Not fitted"), _named(uses, use_names))] if uses.any() else []),
        ]
        texts = [(column.name, column.cells.gather(entries)) for column in data.texts]
        numbers = [
            (name, pl.Series(whole.values[:, i], nan_to_null=True))
            for i, name in enumerate(data.columns)
            if i in scene.columns or name not in dict(texts)
        ]
        # One identifier leads, and the rest follow the results, which would otherwise be out of sight.
        leading = [(tr("Line"), lines), *texts[:1]]
        names, cells = zip(*leading, *judged, *texts[1:], *numbers, strict=True)
        columns = dict(zip(distinct_names(names), cells, strict=True))
        return Rows(
            scene,
            model,
            starts,
            fitted,
            columns,
            len(leading),
            classes,
            decisions,
            whole.row_uses,
            tails < 1 - coverage,
        )

    def cell(self, row: int, column: int) -> Cell:
        cell: Cell = self._cells[column][row]
        return cell

    @cached_property
    def _cells(self) -> list[pl.Series]:
        return list(self.columns.values())

    def table(self, order: Ints) -> Table:
        rows = pl.DataFrame(self.columns)[order].rows()
        return Table(tr("Rows"), tuple(self.columns), rows)

    def passing(self, chosen: Filter, selected: Flags) -> Flags:
        is_class = (self.decisions >= 0) & (self.decisions < len(self.model.names))
        flags: dict[Filter, Flags] = {
            "all": np.ones(len(self.classes), dtype=bool),
            "misses": is_class & (self.decisions != self.classes),
            "outliers": self.outliers,
            "selected": selected,
            "excluded": self.uses == Use.EXCLUDED,
            "test": self.uses >= Use.HELD_OUT,
        }
        return flags[chosen]

    def ordered(self, kept: Flags, column: int, descending: bool) -> Ints:
        """The kept rows, sorted by a column. Empty cells come last, and a test file's lines after the data's."""
        rows, cells = np.flatnonzero(kept), self._cells[column].filter(kept)
        if (
            cells.dtype == pl.String
            and (numbers := cells.cast(pl.Float64, strict=False)).null_count() == cells.null_count()
        ):
            cells = numbers
        if column == 0:
            cells = cells + pl.Series((self.uses[rows] == Use.TEST_FILE) * 2**32)
        return np.asarray(rows[cells.arg_sort(descending=descending, nulls_last=True).to_numpy()])

    def flags_of(self, rows: Mapping[int, Ints]) -> Flags:
        """From indices in each class's values."""
        flags = np.zeros(len(self.classes), dtype=bool)
        for k, indices in rows.items():
            flags[self.starts[k] + indices] = True
        return flags

    def by_class(self, flags: Flags) -> dict[int, Ints]:
        parts = enumerate(np.split(flags, self.starts[1:-1]))
        return {k: np.flatnonzero(own) for k, own in parts if own.any()}

    def csv(self, order: Ints, progress: Progress = no_progress) -> Iterator[str]:
        frame = pl.DataFrame(self.columns).cast({pl.Enum: pl.String})
        for start in range(0, max(len(order), 1), _CSV_ROWS):
            progress(start / max(len(order), 1))
            yield as_csv(frame[order[start : start + _CSV_ROWS]], start == 0)


def _named(codes: np.ndarray, names: list[str] | tuple[str, ...]) -> pl.Series:
    """It sorts in the order of the names."""
    return pl.Series(names, dtype=pl.Enum(list(dict.fromkeys(names)))).gather(
        pl.Series(codes.astype(np.int16)).replace(-1, None)
    )


def _judged(scene: Scene, model: Model, fitted: tuple[Ints, ...], progress: Progress) -> tuple[Ints, Floats]:
    """Each row's decision; and that class's posterior, its D from its own class, and its tail probability."""
    groups, rule = scene.data.classes, model.rule_or_fallback("risk")
    starts = np.cumsum([0, *(len(c.values) for c in groups)])
    decisions, numbers = np.full(starts[-1], -1), np.full((3, starts[-1]), np.nan)
    laws, is_fitted = (
        {0: class_distributions(model, part(progress, 0, 0.3))},
        np.zeros(starts[-1], dtype=bool),
    )
    is_fitted[np.concatenate([start + rows for start, rows in zip(starts, fitted, strict=False)])] = True
    for k, block in blocks(
        np.diff(starts).tolist(), (1 << 18) // model.means.size + 1, part(progress, 0.3, 1)
    ):
        points = groups[k].values[block][:, scene.columns]
        n_missing = np.isnan(points).sum(axis=1)
        usable = np.flatnonzero(n_missing < len(scene.columns))
        rows, n_missing, found = (
            starts[k] + block.start + usable,
            n_missing[usable],
            Predictions.of(model, points[usable]),
        )
        decisions[rows] = chosen = found.best[rule].argmax(axis=1)
        classes = np.where(chosen < len(groups), chosen, np.nan_to_num(found.posteriors).argmax(axis=1))
        numbers[:2, rows] = found.posteriors[np.arange(len(rows)), classes], found.distances[:, k]
        for count in np.flatnonzero(np.bincount(n_missing)).tolist():
            if count not in laws:
                laws[count] = class_distributions(model, n_missing=count)
            if (law := laws[count][k]) is not None:
                for own, distribution in ((True, law.own), (False, law.new)):
                    alike = (n_missing == count) & (is_fitted[rows] == own)
                    numbers[2, rows[alike]] = distribution.sf(found.squared[alike, k])
    return decisions, numbers
