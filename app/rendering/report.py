"""Putting the sections and pictures of a report or a handout into one self-contained file."""

import base64
from collections.abc import Generator, Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path

import jinja2
from PIL import Image

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import language, tr
from mahalanobis_lab.core.base.progress import Progress, no_progress
from mahalanobis_lab.core.base.table import numeric_columns, shown
from mahalanobis_lab.core.lessons.handout import has_chart
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results.sections import Section
from mahalanobis_lab.core.scene.examples import data_title
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.lesson import Lesson
from mahalanobis_lab.core.scene.scene import Scene

from ..common.mode import Highlight, Mode
from ..common.style import Style
from .document import DIGITS, Block, Cover, blocks_of
from .figures import lab_figures
from .offscreen import offscreen_renderer
from .pictures import as_png
from .prose import prose_html
from .slides import slide

_STYLE = Style(size=1.2, pixel_ratio=2.0)
_SIZE = (860, 620)
_PAGE_PIXELS = 660


def report_title(scene: Scene) -> str:
    return tr("Gaussian classifiers: {name}", name=data_title(scene.data))


def report_pictures(scene: Scene, model: Model) -> Generator[Image.Image, None, None]:
    """The lab's figures, and then the scene as it is viewed."""
    yield from lab_figures(scene, model, _STYLE.pixel_ratio)
    with offscreen_renderer(_SIZE, _STYLE) as renderer:
        yield slide(renderer, scene, model, Mode())


def handout_pictures(lesson: Lesson) -> Generator[Image.Image, None, None]:
    from ..plots.exhibits import chart_picture  # loads Matplotlib's figures

    model = None
    with offscreen_renderer(_SIZE, _STYLE) as renderer:
        for step in lesson.steps:
            model = fit_scene(step.scene, model)
            yield slide(renderer, step.scene, model, Mode(highlight=Highlight.of(model, step.panel.rings)))
            if has_chart(step, model):
                yield chart_picture(step, model)


def write_report(
    path: Path,
    cover: Cover,
    sections: Sequence[Section],
    pictures: Sequence[Image.Image],
    progress: Progress | None = None,
) -> None:
    """With `progress` it can run on any thread, and be cancelled."""
    blocks = _counted(list(blocks_of(sections, pictures)), progress or no_progress)
    if path.suffix.lower() == ".docx":
        from .word import as_docx  # loads python-docx

        content = as_docx(cover, blocks)
    elif path.suffix.lower() == ".pdf":
        try:
            from .pdf import as_pdf, as_pdf_apart  # loads Qt
        except ImportError as error:
            raise LabError(tr("A system library is missing: {error}", error=error)) from error
        html = _as_html(cover, blocks)
        content = as_pdf_apart(html, cover.title, progress) if progress else as_pdf(html, cover.title)
    else:
        content = _as_html(cover, blocks).encode()
    with write_atomically(path) as file:
        file.write(content)


def _counted(blocks: Sequence[Block], progress: Progress) -> Iterator[Block]:
    for number, block in enumerate(blocks, 1):
        yield block
        progress(number / len(blocks))


def _as_html(cover: Cover, blocks: Iterable[Block]) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(
        shown=lambda cell: shown(cell, DIGITS),
        numeric_columns=numeric_columns,
        kind=lambda block: type(block).__name__,
        typeset=lambda prose: prose_html(prose, 14, _STYLE.foreground, 4),
        png=lambda image: base64.b64encode(as_png(image)).decode(),
    )
    template = (files("mahalanobis_lab.assets") / "report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        cover=cover, language=language(), blocks=blocks, page_pixels=_PAGE_PIXELS
    )
