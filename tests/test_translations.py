"""The Chinese catalogue is complete, keeps every field, and can be drawn."""

import json
import re

import pytest
from matplotlib.ft2font import FT2Font
from translations import ROOT, problems, read_catalogue, source_texts, texts_in_code

from mahalanobis_lab.app.common.fonts import font_for

CATALOGUE = read_catalogue()


def fields(text):
    """Fields with their format specs, lesson facts, and any stray brace."""
    return sorted(re.findall(r"\{[^{}]*\}|[{}]", text))


def test_every_text_is_translated_and_every_translation_is_used():
    assert problems(source_texts(), CATALOGUE) == []


def test_missing_empty_and_unused_entries_are_reported():
    assert problems(
        dict.fromkeys(["Add", "Cut", "Open"], "a.py"), {"Add": "添加", "Cut": "", "Old": "旧"}
    ) == [
        "missing (a.py): 'Cut'",
        "missing (a.py): 'Open'",
        "unused: 'Old'",
    ]


def test_nested_and_qualified_calls_are_collected():
    code = """tr("a" "b {x}", x=language.tr("c")); f"{tr('d')}"; str("e")"""
    assert sorted(texts_in_code(code, "a.py")) == ["ab {x}", "c", "d"]


@pytest.mark.parametrize("call", ["tr(name)", "tr(f'{name}')", "tr('a' if b else 'c')", "tr()"])
def test_a_text_that_is_not_a_literal_is_refused(call):
    with pytest.raises(ValueError, match=r"a\.py:2"):
        list(texts_in_code(f"\n{call}", "a.py"))


def test_fields_survive():
    assert {text: chinese for text, chinese in CATALOGUE.items() if fields(text) != fields(chinese)} == {}


def test_menus_keep_their_access_keys():
    keys = {text: f"(&{found[1].upper()})" for text in CATALOGUE if (found := re.search(r"&(\w)", text))}
    assert keys and [text for text, key in keys.items() if not CATALOGUE[text].endswith(key)] == []


def test_only_names_are_left_in_english():
    unchanged = {text for text, chinese in CATALOGUE.items() if not re.search("[一-鿿]", chinese)}
    assert unchanged == {"Beta", "Fisher {number}", "Neyman–Pearson", "{rule}: {method}"}


def test_punctuation_beside_chinese_is_full_width():
    assert [chinese for chinese in CATALOGUE.values() if re.search("[一-鿿][,.;:?!]", chinese)] == []


def test_the_file_is_sorted_and_readable():
    written = (ROOT / "assets/translations/zh.json").read_text(encoding="utf-8")
    assert written == json.dumps(CATALOGUE, ensure_ascii=False, indent=2, sort_keys=True) + "\n"


@pytest.mark.parametrize("bold", [False, True])
def test_every_character_has_a_glyph(bold):
    paths = {character: font_for(character, bold).path for character in set("".join(CATALOGUE.values()))}
    fonts = {path: FT2Font(path) for path in set(paths.values())}
    missing = [
        character for character, path in paths.items() if not fonts[path].get_char_index(ord(character))
    ]
    assert missing == [], "Install a Chinese font, such as Noto Sans CJK."
