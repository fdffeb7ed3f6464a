"""The figures and the report, made without a display, and the colours that they use."""

import itertools
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from reference import random_groups, scene_of
from skimage.color import deltaE_ciede2000, rgb2lab

from mahalanobis_lab.app.common.style import MARKERS, Style, rgb
from mahalanobis_lab.app.drawing.glyphs import Marker, masks
from mahalanobis_lab.app.rendering.figures import save_figures
from mahalanobis_lab.core.base.errors import Cancelled
from mahalanobis_lab.core.saving.archive import save
from mahalanobis_lab.core.scene.point_edits import add_points

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}


def without_display(*arguments, **changes):
    environment = {k: v for k, v in os.environ.items() if not re.search("DISPLAY|^VTK_", k)} | changes
    command = [sys.executable, "-c", "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"]
    return subprocess.run(
        [*command, *map(str, arguments)], env=environment, capture_output=True, encoding="utf-8"
    )


def test_the_four_figures(tmp_path, lab):
    run = without_display("figures", "--out", tmp_path / "new")
    assert (run.returncode, run.stderr, len(run.stdout.splitlines())) == (0, "", 4)
    figures = [Image.open(tmp_path / "new" / f"figure-{number}.png") for number in range(1, 5)]
    assert all(figure.width > 1900 and round(figure.info["dpi"][0]) == 300 for figure in figures)

    def inked(figure, index):
        return (
            np.abs(np.array(figure) - 255 * np.array(rgb(Style().colour_of(lab.data.classes[index])))).max(
                axis=2
            )
            < 30
        )

    assert all(inked(figures[0], index).sum() > 1500 for index in range(3))
    for index, figure in enumerate(figures[1:]):
        assert [inked(figure, other).any() for other in range(3)] == [other == index for other in range(3)]
        _, two, three = (np.ptp(np.nonzero(panel)[0]) for panel in np.hsplit(inked(figure, index), 3))
        assert three / two == pytest.approx(1.5, abs=0.03)


@pytest.mark.skipif(sys.platform != "linux", reason="It relies on Mesa's settings.")
def test_figures_without_opengl_are_refused(tmp_path):
    run = without_display("figures", "--out", tmp_path, MESA_GL_VERSION_OVERRIDE="2.1")
    assert run.returncode == 2 and "OpenGL 3.2" in run.stderr and "Traceback" not in run.stderr
    assert (
        without_display("picture", "--out", tmp_path / "m.glb", MESA_GL_VERSION_OVERRIDE="2.1").returncode
        == 0
    )


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ["because it is more compact", "9. Reproducing"]), ("zh", ["马氏距离", "贝叶斯分类器"])],
)
def test_the_pdf_has_every_section_and_figure(tmp_path, language, words):
    assert without_display("report", "--out", tmp_path / "r.pdf", "--language", language).returncode == 0
    pages = PdfReader(tmp_path / "r.pdf").pages
    text = "".join("".join(page.extract_text() for page in pages).split())
    for wanted in [*words, "0.8375993", "220.0469", "15/30", "32.24", "--covariance class"]:
        assert "".join(wanted.split()) in text
    assert not re.search(r"-\n", pages[-1].extract_text().partition("mahalanobis-lab")[2])
    assert sum(image.image.height > 500 for page in pages for image in page.images) == 5


def test_the_html_is_self_contained_and_keeps_text_as_text(tmp_path):
    save(
        tmp_path / "s.mlab",
        add_points(scene_of(random_groups(0, 2, 13), ["<script>a", "{{7*7}}"]), [np.zeros(13)]),
    )
    assert without_display("report", tmp_path / "s.mlab", "--out", tmp_path / "r.html").returncode == 0
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<script" not in html and "&lt;script&gt;a" in html and "{{7*7}}" in html
    assert {source[:22] for source in re.findall(r'(?:src|href)="([^"]*)', html)} == {
        "data:image/png;base64,"
    }
    assert html.count('class="figure"') == 4


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("vision", VISIONS)
def test_colour_blind_viewers_can_separate_the_labs_classes(lab, vision, dark):
    linear = np.array([rgb(Style(dark).colour_of(data)) for data in lab.data.classes]) ** 2.2
    seen = rgb2lab(np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1) ** (1 / 2.2))
    assert min(deltaE_ciede2000(a, b) for a, b in itertools.combinations(seen, 2)) > 15


def test_every_marker_has_a_shape_of_its_own():
    inks = [masks(Marker(shape, 12), 2.0)[..., 0] > 128 for shape in (*MARKERS, "diamond", "mean")]
    assert min((a ^ b).sum() for a, b in itertools.combinations(inks, 2)) > 25


def test_cancelling_while_figures_are_saved_keeps_the_earlier_ones(tmp_path):
    def cancel(fraction):
        if fraction == 1:
            raise Cancelled

    save_figures([b"one", b"two"], tmp_path)
    with pytest.raises(Cancelled):
        save_figures([b"three", b"four"], tmp_path, cancel)
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == [b"one", b"two"]
