"""What commands write: never over an input or saved work, and with a command that gives the same again."""

import html
import os
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.results.command_line import reproduction
from mahalanobis_lab.core.saving.archive import save
from mahalanobis_lab.core.scene.data_edits import (
    define_class,
    move_sample,
    recolour_class,
    remove_class,
    rename_class,
)
from mahalanobis_lab.core.scene.dataset import Definition
from mahalanobis_lab.core.scene.examples import data_description
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points

DATA = "a,b,class\n1,2,f\n2,1.5,f\n3,5,f\n2,2,f\n7,1,m\n8,3.5,m\n9.5,2,m\n7,3,m\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())  # drawing would leave its choice of OpenGL there
    return tmp_path


@pytest.mark.parametrize(
    ("command", "option", "suffix"),
    [
        (["classify", "--point=1,2"], "--out", ".csv"),
        (["report"], "--out", ".html"),
        (["outliers"], "--plot", ".svg"),
        (["evaluate"], "--roc-plot", ".png"),
        (["evaluate"], "--bounds-plot", ".pdf"),
        (["evaluate"], "--experiment-plot", ".png"),
    ],
)
def test_no_output_replaces_an_input_or_a_scene(command, option, suffix, cli, home, lab):
    (home / f"s{suffix}").write_text(DATA)
    os.link(home / f"s{suffix}", home / f"link{suffix}")
    for name in ("work.mlab", f"renamed{suffix}"):
        save(home / name, lab)
    before = {path: path.read_bytes() for path in home.iterdir()}
    for target in (
        f"s{suffix}",
        f"~/s{suffix}",
        f"link{suffix}",
        "work.mlab",
        f"renamed{suffix}",
        "new.mlesson",
    ):
        assert cli(*command, f"~/s{suffix}", f"{option}={target}").status == 2
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_file_of_a_class_folder_is_an_input(cli, home):
    (home / "data").mkdir()
    for name in "ab":
        np.savetxt(home / "data" / f"{name}.csv", np.random.default_rng(ord(name)).normal(size=(5, 2)))
    assert "being read" in cli("classify", "data", "--point=0,0", "--out", "data/b.csv").err


def test_figures_replace_an_earlier_set_and_nothing_else(cli, home, display):
    assert cli("figures", "--out=~/figs").status == 0
    Image.new("RGB", (9, 9)).save(home / "figs" / "figure-5.png")
    assert cli("figures", "people", "--out=~/figs").status == 0
    assert sorted(path.name for path in home.rglob("*.png")) == [f"figure-{n}.png" for n in (1, 2, 5)]
    assert not (home / "~").exists()


def run_printed(cli, command):
    name, *arguments = shlex.split(command)
    assert name == "mahalanobis-lab"
    return cli(*arguments, "--format", "json").json


@pytest.mark.parametrize(
    "arguments",
    [
        ["lab", "--classes=1,3", "--features=x3,x1", "--priors=0.9,0.1", "--units=x1=0.1"],
        ["textbook", "--classes=2,3", "--label=none"],
        ["edited.mlab"],
        ["edited.mlab", "--point=0.1234567890123456,-1,2", "--covariance=pooled"],
        ["my data.txt", "--encoding=gbk", "--missing=-7", "--label=4", "--features=1,3", "--point=2,3"],
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_reports_command_gives_the_same_results(arguments, language, cli, home, lab, display):
    save(home / "edited.mlab", move_sample(lab, (1, 0), np.array([30.0, -20, 9])))
    rows = [
        f"{n},{line.replace('f', '男').replace('m', '-女 1')}" for n, line in enumerate(DATA.split()[1:], 1)
    ]
    (home / "my data.txt").write_text("\n".join([*rows, "9,1,-7,男"]), encoding="gbk")
    expected = cli("classify", *arguments, "--format", "json").json
    assert cli("report", *arguments, "--out", "r.html", "--language", language).status == 0
    page = html.unescape((home / "r.html").read_text(encoding="utf-8"))
    set_language("en")
    assert run_printed(cli, re.search("mahalanobis-lab [^<]*", page)[0])["points"] == expected["points"]
    assert ("Duda" in re.sub('src="[^"]*', "", page)) == (arguments[0] in ("lab", "textbook"))


@pytest.mark.parametrize(
    "edit",
    [
        lambda lab: move_sample(lab, (0, 0), np.array([40.0, 0, 0])),
        lambda lab: define_class(lab, 1, "2", Definition(np.zeros(3), np.eye(3)), 0),
        lambda lab: rename_class(lab, 0, "first"),
    ],
)
def test_edited_data_is_described_and_reproduced_as_it_is(edit, cli, home, lab):
    scene = edit(lab)
    instruction, command = reproduction(scene)
    assert "Duda" not in data_description(scene.data) and "saved as scene.mlab" in instruction
    save(home / "scene.mlab", scene)
    found = [point["bayes"]["posteriors"] for point in run_printed(cli, command)["points"]]
    assert found == fit_scene(scene).posteriors(scene.coordinates).tolist()


def test_a_colour_is_no_edit_and_many_points_need_a_file(lab):
    assert reproduction(recolour_class(lab, 0, "#123456")) == reproduction(lab)
    assert "only these classes are used: 2, 3" in data_description(remove_class(lab, 0).data)
    crowded = add_points(lab, np.random.default_rng(0).normal(size=(200, 3)))
    assert (
        "--point" not in reproduction(crowded, "mine.mlab")[1]
        and "mine.mlab" in reproduction(crowded, "mine.mlab")[1]
    )
    assert " evaluate lab " in reproduction(replace(lab, points=(), selected=None))[1]


def test_the_advice_for_a_singular_class_works(cli, home):
    (home / "s.csv").write_text(DATA.replace("3,5,f", "3,2,f").replace("1.5", "2"))
    run = cli("classify", "s.csv", "--point=1,2")
    options = [line for line in run.err.splitlines() if line.startswith("  --")]
    assert run.status == 1 and len(options) == 4
    assert [cli("evaluate", "s.csv", *shlex.split(line)).status for line in options] == [0] * 4


def test_describe_gives_each_columns_role(cli, home):
    (home / "s.csv").write_text("id,a,site,class\n1,1.5,p,f\n2,2.5,p,f\n3,7,p,m\n4,9,p,m\n")
    found = cli("describe", "s.csv", "--format", "json").json["columns"]
    assert [column["role"] for column in found] == ["identifier", "feature", "left out", "label"]
    assert re.search(r"site +left out +not numbers", cli("describe", "s.csv").out)


def test_a_typed_point_far_from_every_class_is_marked(cli):
    points = cli("classify", "--point=1,2,1", "--point=390,2,1", "--format", "json").json["points"]
    assert [point["far_from_all"] for point in points] == [False, True]
    assert cli("classify", "--point=390,2,1").out.count("far from every class") == 1
