"""Text with formulas as HTML that browsers and Qt both show. Users' text stays text."""

import base64
import html
from itertools import pairwise

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.prose import Formula, Prose, as_text

from ..common.formulas import formula_picture
from .pictures import as_png

FORMULA_SIZE = 1.15  # of the text's, since the mathematical font is smaller


def prose_html(prose: Prose, pixels: float, colour: str, pixel_ratio: float) -> str:
    """A formula that cannot be typeset stays as it was typed."""

    def formula(part: Formula) -> str:
        try:
            picture = formula_picture(part.tex, FORMULA_SIZE * pixels * pixel_ratio, colour)
        except LabError:
            return html.escape(as_text([part]))
        width, height = (round(side / pixel_ratio) for side in picture.size)
        return (
            f'<img class="formula" alt="{html.escape(part.tex)}" width="{width}" height="{height}" '
            f'style="vertical-align: middle" src="data:image/png;base64,{base64.b64encode(as_png(picture)).decode()}">'
        )

    return "".join(
        formula(part) if isinstance(part, Formula) else html.escape(part).replace("\n", "<br>")
        for part in _with_stops(prose)
    )


def _with_stops(prose: Prose) -> Prose:
    """A stop after a formula goes into its picture, or Qt could start a line with it."""
    parts = list(prose)
    for index, (part, after) in enumerate(pairwise(prose)):
        if isinstance(part, Formula) and isinstance(after, str) and after[:2].rstrip() in (".", ","):
            parts[index : index + 2] = Formula(part.tex + after[0]), after[1:]
    return parts
