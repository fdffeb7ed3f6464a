"""Natural order: 2 before 10, and −1 before both."""

import math
import re


def natural_key(label: object) -> tuple[object, ...]:
    text = str(label)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if math.isfinite(number):
        return (0, number, text)
    parts = re.split(r"([0-9]{1,30})", text.casefold())
    return (1, [int(part) if index % 2 else part for index, part in enumerate(parts)], text)
