"""Round ticks for an axis."""

import math


def round_step(span: float, limit: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that cuts `span` into at most `limit` parts."""
    power = 10.0 ** math.floor(math.log10(span / limit))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if span / (factor * power) <= limit)


def ticks(low: float, high: float, step: float) -> list[tuple[float, str]]:
    """The multiples of `step` in the range, each with a label that tells it from its neighbours."""
    size = max(abs(low), abs(high), step)
    position = math.floor(math.log10(step) + 1e-9)
    digits = min(max(math.floor(math.log10(size)) - position + 1, 1), 17)
    spec = f".{max(-position, 0)}f" if 1e-3 <= size < 1e6 or digits > 5 else f".{digits}g"
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(k * step, f"{k * step:{spec}}".replace("-", "−") if k else "0") for k in multiples]
