"""Finding a font that has a character, for the 3-D view and the plots."""

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font

# Beginnings of the file names of good Chinese fonts, the best first. NotoSansSC can be a variable font,
# which is drawn at its thinnest.
_PREFERRED = (
    "msyh.",
    "pingfang",
    "hiragino sans gb",
    "notosanscjk-r",
    "wqy-microhei",
    "simhei",
    "notosanssc",
)


class Face(NamedTuple):
    path: str
    number: int = 0  # in a collection


def base_font(bold: bool = False) -> Face:
    """DejaVu Sans, which Matplotlib always brings."""
    name = f"DejaVuSans{'-Bold' if bold else ''}.ttf"
    return Face(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))


@cache
def font_for(character: str, bold: bool = False) -> Face:
    """The base font or, if that lacks the character, an installed font that has it."""
    base = base_font(bold)
    if ord(character) in _characters(base.path):
        return base
    return next(
        (_simplified(path) for path in installed_fonts() if ord(character) in _characters(path)), base
    )


def families_for(text: str) -> list[str]:
    """The families with which Matplotlib can draw all of the text."""
    return [_family(face) for face in dict.fromkeys([base_font(), *map(font_for, text)])]


@cache
def installed_fonts() -> list[str]:
    from matplotlib import font_manager  # slow to load

    def rank(path: str) -> tuple[int, str]:
        name = Path(path).name.lower()
        return next(
            (i for i, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED)
        ), path

    # Given no folders, Matplotlib asks macOS's system_profiler, which takes ten seconds.
    folders = font_manager.OSXFontDirectories if sys.platform == "darwin" else None
    return sorted(font_manager.findSystemFonts(folders), key=rank)


@cache
def _simplified(path: str) -> Face:
    """A collection's face for Simplified Chinese. Its first can have the Japanese forms."""
    names = [FT2Font(path, face_index=number).family_name for number in range(FT2Font(path).num_faces)]
    return Face(path, next((number for number, name in enumerate(names) if name.endswith(" SC")), 0))


@cache
def _family(face: Face) -> str:
    from matplotlib import font_manager

    font_manager.fontManager.addfont(face.path)  # Matplotlib's own list may predate the font
    return str(FT2Font(face.path, face_index=face.number).family_name)


@cache
def _characters(path: str) -> frozenset[int]:
    try:
        font = FT2Font(path)
    except OSError, RuntimeError:  # a file that FreeType cannot read
        return frozenset()
    return frozenset(font.get_charmap()) if font.scalable else frozenset()
