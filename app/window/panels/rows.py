"""Every row with its decision: sort, filter, select, exclude, restore and save."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Flags, Ints
from mahalanobis_lab.core.base.atomic import save_csv
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.results.rows import Rows, filter_names
from mahalanobis_lab.core.scene.dataset import Use
from mahalanobis_lab.core.scene.row_edits import exclude_rows, restore_rows

from ...common.memo import Memo
from ...common.mode import Highlight
from ..state.store import Store
from ..widgets.async_panel import AsyncPanel, Work
from ..widgets.controls import Choice
from ..widgets.labels import label
from ..widgets.layouts import button, row
from ..widgets.part import Part
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask_export_path, reporting_refusals
from .rows_table import RowsTable


class RowsPage(AsyncPanel):
    follows_priors = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._known: tuple[tuple[object, ...], Rows] | None = None
        self._followed = Memo[None]()
        self.table, self.count = RowsTable(self.follow), label(soft=True)
        self.table.selected.connect(self._select)
        self.filter = Choice(tr("Rows"), tr("Which rows are listed."), lambda _: self.follow())
        self.filter.offer(list(filter_names().items()), "all")
        self.exclude = button(tr("Exclude"), tr("Fit the model without the selected rows."), self._exclude)
        self.restore = button(
            tr("Restore"), tr("Fit the selected rows again, or else all excluded ones."), self._restore
        )
        saver = button(tr("Save CSV…"), tr("The listed rows, in their order."), self._save)
        self.hold(
            row(self.filter, None, Part((), row(self.exclude, self.restore, saver))), self.table, self.count
        )
        self.column.setContentsMargins(8, 8, 8, 8)
        self.column.setStretchFactor(self.body, 1)
        self.column.addStretch(0)

    def inputs(self) -> tuple[object, ...]:
        return *self._contents(), self.filter.value, self.table.sorting

    def follow(self) -> None:
        super().follow()
        if self.isVisible() and (rows := self.table.source.rows) is not None:
            self._followed.get((rows, self.store.mode.highlight), lambda: self._show_selection(rows))

    def work(self) -> Work:
        scene, model, mode = self.store.scene, self.store.model, self.store.mode
        chosen, (column, descending) = self.filter.value, self.table.sorting
        known = self._known[1] if self._known and self._known[0] == self._contents() else None

        def compute(progress: Progress) -> tuple[Rows, Ints]:
            rows = known or Rows.of(scene, model, mode.coverage, progress)
            kept = rows.passing(chosen, _flags(rows, mode.highlight))
            return rows, rows.ordered(kept, column if 0 <= column < len(rows.columns) else 0, descending)

        return compute

    def show_waiting(self) -> None:
        self.table.source.rows = None
        self.count.setText("…")
        self.exclude.setEnabled(False)
        self.table.show_selection(self.table.source.selected, scroll=False)

    def show_result(self, result: tuple[Rows, Ints]) -> None:
        (rows, order), source, bar = result, self.table.source, self.table.verticalScrollBar()
        place, is_new = (
            bar.value() if bar else 0,
            list(rows.columns) != source.names or not self._known or self._known[1] is not rows,
        )
        self._known, source.selected = (self._contents(), rows), _flags(rows, self.store.mode.highlight)
        source.show(rows, order, self.store.style)
        if is_new:
            self.table.fit_columns()
        if bar is not None:
            bar.setValue(place * is_new)  # a new fit keeps the place, and a new order starts at the top
        self._followed = Memo[None]()
        self.follow()

    def _contents(self) -> tuple[object, ...]:
        return self.store.model, self.store.scene.data, self.store.mode.coverage

    def _show_selection(self, rows: Rows) -> None:
        flags = _flags(rows, self.store.mode.highlight)
        self.table.show_selection(flags, scroll=not self.table.hasFocus())
        self.exclude.setEnabled(bool(np.isin(rows.uses[flags], (Use.FITTED, Use.HELD_OUT)).any()))
        self.restore.setEnabled(bool((rows.uses == Use.EXCLUDED).any()))
        counts = {"listed": self.table.source.rowCount(), "total": len(flags), "selected": int(flags.sum())}
        self.count.setText(tr("{listed:,} of {total:,} rows · {selected:,} selected", **counts))

    def _select(self, flags: Flags) -> None:
        if (rows := self.table.source.rows) is not None:
            chosen = Highlight.of_values(rows.model, rows.fitted, rows.by_class(flags))
            self.store.set_mode(highlight=chosen if flags.any() else None)

    def _exclude(self) -> None:
        if (rows := self.table.source.rows) is not None:
            chosen = rows.by_class(self.table.source.selected)
            self.store.edit(tr("Exclude Rows"), lambda scene: exclude_rows(scene, chosen))

    def _restore(self) -> None:
        if (rows := self.table.source.rows) is not None:
            chosen = rows.by_class(self.table.source.selected & (rows.uses == Use.EXCLUDED)) or None
            self.store.edit(tr("Restore Rows"), lambda scene: restore_rows(scene, chosen))

    def _save(self) -> None:
        rows, order = self.table.source.rows, self.table.source.order
        if rows is not None and (path := ask_export_path(tr("Save Table"), "rows", {".csv": "CSV"})):
            with reporting_refusals():
                wait_for(
                    tr("Saving {name}…", name=path.name),
                    lambda progress: save_csv(path, rows.csv(order, progress)),
                )


def _flags(rows: Rows, highlight: Highlight | None) -> Flags:
    return rows.flags_of(highlight.values_in(rows.model, rows.fitted) if highlight else {})
