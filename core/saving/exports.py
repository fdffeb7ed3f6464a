"""Where an export may be written."""

from collections.abc import Iterable
from pathlib import Path

from ..base.errors import LabError
from ..base.language import tr
from . import is_saved_file


def require_export_path(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that is one of the inputs, under any spelling or link, or that is a scene or a lesson."""
    if is_saved_file(path):
        raise LabError(
            tr(
                "{name} is a scene or a lesson, which an export never replaces. Choose another name.",
                name=path,
            )
        )
    if path.exists() and any(other.exists() and other.samefile(path) for other in inputs):
        raise LabError(tr("{name} is being read, so it cannot be replaced. Choose another name.", name=path))
