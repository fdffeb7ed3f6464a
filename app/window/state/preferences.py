"""What is remembered between starts: language, theme, layout and recent files."""

from pathlib import Path

from PyQt6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PyQt6.QtGui import QGuiApplication

from mahalanobis_lab.core.base.language import LANGUAGES, set_language

SYSTEM = "system"
_MAX_RECENT = 8


def preference(name: str) -> str:
    return str(QSettings().value(name, SYSTEM))


def remember(name: str, value: object) -> None:
    QSettings().setValue(name, value)


def wants_dark() -> bool:
    hints = QGuiApplication.styleHints()
    if preference("theme") == SYSTEM:
        return hints is not None and hints.colorScheme() == Qt.ColorScheme.Dark
    return preference("theme") == "dark"


def apply_language(code: str | None = None) -> None:
    """Use the given language, or else the remembered one, or else the system's."""
    spoken = [name.split("-")[0] for name in QLocale.system().uiLanguages()]
    code = next(c for c in (code, preference("language"), *spoken, "en") if c in LANGUAGES)
    set_language(code)
    application = QCoreApplication.instance()
    assert application is not None
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.deleteLater()
    translator = QTranslator(application)  # for Qt's own buttons and dialogs
    if code == "zh" and translator.load(
        "qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        application.installTranslator(translator)


def recent_files() -> list[Path]:
    return [Path(name) for name in QSettings().value("recent", [], type=list)]


def note_recent(path: Path) -> None:
    names = dict.fromkeys(map(str, [path.resolve(), *recent_files()]))
    remember("recent", list(names)[:_MAX_RECENT])
