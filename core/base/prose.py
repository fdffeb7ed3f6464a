"""Text with formulas in it."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Formula(NamedTuple):
    tex: str


Prose = Sequence[str | Formula]

# As in Pandoc, so that “from $5 to $10” stays text.
_FORMULA = re.compile(r"\$(?=[^\s$])([^$\n]*[^\s$\\])\$(?!\d)")


def split_formulas(text: str) -> Prose:
    return [Formula(part) if i % 2 else part for i, part in enumerate(_FORMULA.split(text)) if part]


def as_text(prose: Prose) -> str:
    return "".join(f"${part.tex}$" if isinstance(part, Formula) else part for part in prose)
