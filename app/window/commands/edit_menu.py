"""The Edit menu."""

from collections.abc import Callable

from PyQt6.QtGui import QKeySequence

from mahalanobis_lab.core.base.language import tr, translated
from mahalanobis_lab.core.scene.point_edits import delete_points

from ..panels.points import PointsPanel
from ..panels.points_table import results_table
from ..state.store import Store
from ..widgets.key_names import command_keys
from ..widgets.table_export import add_table_actions, copy_table
from .actions import Actions

Standard = QKeySequence.StandardKey


def add_edit_menu(actions: Actions, store: Store, points: PointsPanel, paste: Callable[[], None]) -> None:
    history = store.history
    menu = actions.menu(tr("&Edit"))
    # Undo stays enabled, since a run of key presses is a step before it reaches the history.
    undo = actions.add(menu, "undo", "", store.undo, Standard.Undo)
    redo = actions.add(menu, "redo", "", store.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], enabled=history.canRedo)
    actions.follow_with(lambda: undo.setText(tr("Undo {step}", step=translated(history.undoText())).strip()))
    actions.follow_with(lambda: redo.setText(tr("Redo {step}", step=translated(history.redoText())).strip()))
    menu.addSeparator()
    actions.add(
        menu, "copy results", tr("Copy Results"), lambda: copy_table(results_table(store)), "Ctrl+Shift+C"
    )
    add_table_actions(actions.menu(tr("Results in Other Formats"), menu), lambda: results_table(store))
    menu.addSeparator()
    actions.add(menu, "type point", tr("Type a Point"), points.entry.setFocus, "Ctrl+T")
    actions.add(menu, "paste", tr("Paste Points"), paste, Standard.Paste)

    def delete(name: str, indices: list[int]) -> None:
        store.edit(name, lambda scene: delete_points(scene, indices))

    def has_points() -> bool:
        return bool(store.scene.points)

    one, every = tr("Delete Point"), tr("Delete All Points")
    actions.add(menu, "delete", one, lambda: delete(one, [store.scene.selected or 0]), enabled=has_points)
    actions.add(
        menu,
        "delete all",
        every,
        lambda: delete(every, [*range(len(store.scene.points))]),
        enabled=has_points,
    )
    menu.addSeparator()
    actions.add(
        menu,
        "edit samples",
        tr("Edit Samples"),
        lambda: store.set_mode(editing=not store.mode.editing, highlight=None),
        command_keys()["edit samples"],
        tr(
            "Drag, add, delete or relabel samples, or drag a mean to move its class, and watch the shells follow."
        ),
        ticked=lambda: store.mode.editing,
    )
