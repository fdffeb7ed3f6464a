"""What a report or a handout is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.prose import Formula, Prose
from ..base.table import Table


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Paragraph:
    """Text with formulas in it. Plain text is just a string."""

    prose: Prose


@dataclass(frozen=True)
class Figure:
    """The place of the next picture."""

    title: str


Part = str | Paragraph | Formula | Command | Table | Figure


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
