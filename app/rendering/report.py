"""Putting the sections and pictures of a report or a handout into one self-contained file."""

import base64
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import jinja2
from PIL import Image

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import language, tr
from mahalanobis_lab.core.base.progress import Progress, counted, part
from mahalanobis_lab.core.base.table import numeric_columns, shown
from mahalanobis_lab.core.lessons.handout import has_chart
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results.sections import Command, Figure, Section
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
_PAGE_PIXELS, _COMMAND_COLUMNS = 660, 80


def report_title(scene: Scene) -> str:
    return tr("Gaussian classifiers: {name}", name=data_title(scene.data))


def lab_report(
    suffix: str, cover: Cover, sections: Sequence[Section], scene: Scene, model: Model, progress: Progress
) -> bytes:
    return as_file(suffix, cover, sections, _report_pictures(scene, model), progress)


def handout(
    suffix: str, cover: Cover, sections: Sequence[Section], lesson: Lesson, progress: Progress
) -> bytes:
    return as_file(suffix, cover, sections, _handout_pictures(lesson), progress)


def as_file(
    suffix: str,
    cover: Cover,
    sections: Sequence[Section],
    pictures: Iterable[Image.Image],
    progress: Progress,
) -> bytes:
    """The content of a file with that suffix."""
    count = sum(isinstance(piece, Figure) for section in sections for piece in section.parts)
    blocks = list(blocks_of(sections, list(counted(pictures, count, part(progress, 0, 0.5)))))
    if suffix.lower() == ".docx":
        from .word import as_docx  # loads python-docx

        return as_docx(cover, counted(blocks, len(blocks), part(progress, 0.5, 1)))
    if suffix.lower() == ".pdf":
        blocks = [_broken_at_spaces(block) if isinstance(block, Command) else block for block in blocks]
    html = _as_html(cover, counted(blocks, len(blocks), part(progress, 0.5, 0.7)))
    if suffix.lower() != ".pdf":
        return html.encode()
    try:
        from .pdf import as_pdf  # loads Qt
    except ImportError as error:
        raise LabError(tr("A system library is missing: {error}", error=error)) from error
    return as_pdf(html, cover.title, part(progress, 0.7, 1))


def _broken_at_spaces(command: Command) -> Command:
    """Qt would also break a line after an option's dashes, and a PDF keeps its breaks when it is copied."""
    return Command(
        textwrap.fill(command.text, _COMMAND_COLUMNS, break_on_hyphens=False, break_long_words=False)
    )


def _report_pictures(scene: Scene, model: Model) -> Iterator[Image.Image]:
    """The lab's figures, and then the scene as it is viewed."""
    yield from lab_figures(scene, model, _STYLE.pixel_ratio)
    with offscreen_renderer(_SIZE, _STYLE) as renderer:
        yield slide(renderer, scene, model, Mode())


def _handout_pictures(lesson: Lesson) -> Iterator[Image.Image]:
    from ..plots.exhibits import chart_picture  # loads Matplotlib's figures

    model = None
    with offscreen_renderer(_SIZE, _STYLE) as renderer:
        for step in lesson.steps:
            model = fit_scene(step.scene, model)
            yield slide(renderer, step.scene, model, Mode(highlight=Highlight.of(model, step.panel.rings)))
            if has_chart(step, model):
                yield chart_picture(step, model)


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
