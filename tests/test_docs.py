"""The manual's links lead somewhere, and its Python example runs and gives the figures that it quotes."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    targets = [page.parent / link for link in re.findall(r"\]\(([^)#:]+)[^):]*\)", text)]
    targets += [ROOT / name for name in re.findall(r"`((?:app|core|assets|scripts|tests)/[\w./-]*)`", text)]
    assert [target for target in targets if not target.exists()] == []


def test_the_api_example():
    (code,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "reference.md").read_text(encoding="utf-8"), re.DOTALL
    )
    names = {}
    exec(code, names)
    assert names["model"].posteriors([[1, 0]]).round(4).tolist() == [[0.9526, 0.0474]]
    assert round(names["evaluate"](names["stated"]).model_errors.rules["bayes"].error, 4) == 0.1003
