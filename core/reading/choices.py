"""What a user may decide about a file, and how a name that they type finds its column or class."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ..base.errors import LabError
from ..base.language import tr
from ..base.listing import listed
from ..base.ordering import natural_key
from ..base.typed_numbers import clean_text

# An int is an index among the choices on offer; a str is a name or a 1-based number, as typed.
Reference = int | str
DecimalMark = Literal["point", "comma"]
Samples = Literal["rows", "columns"]
Setting = Literal[
    "sheet",
    "header",
    "samples",
    "side-by-side",
    "decimal",
    "missing",
    "encoding",
    "label",
    "features",
    "classes",
]

NO_LABEL = "none"
NO_HEADER = 0
DATA_SUFFIXES = (
    ".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".gz", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet",
    ".arff", ".libsvm", ".sav", ".zsav", ".dta", ".sas7bdat", ".xpt", ".npy", ".npz", ".mat", ".m",
)  # fmt: skip


@dataclass(frozen=True)
class Layout:
    """Where the table is and how it is written. None leaves a choice to the reader."""

    sheet: Reference | None = None
    header: int | None = None  # the line of the column names, or NO_HEADER
    samples: Samples | None = None
    side_by_side: int | None = None  # how many classes stand side by side; 1 for an ordinary table
    decimal: DecimalMark | None = None
    missing: tuple[str, ...] | None = None  # the cells that mean no value, besides empty ones


@dataclass(frozen=True)
class Choices:
    """How to read a table. None leaves a choice to the reader.

    Parameters
    ----------
    layout
        Where the table is and how it is written.
    label
        The column of classes: a name, a 1-based number as text, an index, or "none" for one group.
    features
        Columns, given in the same ways.
    classes
        The names of the classes to keep.
    """

    layout: Layout = Layout()
    label: Reference | None = None
    features: tuple[Reference, ...] | None = None
    classes: tuple[str, ...] | None = None


class ChoiceNeeded(LabError):
    """A refusal that one of the user's choices can lift."""

    def __init__(self, message: str, setting: Setting) -> None:
        super().__init__(message)
        self.setting = setting


@dataclass(frozen=True)
class Note:
    """Something that the reader decided or noticed, and the choice that changes it."""

    text: str
    setting: Setting | None = None
    about_roles: bool = False  # a table of the columns' roles says the same


@contextmanager
def settled_by(setting: Setting) -> Iterator[None]:
    try:
        yield
    except LabError as error:
        raise ChoiceNeeded(str(error), setting) from error


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or character width."""
    return "".join(clean_text(name).casefold().replace("_", " ").split())


def indices_named(name: str, names: Sequence[str]) -> list[int]:
    exact = [index for index, other in enumerate(names) if other == name]
    key = name_key(name)
    return exact or [index for index, other in enumerate(names) if key and name_key(other) == key]


def find(reference: Reference, names: Sequence[str], setting: Setting, numbers: Sequence[int] = ()) -> int:
    """The index of the one name, or else the one of `numbers`, that is meant."""
    if isinstance(reference, int):
        found = [reference] if 0 <= reference < len(names) else []
    else:
        found = (
            indices_named(reference, names)
            or [index for index, number in enumerate(numbers) if str(number) == clean_text(reference)]
            or [
                index
                for index, name in enumerate(names)
                if natural_key(name)[:2] == natural_key(reference)[:2]
            ]
        )
    if len(found) != 1:
        message = tr("“{name}” is not one of: {names}.", name=reference, names=listed(names, 30))
        raise ChoiceNeeded(message, setting)
    return found[0]


def find_all(
    references: Iterable[Reference], names: Sequence[str], setting: Setting, numbers: Sequence[int] = ()
) -> tuple[int, ...]:
    indices = tuple(dict.fromkeys(find(reference, names, setting, numbers) for reference in references))
    if not indices:
        raise ChoiceNeeded(tr("Choose at least one of: {names}.", names=listed(names, 30)), setting)
    return indices


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with (2), (3), … after those that recur."""
    taken: dict[str, None] = {}
    for name in names:
        candidate, copy = name, 1
        while candidate in taken:
            copy += 1
            candidate = f"{name} ({copy})"
        taken[candidate] = None
    return list(taken)
