"""Names and numbers in a sentence, cut to a readable length."""

from collections.abc import Sequence


def listed(items: Sequence[object], limit: int = 8) -> str:
    return ", ".join(shortened(str(item)) for item in items[:limit]) + (", …" if len(items) > limit else "")


def shortened(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"
