"""Offering a shortcut with the icon, to which Explorer or Finder hands scenes and lessons."""

import plistlib
import shlex
import sys
from pathlib import Path

from .console import SetupError, call, say
from .environment import CHECKOUT, PYTHON, VENV

NAME = "Mahalanobis Lab"
SUFFIXES = ("mlab", "mlesson")

# Finder sends files as an event, which an applet turns into arguments.
_APPLET = """
on run
    do shell script {launcher}
end run
on open given
    repeat with one in given
        do shell script {launcher} & " " & quoted form of POSIX path of one
    end repeat
end open
"""


def offer() -> None:
    """Once for each set-up, and only to someone who can answer."""
    asked = VENV / "set-up.shortcut"
    if asked.exists() or not sys.stdin.isatty():
        return
    say(f"Add a shortcut to {NAME}, which also opens its .mlab and .mlesson files? [Y/n]")
    answer = sys.stdin.readline()
    asked.touch()
    if answer and answer.strip().lower() in ("", "y", "yes"):
        try:
            say(f"Made {make()}.")
        except (SetupError, OSError) as error:
            say(f"No shortcut was made: {error}")


def make() -> Path:
    if sys.platform == "win32":
        from .explorer import add_to_desktop, associate

        launcher, icon = CHECKOUT / "scripts" / "Start on Windows.cmd", _icon(VENV / "icon.ico")
        associate(SUFFIXES, NAME, launcher, icon)
        return add_to_desktop(NAME, launcher, icon)
    return make_applet(Path.home() / "Applications" / f"{NAME}.app")


def make_applet(bundle: Path) -> Path:
    command = shlex.quote(str(CHECKOUT / "scripts" / "Start on macOS.command"))
    launcher = '"' + command.replace("\\", "\\\\").replace('"', '\\"') + '"'
    bundle.parent.mkdir(exist_ok=True)
    if call("osacompile", "-o", bundle, "-e", _APPLET.format(launcher=launcher)):
        raise SetupError("osacompile failed.")
    record = bundle / "Contents" / "Info.plist"
    info = plistlib.loads(record.read_bytes())
    info.pop("CFBundleIconName", None)  # it would choose the applet's own icon
    info["CFBundleIconFile"] = _icon(bundle / "Contents" / "Resources" / "lab.icns").name
    info["CFBundleDocumentTypes"] = [
        {"CFBundleTypeExtensions": list(SUFFIXES), "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"},
        *info.get("CFBundleDocumentTypes", []),
    ]
    record.write_bytes(plistlib.dumps(info))
    call("codesign", "--force", "--sign", "-", bundle, quiet=True)  # the edits broke its signature
    return bundle


def _icon(path: Path) -> Path:
    convert = "import sys; from PIL import Image; Image.open(sys.argv[1]).save(sys.argv[2])"
    if call(PYTHON, "-Ic", convert, CHECKOUT / "assets" / "icon.png", path):
        raise SetupError("The icon could not be converted.")
    return path
