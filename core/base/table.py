"""A result table. It is built once; the window, clipboard, terminal and report only format it."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float | None

UNDEFINED = "—"

_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_LATEX = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$",
    "|": "$|$", "[": "{[}", "]": "{]}", "*": "{*}", "μ": r"$\mu$", "Σ": r"$\Sigma$", "σ": r"$\sigma$",
    "χ": r"$\chi$", "²": "$^2$", "⁻": "$^-$", "¹": "$^1$", "·": r"$\cdot$", "×": r"$\times$", "−": "$-$",
    "½": r"$\frac12$", "±": r"$\pm$", "≠": r"$\neq$", "≤": r"$\leq$", "→": r"$\to$", "∞": r"$\infty$",
    "—": "---", "\n": " ",
}  # fmt: skip


class Position(float):
    """A coordinate, which needs extra digits where its feature's values share their leading ones."""

    extra: int

    def __new__(cls, value: float, extra: int) -> Position:
        made = super().__new__(cls, value)
        made.extra = extra
        return made

    def __getnewargs__(self) -> tuple[float, int]:  # type: ignore[override]
        return float(self), self.extra


@dataclass(frozen=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def only(self, *columns: int) -> Table:
        rows = [[row[column] for column in columns] for row in self.rows]
        return Table(self.title, tuple(self.header[column] for column in columns), rows, self.note)


def shown(cell: Cell, digits: int = 6) -> str:
    """A cell as people read it."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return UNDEFINED
    digits = min(digits + cell.extra, 16) if isinstance(cell, Position) else digits
    return f"{cell + 0.0:.{digits}g}" if isinstance(cell, float) else str(cell)


def escape_formula(text: str) -> str:
    """Text that no spreadsheet runs as a formula."""
    risky = text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in ("\t", "\r")
    return f"'{text}" if risky and not _PLAIN_NUMBER.fullmatch(text.strip()) else text


def as_delimited(table: Table, delimiter: str = ",") -> str:
    """CSV, or with a tab the text that pastes into a spreadsheet, at full precision."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([_stored(cell) for cell in row] for row in (table.header, *table.rows))
    return text.getvalue()


def as_markdown(table: Table) -> str:
    def line(row: Sequence[Cell]) -> str:
        cells = (re.sub(r"([\\`*_\[\]<>|$&~])", r"\\\1", " ".join(shown(cell).split())) for cell in row)
        return f"| {' | '.join(cells)} |\n"

    rule = "".join("|---:" if numeric else "|---" for numeric in numeric_columns(table)) + "|\n"
    return line(table.header) + rule + "".join(map(line, table.rows))


def as_latex(table: Table) -> str:
    def line(row: Sequence[Cell]) -> str:
        return " & ".join("".join(_LATEX.get(mark, mark) for mark in shown(cell)) for cell in row) + " \\\\\n"

    layout = "".join("r" if numeric else "l" for numeric in numeric_columns(table))
    body = "".join(map(line, table.rows))
    parts = [f"\\begin{{tabular}}{{{layout}}}\n", line(table.header), body, "\\end{tabular}\n"]
    return "\\hline\n".join(parts)


def numeric_columns(table: Table) -> list[bool]:
    """Which columns align to the right: those with a number, or with nothing defined."""
    columns = ([row[column] for row in table.rows[:20]] for column in range(len(table.header)))
    return [any(isinstance(cell, int | float) for cell in cells) or set(cells) == {None} for cells in columns]


def _stored(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape_formula(cell)
    if cell is None or not math.isfinite(cell):
        return ""
    return repr(float(cell)).removesuffix(".0") if isinstance(cell, float) else str(cell)


def exp_text(log: float, digits: int = 6) -> str:
    """exp(log) as text, even where no float can hold it."""
    if math.isnan(log):
        return UNDEFINED
    if log == -math.inf:
        return "0"
    if abs(log) < 700:
        return f"{math.exp(log):.{digits}g}"
    if abs(log) > 1e9:  # the log has no digits left for a mantissa
        return f"exp({log:.{digits}g})"
    exponent, fraction = divmod(log / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry):+d}"


def exp_cell(log: float) -> float | str | None:
    """exp(log) as a table's cell: a number where a float can hold it, and text beyond."""
    if math.isnan(log):
        return None
    return math.exp(log) if abs(log) < 700 or log == -math.inf else exp_text(log, 4)


def percent(share: float) -> str:
    return f"{100 * share:.3g} %"
