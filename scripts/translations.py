"""List the source texts that the Chinese catalogue lacks, and the entries that it no longer needs."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def texts_in_code(code: str, name: str) -> Iterator[str]:
    """The first argument of each `tr` or `phrase` call. Only a literal can be found without running the code."""
    for node in ast.walk(ast.parse(code, name)):
        match node:
            case ast.Call(func=ast.Name(id="tr" | "phrase") | ast.Attribute(attr="tr"), args=arguments):
                match arguments:
                    case [ast.Constant(value=str(text)), *_]:
                        yield text
                    case _:
                        raise ValueError(f"{name}:{node.lineno}: tr needs a literal as its first argument")


def texts_in_lesson(path: Path) -> list[str]:
    lesson = json.loads(path.read_text(encoding="utf-8"))
    return [lesson["title"], *(step["caption"] for step in lesson["steps"])]


def source_texts() -> dict[str, str]:
    """Each English text, with a file that uses it."""
    texts: dict[str, str] = {}
    for path in sorted([*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")]):
        name = path.relative_to(ROOT).as_posix()
        texts |= dict.fromkeys(texts_in_code(path.read_text(encoding="utf-8"), name), name)
    for path in sorted(ROOT.glob("assets/lessons/*.json")):
        texts |= dict.fromkeys(texts_in_lesson(path), path.relative_to(ROOT).as_posix())
    return texts


def read_catalogue() -> dict[str, str]:
    catalogue: dict[str, str] = json.loads((ROOT / "assets/translations/zh.json").read_text(encoding="utf-8"))
    return catalogue


def problems(texts: dict[str, str], catalogue: dict[str, str]) -> list[str]:
    missing = [f"missing ({place}): {text!r}" for text, place in texts.items() if not catalogue.get(text)]
    return missing + [f"unused: {text!r}" for text in catalogue if text not in texts]


def main() -> int:
    found = problems(source_texts(), read_catalogue())
    print("\n".join(found) or "The catalogue is complete.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
