"""Short questions and messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PyQt6.QtCore import QSettings, Qt
from PyQt6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox, QWidget

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.saving.exports import require_export_path

from .labels import literal

_INPUTS = "inputs"


def front_window() -> QWidget | None:
    """The parent for a new dialog. Qt's active window can be none, or a dialog that has just closed."""
    main = [window for window in QApplication.topLevelWidgets() if isinstance(window, QMainWindow)]
    candidates = (QApplication.activeModalWidget(), QApplication.activeWindow(), *main)
    return next((window for window in candidates if window is not None and window.isVisible()), None)


def set_inputs(window: QWidget, files: Sequence[Path]) -> None:
    """Name the files that a window shows. While it is open, no export replaces them."""
    window.setProperty(_INPUTS, [str(path) for path in files])


def open_inputs() -> list[Path]:
    windows = (window for window in QApplication.topLevelWidgets() if window.isVisible())
    return [Path(name) for window in windows for name in window.property(_INPUTS) or ()]


def tell(message: str, details: str = "") -> None:
    box = _box(message, QMessageBox.Icon.Warning)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


@contextmanager
def reporting_refusals() -> Iterator[None]:
    try:
        yield
    except Cancelled:
        pass
    except (LabError, OSError) as error:
        tell(str(error))


def ask(question: str, answers: Sequence[str]) -> int:
    """The index of the chosen answer. The first is the default; Escape gives the last."""
    box = _box(question, QMessageBox.Icon.Question)
    buttons = [box.addButton(literal(answer), QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return next((index for index, b in enumerate(buttons) if b is box.clickedButton()), len(buttons) - 1)


def ask_open_path(title: str, patterns: str) -> Path | None:
    filters = f"{patterns};;{tr('All files')} (*)"
    return _remembered(QFileDialog.getOpenFileName(front_window(), title, _folder(), filters)[0])


def ask_open_paths(title: str, patterns: str) -> list[Path]:
    filters = f"{patterns};;{tr('All files')} (*)"
    chosen = QFileDialog.getOpenFileNames(front_window(), title, _folder(), filters)[0]
    return [path for path in map(_remembered, chosen) if path]


def ask_folder(title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(front_window(), title, _folder()))


def ask_export_path(title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """As `ask_save_path`, but it asks again after a path that is an input, a scene or a lesson."""
    while (path := ask_save_path(title, stem, kinds)) is not None:
        with reporting_refusals():
            require_export_path(path, open_inputs())
            return path
    return None


def ask_save_path(title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """A path that ends in one of the suffixes of `kinds`, which maps them to their names."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    start = str(Path(_folder(), stem + next(iter(kinds))))
    chosen, kind = QFileDialog.getSaveFileName(front_window(), title, start, ";;".join(filters))
    path = _remembered(chosen)
    if path is None or path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters.get(kind, next(iter(kinds))))
    # The dialog asked about the name without its suffix.
    if path.exists() and ask(tr("{name} exists. Replace it?", name=path.name), [tr("Replace"), tr("Cancel")]):
        return None
    return path


def _box(text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "Mahalanobis Lab", "", parent=front_window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _folder() -> str:
    return str(QSettings().value("folder", ""))


def _remembered(chosen: str) -> Path | None:
    if not chosen:
        return None
    path = Path(chosen)
    QSettings().setValue("folder", str(path if path.is_dir() else path.parent))
    return path
