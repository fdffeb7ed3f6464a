"""The commands on the built-ins, and the command line's manners."""

import csv
import io
import os
import shlex
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import random_groups, scene_of

from mahalanobis_lab.core.reading.choices import Choices
from mahalanobis_lab.core.reading.preview import open_data
from mahalanobis_lab.core.results.report import report_sections
from mahalanobis_lab.core.results.sections import Command
from mahalanobis_lab.core.saving.archive import save
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points

COMMAND = [sys.executable, "-c", "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"]


def decisions(run, rule):
    return "".join(point[rule]["decision"] for point in run.json["points"])


def test_classify_in_each_format(cli):
    run = cli("classify", "--format", "json")
    assert [decisions(run, rule) for rule in ("euclidean", "mahalanobis", "bayes")] == [
        "3322",
        "2322",
        "2311",
    ]
    assert_allclose(
        run.json["points"][0]["bayes"]["scores"], [2.407047e-4, 2.548576e-4, 0.290664e-4], rtol=3e-6
    )
    assert (run.status, run.err, run.json["classes"], run.json["features"]) == (
        0,
        "",
        ["1", "2", "3"],
        ["x1", "x2", "x3"],
    )
    rows = list(csv.DictReader(io.StringIO(cli("classify", "--format", "csv").out)))
    assert [row["Bayes"] for row in rows] == list("2311") and float(rows[0]["D 2"]) == run.json["points"][0][
        "mahalanobis"
    ]["distances"][1]
    assert "0.8375993" in cli("classify").out


def test_the_other_built_ins(cli):
    assert_allclose(
        cli("classify", "people", "--format", "json").json["points"][0]["mahalanobis"]["distances"],
        [5.3345],
        atol=5e-5,
    )
    assert_allclose(
        cli("classify", "textbook", "--format", "json").json["points"][0]["mahalanobis"]["distances"][1],
        0.858051,
        atol=6e-7,
    )
    assert [c["count"] for c in cli("describe", "wine", "--format", "json").json["classes"]] == [59, 71, 48]
    assert "Fisher" in cli("describe", "iris").out and "−2.06" in cli("describe").out


def test_settings(cli):
    assert decisions(cli("classify", "--priors", "0.8,0.1,0.1", "--format", "json"), "bayes") == "1111"
    assert decisions(cli("classify", "--units", "x1=10", "--format", "json"), "euclidean") == "1311"
    assert cli("classify", "--point", "-1,2,3", "--point=-4 5 6", "--format", "json").json["points"][1][
        "point"
    ] == [-4, 5, 6]
    assert "x1 (z-score)" in cli("describe", "--scale", "zscore").out


def test_describe(cli):
    (group,) = cli("describe", "people", "--format", "json").json["classes"]
    assert (group["count"], group["prior"], group["mean"]) == (5, 1, [68, 600, 40])
    assert_allclose(group["covariance"], [[11.5, 50, 34.75], [50, 1250, 205], [34.75, 205, 110]])


def test_a_saved_scene_keeps_its_settings_unless_an_option_replaces_them(cli, lab, tmp_path):
    save(tmp_path / "s.mlab", lab.with_settings(priors=(0.8, 0.1, 0.1)))
    assert decisions(cli("classify", tmp_path / "s.mlab", "--format", "json"), "bayes") == "1111"
    assert (
        decisions(cli("classify", tmp_path / "s.mlab", "--priors", "counts", "--format", "json"), "bayes")
        == "2311"
    )


def test_an_undefined_rule_is_null_with_status_1(cli, tmp_path):
    groups = random_groups(0)
    save(tmp_path / "s.mlab", add_points(scene_of([groups[0][:3], groups[1]]), [groups[1][0]]))
    run = cli("classify", tmp_path / "s.mlab", "--format", "json")
    (point,) = run.json["points"]
    assert (run.status, point["mahalanobis"], point["bayes"]) == (1, None, None) and point["euclidean"][
        "decision"
    ] in "12"
    assert "needs 4 samples and has 3" in run.err and "needs 4 samples" in run.json["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("classify --point 1,2", "needs 3 coordinates"),
        ("classify iris", "--point"),
        ("classify --priors 0.5,0.5", "one prior for each class"),
        ("describe nothing.csv", "no file"),
        ("describe --covariance full", "pooled"),
        ("describe --units y=2", "no feature"),
        ("report --out a.odt", ".html, .pdf or .docx"),
        ("figures", "--out"),
    ],
)
def test_a_refusal_is_a_short_message(cli, arguments, cause):
    run = cli(*arguments.split())
    assert (run.status, run.out) == (2, "") and cause in run.err and len(run.err.splitlines()) == 1


def test_the_reports_command_reproduces_its_decisions(cli, lab):
    scene = add_points(lab, [(-7.25, 1, 3)]).with_settings(
        priors=(0.2, 0.7, 0.1), covariance="diagonal", units=(("x2", 3.0),)
    )
    (command,) = [
        part for part in report_sections(scene, fit_scene(scene), "1")[-1].parts if isinstance(part, Command)
    ]
    run = cli(*shlex.split(command.text)[1:], "--format", "json")
    assert_allclose(
        [p["bayes"]["posteriors"] for p in run.json["points"]], fit_scene(scene).posteriors(scene.coordinates)
    )


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, "describe", "wine"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"DISPLAY": "", "WAYLAND_DISPLAY": ""}, "no display"),
        ({"DISPLAY": ":4321"}, "cannot reach the display"),
        ({"QT_QPA_PLATFORM": "offscreen"}, "offscreen"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.2"),
    ],
)
def test_a_bare_start_that_can_have_no_window_prints_the_decisions(display, changes, reason):
    run = subprocess.run(COMMAND, env=os.environ | changes, capture_output=True, encoding="utf-8", timeout=60)
    assert run.returncode == 0 and "0.8375993" in run.stdout
    assert "No window was opened" in run.stderr and reason in run.stderr


def test_the_reports_command_names_the_label_and_quotes_names(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f'{i},{i * i % 11},{"uv"[i // 10]},"{("Lee", "Smith, J")[i % 2]}"' for i in range(20)]
    (tmp_path / "two.csv").write_text("\n".join(["p,q,class,site", *rows]))
    scene = add_points(open_data("two.csv", Choices(label="site", features=("p", "q"))), [(3, 4)])
    (command,) = [
        part for part in report_sections(scene, fit_scene(scene), "1")[-1].parts if isinstance(part, Command)
    ]
    run = cli(*shlex.split(command.text)[1:], "--format", "json")
    assert_allclose([run.json["points"][0]["bayes"]["posteriors"]], fit_scene(scene).posteriors([3, 4]))
    run = cli(
        "describe", "two.csv", "--label", "site", "--priors", '"Smith, J"=0.8,Lee=0.2', "--format", "json"
    )
    assert [group["prior"] for group in run.json["classes"]] == [0.2, 0.8]


def test_a_large_offset_leaves_the_digits_that_matter(cli, tmp_path):
    save(tmp_path / "s.mlab", scene_of([np.array([[0.25, 1], [1.25, 3], [2.25, 2]]) + 1e9]))
    assert "1000000001.25" in cli("describe", tmp_path / "s.mlab").out
