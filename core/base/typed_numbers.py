"""Numbers and points as people type or paste them."""

import csv
import io
import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable

from .arrays import LARGEST_VALUE
from .errors import LabError
from .language import tr

MAX_TEST_POINTS = 1000

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+(?:[eE][+-]?[0-9]+)?")
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "、": ",", "。": ".", "【": "[", "】": "]"})
_NOT_MEASURED = ("", "?", "na", "n/a", "#n/a", "nan")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c"))


def clean_text(text: str) -> str:
    """Full-width characters and typographic minus signs as their plain forms."""
    if text.isascii():
        return text.strip()
    # NFKC would turn 10² into 102.
    pieces = re.split(r"([²³¹⁰-₉¼-¾⅐-⅟])", text)
    plain = "".join(
        piece if odd % 2 else unicodedata.normalize("NFKC", piece) for odd, piece in enumerate(pieces)
    )
    return plain.translate(_PLAIN).translate(_INVISIBLE).strip()


def parse_number(text: str) -> float:
    """A decimal number, with a point or a comma, or a fraction such as 1/3."""
    plain = clean_text(text)
    if _COULD_BE_THOUSANDS.fullmatch(plain):
        raise LabError(
            tr(
                "“{text}” could mean {small} or {large}. Type one of those.",
                text=plain,
                small=plain.replace(",", "."),
                large=plain.replace(",", ""),
            )
        )
    if _DECIMAL_COMMA.fullmatch(plain):
        plain = plain.replace(",", ".")
    match = re.fullmatch(f"({_NUMBER})(?:/({_NUMBER}))?", plain)
    if match is None or float(match[2] or 1) == 0:
        raise LabError(tr("“{text}” is not a number.", text=text.strip()[:40]))
    value = float(match[1]) / float(match[2] or 1)
    if not abs(value) <= LARGEST_VALUE:
        raise LabError(tr("“{text}” is beyond ±1e100.", text=text.strip()[:40]))
    return value


def parse_share(text: str) -> float:
    """A number such as 0.05, or a percentage such as 5%."""
    plain = clean_text(text)
    return parse_number(plain[:-1]) / 100 if plain.endswith("%") else parse_number(plain)


def parse_coordinate(text: str) -> float:
    """NaN for a feature that was not measured."""
    return math.nan if clean_text(text).lower() in _NOT_MEASURED else parse_number(text)


def split_list(text: str) -> list[str]:
    return [part for part in re.split(r"[,;\s]+", clean_text(text).strip("[]()")) if part]


def split_names(text: str) -> list[str]:
    """Comma-separated names. One that holds a comma goes in double quotes."""
    cells = next(csv.reader([" ".join(text.replace("，", ",").splitlines())], skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def join_names(names: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()


def parse_points(text: str, features: tuple[str, ...]) -> list[tuple[float, ...]]:
    """Points typed as `1,2,1`, `(1 2 1) (5 3 2)`, `[1 2 1; 5 3 2]` or copied from a spreadsheet."""
    n_features = len(features)
    if len(text) > 100 * MAX_TEST_POINTS * (n_features + 2):
        raise too_many_points()
    rows = _under_header(text, features)
    if rows is None:
        plain = re.sub(r"^\w+\s*=\s*(?=[\[(])", "", clean_text(_with_ends_marked(text, n_features)))
        lines = [line for line in re.split(r"[\r\n\[\](){}]", plain) if line.strip(" \t,;'")]
        rows = [row for line in lines for row in _rows_of(line, n_features)]
    if not rows:
        raise LabError(tr("Type a point's coordinates: {features}.", features=", ".join(features)))
    if len(rows) > MAX_TEST_POINTS:
        raise too_many_points()
    points = []
    for number, row in enumerate(rows, 1):
        try:
            points.append(_point_of(row, features))
        except LabError as error:
            if len(rows) == 1:
                raise
            raise LabError(tr("Point {number}: {error}", number=number, error=error)) from error
    return points


def looks_like_data(text: str, n_features: int) -> bool:
    """Whether text that is not a list of points is a table of its own, rather than points with a slip in them."""
    lines = text[:20_000].strip().splitlines()
    if len(re.findall(r"=\s*\[", text[:1_000_000])) > 1 or text.count("\n") > MAX_TEST_POINTS:
        return True
    return len(lines) > 3 and sum(len(split_list(line)) != n_features for line in lines) > len(lines) / 2


def too_many_points() -> LabError:
    return LabError(
        tr("A scene holds up to {most} test points. Score a file to classify more.", most=MAX_TEST_POINTS)
    )


def _with_ends_marked(text: str, n_features: int) -> str:
    """A spreadsheet's empty first or last cell as “?”, or it would be stripped like an indent."""

    def marked(line: str) -> str:
        cells = line.split("\t")
        lone = [cell for cell in cells if cell.strip()]
        whole = len(cells) == n_features and lone and (len(lone) > 1 or len(split_list(lone[0])) == 1)
        return "\t".join(cell.strip() or "?" for cell in cells) if whole else line

    return "\n".join(map(marked, text.splitlines()))


def _rows_of(line: str, n_features: int) -> list[list[str]]:
    if "\t" in line.strip() and ";" not in line:
        return [[cell.strip().rstrip(",") for cell in line.strip().split("\t")]]
    parts = [part.strip() for part in line.strip(" \t,;").split(";")]
    rows = [_cells_of(part, n_features) for part in parts if part]
    if len(parts) == n_features > 1 and any(len(row) != n_features for row in rows):
        return [parts]  # semicolons separate the coordinates here, as where the comma is the decimal mark
    return rows


def _cells_of(part: str, n_features: int) -> list[str]:
    cells = re.split(r"\s*,\s*|\s+", part.strip(" ,"))
    words = part.split()
    decimal_commas = len(cells) != n_features and len(words) == n_features > 1 and ", " not in part
    return words if decimal_commas else cells


def _under_header(text: str, features: tuple[str, ...]) -> list[list[str]] | None:
    """Where the first line names every feature, the other lines' cells under those names."""
    first, *lines = [line for line in text.splitlines() if line.strip(" \t,;")] or [""]
    folds: list[Callable[[str], str]] = [str.strip, str.casefold]  # the exact case first
    for separator, fold in itertools.product(("\t", ";", ",", None), folds):
        header = [fold(clean_text(cell)) for cell in _split(first, separator)]
        names = [fold(clean_text(feature)) for feature in features]
        if lines and all(header.count(name) == 1 for name in names) and len(set(names)) == len(names):
            rows = [_split(line, separator) for line in lines]
            for number, row in enumerate(rows, 1):
                if len(row) != len(header):
                    raise LabError(
                        tr("Point {number} does not have as many cells as the header.", number=number)
                    )
            return [[row[header.index(name)].strip() for name in names] for row in rows]
    return None


def _split(line: str, separator: str | None) -> list[str]:
    """A line's cells, without the quotes round them."""
    return line.split() if separator is None else next(csv.reader([line[:100_000]], delimiter=separator), [])


def _point_of(cells: list[str], features: tuple[str, ...]) -> tuple[float, ...]:
    values = tuple(map(parse_coordinate, cells))
    if len(values) != len(features):
        raise LabError(
            tr(
                "A point needs {want} coordinates ({features}); this has {got}.",
                want=len(features),
                features=", ".join(features[:8]) + ("…" if len(features) > 8 else ""),
                got=len(values),
            )
        )
    if all(map(math.isnan, values)):
        raise LabError(tr("A point needs at least one value."))
    return values
