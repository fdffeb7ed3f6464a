"""What the product needs of a Linux system. Each thing is looked for itself, whoever installed it."""

import ctypes
import os
import sys

# A thing, and the Debian package that brings it.
Need = tuple[str, str]

ENSUREPIP = ("Python's ensurepip module", f"python3.{sys.version_info.minor}-venv")
CHINESE_FONT = ("a font with Chinese characters", "fonts-wqy-microhei")
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool", "glslangValidator": "glslang-tools"}

# What Qt's wheel links to, less what these bring with them: libgl1 and libegl1 bring Mesa with its
# software renderer and the core X libraries, and libfontconfig1 brings FreeType and a Latin font.
LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libXcursor.so.1": "libxcursor1",  # VTK warns of its absence with every picture
}


def missing(testing: bool) -> list[Need]:
    needs = [need for need in LIBRARIES.items() if _library(need[0]) is None]
    if not has_font_for("马氏距离贝叶斯"):
        needs.append(CHINESE_FONT)
    if testing:
        needs += [need for need in TEST_PROGRAMS.items() if not has_program(need[0])]
    return needs


def has_program(name: str) -> bool:
    return any(os.access(f"{folder}/{name}", os.X_OK) for folder in os.get_exec_path())


def has_font_for(text: str) -> bool:
    """Ask Fontconfig's library, as Qt does; its fc-list command may not be installed."""
    fontconfig = _library("libfontconfig.so.1")
    if fontconfig is None:
        return False
    fontconfig.FcNameParse.restype = ctypes.c_void_p
    fontconfig.FcFontList.argtypes = [ctypes.c_void_p] * 3
    fontconfig.FcFontList.restype = ctypes.POINTER(ctypes.c_int)  # a font set begins with its size
    characters = " ".join(f"{ord(character):x}" for character in text)
    pattern = fontconfig.FcNameParse(f":scalable=true:charset={characters}".encode())
    fonts = fontconfig.FcFontList(None, pattern, None)
    return bool(fonts and fonts[0])


def _library(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None
