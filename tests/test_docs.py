"""The manual's links lead somewhere, and its examples run and give the figures that they quote."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    targets = [page.parent / link for link in re.findall(r"\]\(([^)#:]+)[^):]*\)", text)]
    targets += [ROOT / name for name in re.findall(r"`((?:app|core|assets|scripts|tests)/[\w./-]*)`", text)]
    assert [target for target in targets if not target.exists()] == []


def examples(language):
    pattern = re.compile(f"```{language}\n(.*?)```", re.DOTALL)
    return [code for page in PAGES for code in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Those that the examples name."""
    iris = load_iris(as_frame=True)
    iris.data.assign(species=iris.target_names[iris.target]).to_csv(tmp_path / "flowers.csv", index=False)
    iris.data.head().to_csv(tmp_path / "new.csv", index=False)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: code.strip().splitlines()[-1][:30])
def test_python_examples_give_the_figures_in_their_comments(code, files):
    names = {}
    exec(code, names)
    for expression, quoted in re.findall(
        r"^([^=#\n]+(?:\w=[^#\n]*)?)  # (?:.*: )?(\[.*?\]+|[\d.]+)(?:;.*)?$", code, re.M
    ):
        found, wanted = np.asarray(eval(expression, names)), ast.literal_eval(quoted)
        assert (found.round(4) if found.dtype.kind == "f" else found).tolist() == wanted


@pytest.mark.parametrize("line", re.findall(r"^scripts/run +([^# ].*)", "".join(examples("sh")), re.M))
def test_commands_run(line, files, display):
    command = [sys.executable, "-c", "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"]
    assert subprocess.run([*command, *line.split()], capture_output=True, check=True).stdout
