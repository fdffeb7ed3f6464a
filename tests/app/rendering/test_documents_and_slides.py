"""Word files, handouts, and the `picture` command."""

import html
import re
import shlex
from io import BytesIO

import docx
import numpy as np
import pytest
import trimesh
from PIL import Image
from pypdf import PdfReader

from mahalanobis_lab.app.common.formulas import formula_picture
from mahalanobis_lab.app.common.style import Style, rgb
from mahalanobis_lab.app.rendering.document import Cover
from mahalanobis_lab.app.rendering.report import as_file
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.base.progress import no_progress
from mahalanobis_lab.core.base.prose import Formula
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_titles
from mahalanobis_lab.core.lessons.captions import Captions
from mahalanobis_lab.core.results.sections import Section
from mahalanobis_lab.core.saving.archive import save
from mahalanobis_lab.core.scene.fitting import fit_scene

pytestmark = pytest.mark.usefixtures("display")

CHARTS = ("roc", "chernoff", "minimax", "rejection", "experiment", "quantiles")


def text_of(path):
    return html.unescape(re.sub("<[^>]*>", "\n", path.read_text(encoding="utf-8")))


def test_word_and_html_have_the_same_content(cli, tmp_path):
    for name in ("r.docx", "r.html"):
        assert cli("report", "--out", tmp_path / name, "--author", "<A & B>", "--title", "Lab 2").status == 0
    word, page = docx.Document(tmp_path / "r.docx"), text_of(tmp_path / "r.html")
    captions = [paragraph.text for paragraph in word.paragraphs if paragraph.style.name == "Caption"]
    assert captions == re.findall(r"(?m)^(?:Table|Figure) \d+: .*", page)
    assert [c.split(":")[0] for c in captions if c[0] == "T"] == [
        f"Table {n + 1}" for n in range(len(word.tables))
    ]
    assert (
        word.paragraphs[0].text == "Lab 2"
        and "Author: <A & B>" in word.paragraphs[1].text
        and "<A & B>" in page
    )
    (experiment,) = [table for table in word.tables if table.rows[0].cells[-1].text == "With Σ⁻¹"]
    assert [cell.text for cell in experiment.rows[2].cells] == [
        "P2",
        "7.732875",
        "7.06956",
        "2.015308",
        "3",
        "3",
    ]
    assert "The decision changes for 1 of the 4 test points." in page


def test_a_report_of_one_group_has_the_worksheet(cli, tmp_path):
    cli("report", "people", "--out", tmp_path / "r.html")
    page = text_of(tmp_path / "r.html")
    assert "Worksheet for v" in page and "28.457" in page and "agree" not in page


def test_a_chinese_report_translates_the_names_and_its_command_runs(cli, tmp_path):
    cli("report", "iris", "--classes", "setosa,virginica", "--language", "zh", "--out", tmp_path / "r.html")
    page = text_of(tmp_path / "r.html")
    set_language("en")
    run = cli(*shlex.split(re.search("(?m)^mahalanobis-lab (.*)", page)[1]), "--format", "json")
    assert "山鸢尾" in page and "花萼长度" in page and run.json["classes"] == ["setosa", "virginica"]


@pytest.mark.parametrize("name", list(lesson_titles()))
def test_a_lesson_becomes_a_handout(cli, tmp_path, name):
    lesson = built_in_lesson(name)
    save(tmp_path / "l.mlesson", lesson)
    assert cli("report", tmp_path / "l.mlesson", "--out", tmp_path / "h.docx").status == 0
    word = docx.Document(tmp_path / "h.docx")
    captions = [Captions().filled(step, step.scene, fit_scene(step.scene)) for step in lesson.steps]
    formulas = [part for caption in captions for part in caption if isinstance(part, Formula)]
    charts = [step for step in lesson.steps if step.panel.exhibit in CHARTS]
    assert word.paragraphs[0].text == lesson.title
    assert len(word.inline_shapes) == len(lesson.steps) + len(formulas) + len(charts)


def test_a_table_header_never_strays_onto_a_page_without_its_rows():
    for count in range(40, 56):
        table = Table("", ("HEAD", ""), [["ROW", 1.0]] * count)
        pdf = as_file(".pdf", Cover("t"), [Section("a", [table]), Section("b", ["end"])], [], no_progress)
        pages = [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]
        assert "HEAD" in pages[0] and all(("HEAD" in page) == ("ROW" in page) for page in pages)


@pytest.mark.parametrize("tex", [r"\nonsense", "x^", "{" * 400 + "}" * 90, "x" * 600])
def test_a_bad_formula_is_refused(tex):
    with pytest.raises(LabError, match="Cannot typeset"):
        formula_picture(tex, 12, "#000000")


def test_a_picture_is_cropped_has_the_maps_and_no_selection(cli, lab, tmp_path):
    def pixels(scene):
        save(tmp_path / "s.mlab", scene)
        assert cli("picture", tmp_path / "s.mlab", "--out", tmp_path / "p.png").status == 0
        return np.array(Image.open(tmp_path / "p.png")).astype(int)

    plain, compared = pixels(lab), pixels(lab.with_view(compare=True))
    rows, columns = np.nonzero((plain < 250).any(axis=2))
    assert max(rows.min(), columns.min(), len(plain) - rows.max(), plain.shape[1] - columns.max()) < 40
    assert (np.abs(plain - 255 * np.array(rgb(Style().accent))).max(axis=2) < 20).sum() == 0
    assert len(compared) > len(plain) + 500


def test_the_model_has_the_shells_where_the_samples_put_them(cli, tmp_path):
    assert cli("picture", "--out", tmp_path / "m.glb").status == 0
    meshes = trimesh.load(tmp_path / "m.glb").geometry
    samples = meshes["samples 3"].vertices.reshape(10, -1, 3).mean(axis=1)
    offsets = meshes["3 D=2"].vertices - samples.mean(axis=0)
    np.testing.assert_allclose(
        (offsets @ np.linalg.inv(np.cov(samples.T)) * offsets).sum(axis=1), 4, rtol=1e-3
    )
    assert meshes["3 D=2"].volume > 0 and np.ptp(offsets, axis=0).argmax() == 1, (
        "outward faces, with x3 upward"
    )
    assert cli("picture", "--features", "x1,x2", "--out", tmp_path / "flat.glb").status == 2
