"""TeX formulas as pictures, by Matplotlib's mathtext."""

from functools import lru_cache
from threading import RLock

import numpy as np
from PIL import Image

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr

MATPLOTLIB_LOCK = RLock()  # its settings and its parser are shared by all threads

_MAX_LENGTH = 500


@lru_cache(maxsize=128)
def formula_picture(tex: str, pixels: float, colour: str) -> Image.Image:
    """Transparent, for text `pixels` high, and padded so that its middle lines up with that of a line of text."""
    from matplotlib.font_manager import FontProperties  # slow to load
    from matplotlib.mathtext import MathTextParser

    problem = LabError(tr("Cannot typeset {formula}.", formula=f"${tex[:40]}$"))
    if len(tex) > _MAX_LENGTH:
        raise problem
    font = FontProperties(size=pixels, math_fontfamily="stix")
    try:
        with MATPLOTLIB_LOCK:
            parsed = MathTextParser("agg").parse(f"${tex}$", 72, font)
    except (ValueError, RecursionError) as error:
        raise problem from error
    mask = np.asarray(parsed.image)
    excess = round(len(mask) - 2 * parsed.depth - 0.5 * pixels)  # of the part above the middle
    mask = np.pad(mask, ((max(-excess, 0), max(excess, 0)), (0, 0)))
    picture = Image.new("RGBA", mask.shape[::-1], colour)
    picture.putalpha(Image.fromarray(mask))
    return picture
