"""Copying and saving any table."""

from collections.abc import Callable
from functools import partial

from PIL import Image
from PyQt6.QtCore import QMimeData
from PyQt6.QtGui import QGuiApplication, QImage
from PyQt6.QtWidgets import QMenu, QWidget

from mahalanobis_lab.core.base.atomic import save_bytes, save_csv
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table, as_delimited, as_latex, as_markdown

from ...rendering.pictures import as_png
from .prompts import ask_export_path, reporting_refusals

_WRITERS: dict[str, Callable[[Table], str]] = {".csv": as_delimited, ".md": as_markdown, ".tex": as_latex}

_PICTURE_RATIO = 4


def copy(content: str | QImage) -> None:
    data = QMimeData()
    if isinstance(content, str):
        data.setText(content)
    else:
        data.setImageData(content)
    if (clipboard := QGuiApplication.clipboard()) is not None:
        clipboard.setMimeData(data)


def copy_table(table: Table) -> None:
    copy(as_delimited(table, "\t"))


def add_table_actions(menu: QMenu, table: Callable[[], Table]) -> None:
    menu.addAction(tr("Copy for a Spreadsheet"), lambda: copy_table(table()))
    for name, writer in zip(("CSV", "Markdown", "LaTeX"), _WRITERS.values(), strict=True):
        menu.addAction(
            tr("Copy as {format}", format=name), partial(lambda write: copy(write(table())), writer)
        )
    menu.addAction(tr("Save Table…"), lambda: save_table(table()))


def save_table(table: Table) -> None:
    path = ask_export_path(tr("Save Table"), "table", {".csv": "CSV", ".md": "Markdown", ".tex": "LaTeX"})
    if path is None:
        return
    text = _WRITERS[path.suffix.lower()](table)
    with reporting_refusals():
        if path.suffix.lower() == ".csv":
            save_csv(path, [text])
        else:
            save_bytes(path, text.encode())


def add_picture_actions(menu: QMenu, widget: QWidget) -> None:
    """For a chart or a table as it looks, sharp enough for a slide."""

    def picture() -> QImage:
        image = QImage(widget.size() * _PICTURE_RATIO, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_RATIO)
        widget.render(image)
        return image

    def save() -> None:
        if path := ask_export_path(tr("Save Picture"), "chart", {".png": "PNG"}):
            with reporting_refusals():
                save_bytes(path, as_png(Image.fromqimage(picture())))

    menu.addAction(tr("Copy as Picture"), lambda: copy(picture()))
    menu.addAction(tr("Save as Picture…"), save)
