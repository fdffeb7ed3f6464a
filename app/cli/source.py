"""Opening the SOURCE that a command names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from mahalanobis_lab.core.base.atomic import user_path
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import joined, phrase, tr
from mahalanobis_lab.core.base.progress import Progress, part
from mahalanobis_lab.core.base.typed_numbers import split_names
from mahalanobis_lab.core.reading.choices import (
    ChoiceNeeded,
    Choices,
    DecimalMark,
    Layout,
    Note,
    Samples,
    Setting,
)
from mahalanobis_lab.core.reading.selection import narrowed, not_a_table
from mahalanobis_lab.core.saving import is_saved_file
from mahalanobis_lab.core.scene.dataset import Reopening
from mahalanobis_lab.core.scene.examples import EXAMPLES, example, no_such_source
from mahalanobis_lab.core.scene.scene import Scene

from .output import progress_bar

if TYPE_CHECKING:
    from mahalanobis_lab.core.reading.files import Source

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


@Parameter(name="*", group="Data")
@dataclass(frozen=True)
class DataOptions:
    label: str | None = None
    """The column of classes: its name or 1-based number, or none for one group."""
    features: str | None = None
    """Comma-separated names or 1-based numbers; by default the numeric columns, less IDs."""
    classes: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """The classes to keep, comma-separated."""
    sheet: str | None = None
    """The worksheet, or the arrays of a MAT or NumPy file: a name or 1-based number."""
    header: int | None = None
    """The line that names the columns, or 0 if none does."""
    samples: Samples | None = None
    """Whether each sample is a row or a column."""
    side_by_side: int | None = None
    """How many classes stand side by side in equal blocks of columns; 1 for an ordinary table."""
    decimal: DecimalMark | None = None
    """The decimal mark, where a number such as 1,234 could be read two ways."""
    separator: str | None = None
    """Of a text file: comma, semicolon, tab, space or one character."""
    encoding: str | None = None
    """Of a text file, such as gbk or cp1252."""
    missing: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """The cells that mean no value, comma-separated, in place of NA, ?, −999 and the like."""

    def read(self, path: Path, progress: Progress, verbatim: bool = False) -> Source:
        from mahalanobis_lab.core.reading.files import read_file  # loads polars

        separator = _SEPARATORS.get(self.separator or "", self.separator)
        return read_file(path, progress, encoding=self.encoding, separator=separator, verbatim=verbatim)

    def of_other_file(self, options: object, prefix: str) -> DataOptions:
        """From the fields of `options` that have the prefix. Only the missing cells default to this file's."""
        given = {
            name.removeprefix(prefix): value
            for name, value in vars(options).items()
            if name.startswith(prefix)
        }
        own = DataOptions(**given)
        return replace(own, missing=self.missing) if own.missing is None else own

    def choices(self) -> Choices:
        layout = Layout(
            self.sheet, self.header, self.samples, self.side_by_side, self.decimal, _items(self.missing)
        )
        return Choices(layout, self.label, _items(self.features), _items(self.classes))


def open_source(source: str, options: DataOptions) -> Scene:
    with naming_options():
        if source in EXAMPLES:
            scene = example(source)
            if options.separator or options.encoding:
                raise not_a_table(scene)
            return narrowed(scene, options.choices())
        path = user_path(source)
        if not path.exists():
            raise no_such_source(source)
        if is_saved_file(path):
            return narrowed(_open_saved(path), options.choices())
        return _open_data(path, options)


@contextmanager
def naming_options(prefix: str = "") -> Iterator[None]:
    """Add to a refusal the option that resolves it."""
    try:
        yield
    except ChoiceNeeded as problem:
        raise LabError(f"{problem} {_hint(problem.setting, prefix)}".strip()) from problem


def worded(note: Note, prefix: str = "") -> str:
    return joined([note.text, _hint(note.setting, prefix)])


def _hint(setting: Setting | None, prefix: str) -> str:
    return phrase("Choose with {option}.", option=f"--{prefix}{setting}") if setting else ""


def _open_saved(path: Path) -> Scene:
    """A scene, or a lesson's first."""
    from mahalanobis_lab.core.saving.archive import load

    content = load(path)
    scene = content if isinstance(content, Scene) else content.steps[0].scene
    return replace(scene, data=replace(scene.data, reopening=Reopening(path.name)))


def _open_data(path: Path, options: DataOptions) -> Scene:
    from mahalanobis_lab.core.reading.preview import Preview

    with progress_bar(tr("Reading {name}", name=path.name)) as progress:
        source = options.read(path, part(progress, 0, 0.8))
        preview = Preview(source, options.choices())
        return preview.scene(part(progress, 0.8, 1), [worded(n) for n in preview.notes])


def _items(text: str | None) -> tuple[str, ...] | None:
    return None if text is None else tuple(split_names(text))
