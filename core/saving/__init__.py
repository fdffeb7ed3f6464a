"""Scene and lesson files. docs/scene-format.md describes them."""

from pathlib import Path

RECORD = "scene.json"
SCENE_SUFFIX = ".mlab"
LESSON_SUFFIX = ".mlesson"


def is_saved_file(path: Path) -> bool:
    """Whether a file is a scene or a lesson rather than data. Its content decides, where its name does not."""
    if path.suffix.lower() in (SCENE_SUFFIX, LESSON_SUFFIX):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(30 + len(RECORD))  # the record is the ZIP's first entry
    return head.startswith(b"PK\x03\x04") and head.endswith(RECORD.encode())
