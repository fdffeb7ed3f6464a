"""A report or a handout as an editable Word file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.prose import Formula, Prose, as_text
from mahalanobis_lab.core.base.table import Table, numeric_columns, shown
from mahalanobis_lab.core.results.sections import Command, Paragraph

from ..common.formulas import formula_picture
from .document import DIGITS, Block, Cover, Heading, Picture
from .pictures import as_png
from .prose import FORMULA_SIZE

_TEXT_POINTS, _TEXT_MM, _FORMULA_RATIO = 10.5, 170, 6
_CHARACTER_MM = 2.4
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_docx(cover: Cover, blocks: Iterable[Block]) -> bytes:
    document: Any = docx.Document()
    page, properties = document.sections[0], document.core_properties
    page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(20), Mm(20)
    document.styles["Normal"].font.size = Pt(_TEXT_POINTS)
    properties.title, properties.author = _clean(cover.title)[:255], _clean(cover.author)[:255]
    properties.comments = ""
    document.add_heading(_clean(cover.title), 0)
    document.add_paragraph(_clean("\n".join(f"{name}: {value}" for name, value in cover.fields().items())))
    for block in blocks:
        match block:
            case Heading(text):
                document.add_heading(_clean(text), 1)
            case Paragraph(prose):
                _write(document.add_paragraph(), prose)
            case Formula():
                _write(_centred(document.add_paragraph()), [block])
            case Command(text):
                document.add_paragraph().add_run(_clean(text)).font.name = "Consolas"
            case Picture(caption, image):
                paragraph = _centred(document.add_paragraph())
                paragraph.add_run().add_picture(BytesIO(as_png(image)), Mm(block.page_share * _TEXT_MM))
                paragraph.paragraph_format.keep_with_next = True
                _centred(document.add_paragraph(_clean(caption), "Caption"))
            case Table():
                _add_table(document, block)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _write(paragraph: Any, prose: Prose) -> None:
    for part in prose:
        if isinstance(part, Formula):
            with suppress(LabError):  # one that cannot be typeset stays as it was typed
                _add_formula(paragraph, part.tex)
                continue
        paragraph.add_run(_clean(as_text([part])))


def _add_formula(paragraph: Any, tex: str) -> None:
    picture = formula_picture(tex, FORMULA_SIZE * _TEXT_POINTS * _FORMULA_RATIO, "#000000")
    run, height = paragraph.add_run(), picture.height / _FORMULA_RATIO
    inline = run.add_picture(BytesIO(as_png(picture)), height=Pt(height))._inline
    inline.docPr.set("descr", _clean(tex))
    inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice leaves a gap on each side
    # Lowered, in half points, until its middle is that of the text.
    lowered = OxmlElement("w:position", {qn("w:val"): str(round(_TEXT_POINTS / 2 - height))})
    run._r.get_or_add_rPr().append(lowered)


def _add_table(document: Any, table: Table) -> None:
    caption = document.add_paragraph(_clean(table.title), "Caption").paragraph_format
    caption.keep_with_next, caption.space_before, caption.space_after = True, Pt(10), Pt(4)
    made, numeric = document.add_table(0, len(table.header), "Light List Accent 1"), numeric_columns(table)
    lengths = [
        min(max(len(shown(cell, DIGITS)) for cell in cells), 24) + 3
        for cells in zip(table.header, *table.rows, strict=True)
    ]
    for column, length in zip(made.columns, lengths, strict=True):
        column.width = Mm(length * min(_CHARACTER_MM, _TEXT_MM / sum(lengths)))
    made.autofit = False
    for number, cells in enumerate((table.header, *table.rows)):
        for cell, value, is_number in zip(made.add_row().cells, cells, numeric, strict=True):
            (paragraph,) = cell.paragraphs
            paragraph.add_run(_clean(shown(value, DIGITS))).font.size = Pt(8.5)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_number else WD_ALIGN_PARAGRAPH.LEFT
            paragraph.paragraph_format.keep_with_next = number < len(table.rows) <= 25
    made.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeated on each page
    note = document.add_paragraph()  # an empty one keeps the next text clear of the table
    note.add_run(_clean(table.note)).font.size, note.paragraph_format.space_after = Pt(8.5), Pt(2)


def _centred(paragraph: Any) -> Any:
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return paragraph


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)
