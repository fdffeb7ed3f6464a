"""The language of everything that users read. English is the source text."""

import json
from importlib.resources import files

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue: dict[str, str] = {}


def set_language(code: str) -> None:
    global _language, _catalogue
    source = files("mahalanobis_lab.assets") / "translations" / f"{code}.json"
    _catalogue = {} if code == "en" else json.loads(source.read_text(encoding="utf-8"))
    _language = code


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """Translate `text` and fill in its {fields}. Pass a literal: the tests collect them from the source."""
    return translated(text).format(**values)


def translated(text: str) -> str:
    return _catalogue.get(text, text)
