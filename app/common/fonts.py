"""Finding a font that has a character, for the 3-D view and the plots."""

from functools import cache
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

# Beginnings of the file names of good Chinese fonts on Linux, Windows and macOS.
_PREFERRED = (
    "notosanscjk-r",
    "notosanssc",
    "msyh.",
    "pingfang",
    "hiragino sans gb",
    "wqy-microhei",
    "simhei",
)


def base_font(bold: bool = False) -> str:
    """DejaVu Sans, which Matplotlib always brings."""
    return str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' if bold else ''}.ttf"))


@cache
def font_for(character: str, bold: bool = False) -> str:
    """The file of the base font or, if that lacks the character, of an installed font that has it."""
    if ord(character) in _characters(base_font(bold)):
        return base_font(bold)
    return next((path for path in _installed() if ord(character) in _characters(path)), base_font(bold))


def families_for(text: str) -> list[str]:
    """The families with which Matplotlib can draw all of the text."""
    return [_family(path) for path in dict.fromkeys([base_font(), *map(font_for, text)])]


@cache
def _family(path: str) -> str:
    font_manager.fontManager.addfont(path)  # Matplotlib's own list may predate the font
    return str(FT2Font(path).family_name)


@cache
def _installed() -> list[str]:
    return sorted(
        font_manager.findSystemFonts(), key=lambda p: (not Path(p).name.lower().startswith(_PREFERRED), p)
    )


@cache
def _characters(path: str) -> frozenset[int]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # a file that FreeType cannot read
        return frozenset()
    return frozenset(font.get_charmap()) if font.scalable else frozenset()
