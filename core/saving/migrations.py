"""Bringing the JSON of an earlier version up to the present one."""

from typing import Any


def migrated(record: Any, version: int) -> Any:
    """A record of any other shape raises a LookupError, a TypeError or a ValueError."""
    if version < 2:
        _leave_guesses_unmeasured(record)
    return record


def _leave_guesses_unmeasured(record: Any) -> None:
    """Version 1 put the mean into a point's unused columns. One that is in use keeps it, and so its decisions."""
    for scene in record["scenes"]:
        for point in scene["points"]:
            for column in dict(point).get("guessed", ()):
                if column not in range(len(point["coordinates"])):
                    raise ValueError("guessed")
                if column not in scene["columns"]:
                    point["coordinates"][column] = None
