"""The checkout's .venv: making it, and knowing when it is out of date."""

import os
import sys
import zlib
from pathlib import Path

from .console import SetupError, call, say
from .lock import locked

CHECKOUT = Path(__file__).resolve().parents[2]
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = CHECKOUT / "scripts" / "constraints.txt"

_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
# A .venv serves only the place and the Python version that it was made for.
_ORIGIN = f"Python {_VERSION} in {CHECKOUT}"
_UNFINISHED = "unfinished"


def prepare(testing: bool) -> None:
    if _is_ready(testing):
        return
    with locked(CHECKOUT):
        if not _is_ready(testing):
            if not _is_sound():
                _create()
            _install(testing)


def _is_ready(testing: bool) -> bool:
    installed = _recall("test" if testing else "run")
    return installed == _fingerprint() and _recall("origin") == _ORIGIN and PYTHON.exists()


def _is_sound() -> bool:
    """Whether pip can update it. One that the user made has no origin on record, and is kept."""
    check = f"import pip, sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    return (
        _recall("origin") in (_ORIGIN, None)
        and PYTHON.exists()
        and not call(PYTHON, "-Ic", check, quiet=True)
    )


def _create() -> None:
    import venv

    from . import needs, system

    say(f"Making {VENV} with Python {sys.version.split()[0]}.")
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    _record("origin", _UNFINISHED)
    ensurepip = (PYTHON, "-Im", "ensurepip")
    # Debian ships ensurepip separately. A pip that is already there saves asking for a password.
    borrow_pip = (os.path.realpath(PYTHON), "-m", "pip", "--python", PYTHON, "install", "pip")
    if call(*ensurepip, quiet=True) and call(*borrow_pip, quiet=True):
        if sys.platform == "linux":
            system.provide([needs.ENSUREPIP])
        if call(*ensurepip, quiet=True):
            raise SetupError("This Python has neither ensurepip nor pip, so nothing can be installed.")


def _install(testing: bool) -> None:
    say(f"Installing the project and its Python packages{', with those for tests,' * testing} into {VENV}.")
    fingerprint = _fingerprint()
    pins = ["--constraint", str(PINS)]
    if (CHECKOUT / ".python-version").read_text().strip() != _VERSION:
        say("This Python is newer than the pinned packages, so their newest releases are used.")
        pins = []
    _record("origin", _UNFINISHED)  # pip takes a half-written package for a whole one
    for purpose in ("run", "test"):
        _record(purpose, _UNFINISHED)
    project = f"{CHECKOUT}[test]" if testing else CHECKOUT
    options = ("--disable-pip-version-check", "--no-compile", "--prefer-binary", *pins)
    status = call(PYTHON, "-Im", "pip", "install", *options, "--editable", project)
    if status >= 0:
        _record("origin", _ORIGIN)
    if status:
        raise SetupError("pip failed; its reason is above. The same command tries again.")
    say("Compiling bytecode.")  # on all cores, which pip would not use
    call(PYTHON, "-Im", "compileall", "-j0", VENV / "lib", CHECKOUT / "app", CHECKOUT / "core", quiet=True)
    # Matplotlib lists the fonts once, which on a Mac would hold up the first chart for ten seconds.
    call(PYTHON, "-Ic", "import matplotlib.font_manager", quiet=True)
    for purpose in ("run", "test") if testing else ("run",):
        _record(purpose, fingerprint)


def _fingerprint() -> str:
    return str(zlib.crc32((CHECKOUT / "pyproject.toml").read_bytes() + PINS.read_bytes()))


def _record(name: str, text: str) -> None:
    (VENV / f"set-up.{name}").write_bytes(os.fsencode(text))


def _recall(name: str) -> str | None:
    try:
        return os.fsdecode((VENV / f"set-up.{name}").read_bytes())
    except FileNotFoundError:
        return None
