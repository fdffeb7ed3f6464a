"""The language of everything that users read. English is the source text."""

import json
import locale
import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue: dict[str, str] = {}


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, _catalogue_of(code)


@cache
def _catalogue_of(code: str) -> dict[str, str]:
    source = files("mahalanobis_lab.assets") / "translations" / f"{code}.json"
    return {} if code == "en" else dict(json.loads(source.read_text(encoding="utf-8")))


def language() -> str:
    return _language


def reads_chinese() -> bool:
    """Whether the program or the system is set to Chinese."""
    names = [_language, locale.getlocale()[0], *map(os.environ.get, ("LANGUAGE", "LC_ALL", "LANG"))]
    return any(name and name.startswith(("zh", "Chinese")) for name in names)


def tr(text: str, /, **values: object) -> str:
    """Translate `text` and fill in its {fields}. Pass a literal: the tests collect them from the source."""
    return translated(text).format(**values)


def translated(text: str) -> str:
    return _catalogue.get(text, text)


def source_text(text: str) -> str:
    """The English for a text in any language, if it has no fields."""
    entries = (entry for code in LANGUAGES for entry in _catalogue_of(code).items())
    return text if text.isascii() else next((source for source, other in entries if other == text), text)


class Phrase(str):
    """A translated text that is kept for later, and can be worded again after a change of language."""

    reword: Callable[[], str]

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A pickled one is plain text: `reword` is a closure."""
        return str, (str(self),)


def phrase(text: str, /, **values: object) -> Phrase:
    """As `tr`, for a text that is kept. Values may be phrases too."""
    return _phrase(lambda: translated(text).format(**{k: reworded(v) for k, v in values.items()}))


def kept(text: str) -> Phrase:
    """As `translated`, for a text that is kept."""
    return _phrase(lambda: translated(text))


def joined(parts: Iterable[str], separator: str = " ") -> Phrase:
    given = [part for part in parts if part]
    return _phrase(lambda: separator.join(map(reworded, given)))


def reworded[T](value: T) -> T | str:
    """A phrase in the present language, and anything else as it is."""
    return value.reword() if isinstance(value, Phrase) else value


def _phrase(reword: Callable[[], str]) -> Phrase:
    made = Phrase(reword())
    made.reword = reword
    return made
