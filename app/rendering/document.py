"""A report's or a handout's content in order, with its tables and figures numbered, for any format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from PIL import Image

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.prose import Formula
from mahalanobis_lab.core.base.table import Table, shown
from mahalanobis_lab.core.results.sections import Command, Figure, Paragraph, Section

DIGITS = 7
_PAGE_CHARACTERS = 100


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Picture:
    caption: str
    image: Image.Image

    @property
    def page_share(self) -> float:
        """Of the text's width."""
        return min(0.62 * self.image.width / self.image.height, 1.0)


Block = Heading | Paragraph | Formula | Command | Table | Picture


@dataclass(frozen=True)
class Cover:
    title: str
    author: str = ""
    student_id: str = ""
    course: str = ""

    def fields(self) -> dict[str, str]:
        return {
            tr("Author"): self.author,
            tr("Student number"): self.student_id,
            tr("Course"): self.course,
            tr("Date"): date.today().isoformat(),
        }


def blocks_of(sections: Sequence[Section], pictures: Sequence[Image.Image]) -> Iterator[Block]:
    """A table's title is its caption."""
    tables, figures = count(1), enumerate(pictures, 1)
    for number, section in enumerate(sections, 1):
        if section.title:
            yield Heading(f"{number}. {section.title}")
        for part in filter(None, section.parts):
            if isinstance(part, Table):
                yield from _pieces(part, tr("Table {number}: {title}", number=next(tables), title=part.title))
            elif isinstance(part, Figure):
                index, image = next(figures)
                yield Picture(tr("Figure {number}: {title}", number=index, title=part.title), image)
            else:
                yield Paragraph([part]) if isinstance(part, str) else part


def _pieces(table: Table, caption: str) -> Iterator[Table]:
    """A table too wide for the page as several, each with the first column."""
    longest_words = [max(name.split(" "), key=len) for name in table.header]  # headings wrap
    rows = (longest_words, *table.rows)
    widths = [
        min(max(len(shown(cell, DIGITS)) for cell in cells), 16) + 2 for cells in zip(*rows, strict=True)
    ]
    groups: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[c] for c in groups[-1]) + widths[column] > _PAGE_CHARACTERS:
            groups.append([0])
        groups[-1].append(column)
    for group in groups:
        piece = table.only(*group)
        title = caption if group is groups[0] else tr("{caption}, continued", caption=caption)
        yield Table(title, piece.header, piece.rows, table.note if group is groups[-1] else "")
