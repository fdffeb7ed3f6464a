"""Remakes the pictures in docs/pictures from the real window, with real mouse events."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from private_desktop import private_desktop
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.app.rendering.pictures import as_gif
from mahalanobis_lab.app.window.session import Session
from mahalanobis_lab.app.window.state.preferences import apply_language, remember
from mahalanobis_lab.core.lessons.built_in import built_in_lesson
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import LessonPosition, Panel

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
POINTER = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]

events: Any = QTest


def screenshot(session: Session, wait: int = 30) -> Image.Image:
    events.qWait(wait)
    screen = QApplication.primaryScreen()
    assert screen is not None
    return Image.fromqpixmap(screen.grabWindow(session.window.winId())).convert("RGB")


def film_drag(session: Session, path: list[QPoint]) -> list[Image.Image]:
    """A frame for each step of a drag through places in the view, with the pointer drawn in."""
    window, frames = session.window, []
    places = [window.view.mapTo(window, place) for place in path]
    events.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton, pos=places[0])
    for place in places:
        events.mouseMove(window.windowHandle(), place)
        frames.append(screenshot(session))
        ImageDraw.Draw(frames[-1]).polygon(
            [(place.x() + x, place.y() + y) for x, y in POINTER], "black", "white"
        )
    events.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton, pos=places[-1])
    return frames


def make_animation(session: Session) -> None:
    frame = session.window.view.frame
    x, y = frame.viewport.to_screen(frame.points[0]).tolist()
    turns = np.linspace(0, 2 * np.pi, 56)
    loop = [QPoint(round(x - 125 * np.sin(turn)), round(y - 95 * np.sin(2 * turn))) for turn in turns]
    (FOLDER / "drag.gif").write_bytes(as_gif(film_drag(session, loop), 90))


def make_stills(session: Session) -> None:
    window, store = session.window, session.store

    def still(name: str, wait: int = 500) -> None:
        screenshot(session, wait).save(FOLDER / f"{name}.png", optimize=True)

    store.open(example("lab"))
    still("window")
    store.select(2)
    store.edit_view("", slice="y", compare=True, hidden_levels=(2.0, 3.0))
    window.side.show_tab("why")
    still("why")
    store.open(example("lab").with_view(boundaries=True))
    window.side.show_tab("errors")
    still("errors", 2500)
    store.open(built_in_lesson("8-when-mistakes-cost-differently").steps[1].scene)
    window.side.show_panel(Panel("errors", "roc"))
    still("losses", 2500)
    store.open(example("wine"))
    window.side.show_tab("outliers")
    window.commands.named["theme dark"].trigger()
    still("projection", 3500)
    window.commands.named["theme light"].trigger()
    lesson = built_in_lesson("3-the-lab")
    store.open(lesson.steps[5].scene, LessonPosition(lesson, 5))
    window.side.show_panel(lesson.steps[5].panel)
    store.set_mode(presenting=True)
    still("presenting")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with private_desktop():
        apply_language("en")
        remember("hint", "dismissed")
        session = Session(example("lab"))
        session.window.resize(1280, 720)
        session.window.show()
        events.qWait(500)
        make_animation(session)
        make_stills(session)
        session.documents.recovery.close()
        session.window.retire()


if __name__ == "__main__":
    main()
