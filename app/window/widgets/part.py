"""A piece of a tab that can stand alone while presenting."""

from PyQt6.QtWidgets import QLayout, QWidget

from mahalanobis_lab.core.scene.lesson import Exhibit

from .layouts import column


class Part(QWidget):
    """At the desk every part shows. While presenting, only those of the chosen exhibit do."""

    def __init__(self, exhibits: tuple[Exhibit, ...], *contents: QWidget | QLayout) -> None:
        super().__init__()
        self.exhibits = exhibits
        self.setLayout(column(*contents))


class Chart(QWidget):
    """Grows to the panel's height while presenting."""

    def __init__(self, desk_height: int) -> None:
        super().__init__()
        self.desk_height = desk_height
        self.setFixedHeight(desk_height)
