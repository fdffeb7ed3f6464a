"""The shells' levels, as they are typed and labelled."""

from ..base.errors import LabError
from ..base.language import tr
from ..base.typed_numbers import clean_text, parse_number, split_list
from ..model.coverage import coverage, level_for
from .scene import LEVEL_RANGE, MAX_LEVELS


def parse_levels(text: str, n_features: int) -> tuple[float, ...]:
    """Levels typed as values of D or as coverages of the drawn shells: `1, 2, 95%`."""
    dimension = min(n_features, 3)
    parts = split_list(clean_text(text).replace(" %", "%"))
    levels = {
        level_for(parse_number(p[:-1]) / 100, dimension) if p[-1] == "%" else parse_number(p) for p in parts
    }
    if not 0 < len(levels) <= MAX_LEVELS:
        raise LabError(tr("Give 1 to {most} shells, such as 1, 2, 95%.", most=MAX_LEVELS))
    if not LEVEL_RANGE[0] <= min(levels) <= max(levels) <= LEVEL_RANGE[1]:
        raise LabError(tr("A shell's D must be from 0.01 to 100."))
    return tuple(sorted(levels))


def level_label(level: float, n_features: int) -> str:
    """With the share that the drawn shell holds, which for a projection is that of its three axes."""
    share = 100 * coverage(level, min(n_features, 3))
    amount = "> 99.9" if share >= 99.95 else "< 0.1" if share < 0.05 else f"{share:.1f}"
    return f"D={level:.4g} · {amount} %"
