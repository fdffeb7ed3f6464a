"""Putting the report's sections and pictures into one self-contained file."""

import base64
from collections.abc import Generator, Sequence
from datetime import date
from importlib.resources import files
from pathlib import Path

import jinja2
from PIL import Image

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import language, tr
from mahalanobis_lab.core.base.table import Table, numeric_columns, shown
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results.report import Formula, Section
from mahalanobis_lab.core.scene.examples import data_title
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style
from .figures import figure_titles, lab_figures
from .offscreen import offscreen_renderer
from .pictures import as_png

_PIXEL_RATIO = 2.0
_PAGE_CHARACTERS = 100
_PAGE_PIXELS = 660


def report_pictures(scene: Scene, model: Model) -> Generator[Image.Image, None, None]:
    """The lab's figures, and then the scene as it is viewed."""
    yield from lab_figures(scene, model, _PIXEL_RATIO)
    with offscreen_renderer((860, 620), Style(size=1.2, pixel_ratio=_PIXEL_RATIO)) as renderer:
        yield renderer.picture(scene, model)


def write_report(
    path: Path, scene: Scene, sections: Sequence[Section], pictures: Sequence[Image.Image]
) -> None:
    titles = [
        *figure_titles(scene),
        tr("The scene, with its test points") if scene.points else tr("The scene"),
    ]
    figures = [
        {"caption": tr("Figure {number}: {title}", number=number, title=title), **_embedded(picture)}
        for number, (title, picture) in enumerate(zip(titles, pictures, strict=True), 1)
    ]
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(
        shown=lambda cell: shown(cell, 7), pieces=_pieces, numeric_columns=numeric_columns
    )
    environment.tests.update(
        table=lambda part: isinstance(part, Table), formula=lambda part: isinstance(part, Formula)
    )
    template = environment.from_string(
        (files("mahalanobis_lab.assets") / "report.html").read_text(encoding="utf-8")
    )
    title = tr("Gaussian classifiers: {name}", name=data_title(scene.data))
    html = template.render(
        title=title, date=date.today(), language=language(), sections=sections, figures=figures
    )
    if path.suffix.lower() == ".pdf":
        try:
            from .pdf import as_pdf  # loads Qt
        except ImportError as error:
            raise LabError(tr("A system library is missing: {error}", error=error)) from error
        content = as_pdf(html, title)
    else:
        content = html.encode()
    with write_atomically(path) as file:
        file.write(content)


def _embedded(picture: Image.Image) -> dict[str, object]:
    width = _PAGE_PIXELS if picture.width > 2 * picture.height else round(0.75 * _PAGE_PIXELS)
    return {
        "png": base64.b64encode(as_png(picture)).decode(),
        "width": width,
        "height": width * picture.height // picture.width,
    }


def _pieces(table: Table) -> list[Table]:
    """A table too wide for the page as several, each with the first column."""
    rows = (table.header, *table.rows)
    widths = [min(max(len(shown(cell, 7)) for cell in cells), 16) + 2 for cells in zip(*rows, strict=True)]
    groups: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[c] for c in groups[-1]) + widths[column] > _PAGE_CHARACTERS:
            groups.append([0])
        groups[-1].append(column)
    return [table.only(*group) for group in groups]
