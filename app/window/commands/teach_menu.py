"""The Teach menu: lessons, presenting and the quiz."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_titles

from ..dialogs.lesson_editor import LessonEditor
from ..panels.exhibits import ExhibitChoice
from ..panels.side import SidePanel
from ..state.player import Player
from ..state.store import Store
from ..widgets.key_names import command_keys
from .actions import Actions
from .documents import Documents


def add_teach_menu(
    actions: Actions,
    window: QWidget,
    store: Store,
    player: Player,
    documents: Documents,
    side: SidePanel,
    save_handout: Callable[[], None],
) -> None:
    def in_lesson() -> bool:
        return store.position is not None

    def edit_lesson() -> None:
        editor = window.findChild(LessonEditor) or LessonEditor(
            window, store, player, documents.save_lesson, side.panel, ExhibitChoice(store, side, player)
        )
        editor.bring_up()

    def record() -> None:
        player.record(side.panel())
        edit_lesson()

    menu = actions.menu(tr("&Teach"))
    lessons = actions.menu(
        tr("Lessons"), menu, "lessons", tr("Guided tours. Every step stays live: drag and change anything.")
    )
    for number, (name, title) in enumerate(lesson_titles().items(), 1):
        actions.add(
            lessons, name, f"&{number}  {title}", partial(lambda n: documents.adopt(built_in_lesson(n)), name)
        )
    actions.add(
        menu, "next", tr("Next Step"), partial(player.step, 1), ["PgDown", "Space"], enabled=in_lesson
    )
    actions.add(
        menu,
        "previous",
        tr("Previous Step"),
        partial(player.step, -1),
        ["PgUp", "Shift+Space"],
        enabled=in_lesson,
    )
    for name, by, keys in (("forward", 1, ["Right", "Down"]), ("back", -1, ["Left", "Up"])):
        # At the desk the arrows move the selected point.
        arrows = actions.add(
            menu,
            name,
            "",
            partial(player.step, by),
            keys,
            enabled=lambda: in_lesson() and store.mode.presenting,
        )
        menu.removeAction(arrows)
    actions.add(menu, "end lesson", tr("End Lesson"), documents.end_lesson, enabled=in_lesson)
    menu.addSeparator()
    actions.add(menu, "record", tr("Record This Scene as a Step"), record, "Ctrl+Shift+R")
    actions.add(menu, "edit lesson", tr("Edit Lesson…"), edit_lesson, enabled=in_lesson)
    actions.add(
        menu,
        "save lesson",
        tr("Save Lesson As…"),
        partial(documents.save_lesson, choose=True),
        enabled=in_lesson,
    )
    actions.add(menu, "handout", tr("Save Handout…"), save_handout, enabled=in_lesson)
    menu.addSeparator()
    actions.add(
        menu,
        "present",
        tr("Present"),
        lambda: store.set_mode(presenting=not store.mode.presenting),
        [command_keys()["present"], "Shift+F5", "F11"],
        tr("Full screen, with large text and one panel beside the view. Esc leaves."),
        ticked=lambda: store.mode.presenting,
    )
    leave = actions.add(
        menu,
        "leave",
        "",
        lambda: store.set_mode(presenting=False),
        "Esc",
        enabled=lambda: store.mode.presenting,
    )
    menu.removeAction(leave)
    actions.add(
        menu,
        "quiz",
        tr("Quiz"),
        lambda: store.set_mode(quiz=not store.mode.quiz, concealed=not store.mode.quiz),
        command_keys()["quiz"],
        tr("Hide the answers until R reveals them. Each new point or step hides them again."),
        ticked=lambda: store.mode.quiz,
    )
    actions.add(
        menu,
        "reveal",
        tr("Reveal or Hide the Answers"),
        lambda: store.set_mode(concealed=not store.mode.concealed),
        "R",
        enabled=lambda: store.mode.quiz,
    )
