"""A desktop shortcut and file types on Windows, for this user alone."""

import ctypes
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

assert sys.platform == "win32"

import winreg  # noqa: E402

_SHELL_LINK, _I_SHELL_LINK, _I_PERSIST_FILE = (
    uuid.UUID(f"{number:08x}-0000-0000-c000-000000000046").bytes_le for number in (0x21401, 0x214F9, 0x10B)
)
# Places in those interfaces' tables of methods.
_QUERY_INTERFACE, _SAVE, _SET_ICON_LOCATION, _SET_PATH = 0, 6, 17, 20
_DESKTOP, _IN_PROCESS, _ASSOCIATIONS_CHANGED = 0x10, 1, 0x08000000


def add_to_desktop(name: str, target: Path, icon: Path) -> Path:
    desktop, link, file = ctypes.create_unicode_buffer(260), ctypes.c_void_p(), ctypes.c_void_p()
    ctypes.oledll.shell32.SHGetFolderPathW(None, _DESKTOP, None, 0, desktop)  # OneDrive may have moved it
    path = Path(desktop.value, f"{name}.lnk")
    ctypes.oledll.ole32.CoInitialize(None)
    ctypes.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(link))
    _method(link, _SET_PATH, str(target))
    _method(link, _SET_ICON_LOCATION, str(icon), 0)
    _method(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
    _method(file, _SAVE, str(path), 1)
    return path


def associate(suffixes: Sequence[str], name: str, target: Path, icon: Path) -> None:
    kind = name.replace(" ", "") + ".File"
    values = {
        kind: name,
        rf"{kind}\DefaultIcon": str(icon),
        rf"{kind}\shell\open\command": f'"{target}" "%1"',
        **{f".{suffix}": kind for suffix in suffixes},
    }
    for key, value in values.items():
        winreg.SetValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}", winreg.REG_SZ, value)
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _method(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    kinds = [ctypes.c_wchar_p if isinstance(argument, str) else ctypes.c_void_p for argument in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(place, "")(interface, *arguments)
