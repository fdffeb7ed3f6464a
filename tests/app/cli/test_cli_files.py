"""Data files and files of points on the command line."""

import subprocess
import sys

import pytest

DATA = "a,b,sex,site\n1,2,f,p\n2,1.5,f,q\n3,5,f,p\n7,1,m,q\n8,3.5,m,p\n9.5,2,m,q\n,2,m,q\n"


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data.csv").write_text(DATA)
    return tmp_path / "data.csv"


def test_ambiguity_names_the_candidates_and_the_option(cli, data):
    run = cli("describe", data)
    assert (run.status, run.out) == (2, "")
    assert "sex, site" in run.err and "--label" in run.err


def test_options_and_warnings(cli, data):
    run = cli("describe", data, "--label", "3", "--features", "a", "--classes", "m", "--format", "json")
    assert run.json["features"] == ["a"]
    assert [(c["name"], c["count"]) for c in run.json["classes"]] == [("m", 3)]
    assert "Line 8: a is missing." in run.err and "Line 8" in run.json["warnings"][0]


def test_separator_and_encoding(cli, tmp_path):
    (tmp_path / "odd.txt").write_text("πλάτος:class\n1:a\n2:a\n", encoding="cp1253")
    run = cli(
        "describe", tmp_path / "odd.txt", "--separator", ":", "--encoding", "cp1253", "--format", "json"
    )
    assert run.json["features"] == ["πλάτος"]


def test_built_ins_take_the_same_options(cli):
    run = cli("classify", "textbook", "--classes", "1,2", "--features", "x1,x2", "--format", "json")
    assert run.json["classes"] == ["1", "2"]
    assert [point["point"] for point in run.json["points"]] == [[1, 2], [5, 3], [0, 0], [1, 0]]


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_scoring(format, cli, data):
    run = cli("classify", data, "--label", "sex", "--points", data, "--format", format)
    assert run.status == 0 and "data.csv: Rows that lack a feature" in run.err
    if format == "json":
        assert [point["bayes"] and point["bayes"]["decision"] for point in run.json["points"]] == [
            *"fffmmm",
            "m",
        ]
    else:
        assert "9.5 2 m q m m m" in " ".join(run.out.replace(",", " ").split())


def test_other_names_match_by_position_only_when_asked(cli, tmp_path):
    (tmp_path / "points.csv").write_text("a,b,c\n1,2,1\n")
    command = ("classify", "--points", tmp_path / "points.csv", "--format", "json")
    assert "--points-header" in cli(*command).err
    assert cli(*command, "--points-header", "0").json["points"][0]["point"] == [1, 2, 1]


def test_a_singular_model_still_gives_the_euclidean_rule(cli, data, tmp_path):
    (tmp_path / "few.csv").write_text("a,b,class\n1,2,f\n2,1,f\n8,2,m\n9,3,m\n")
    run = cli("classify", tmp_path / "few.csv", "--points", data, "--out", tmp_path / "out.csv")
    assert (run.status, run.out) == (1, "")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("1,2,f,p,f,,,")


def test_test_points_can_be_written_too(cli, tmp_path):
    assert cli("classify", "--out", tmp_path / "out.csv").status == 0
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig") == cli("classify", "--format", "csv").out


def test_refusals(cli, data, tmp_path):
    (tmp_path / "empty").mkdir()
    for arguments, message in [
        (("describe", tmp_path / "absent.csv"), "no file"),
        (("describe", tmp_path / "empty"), "no data files"),
        (("describe", "lab", "--sheet", "2"), "not a data file"),
        (("describe", data, "--encoding", "nonsense"), "encoding nonsense"),
        (("classify", "--points", tmp_path / "absent.csv"), "Cannot read absent.csv"),
        (("classify", "--points", data, "--point", "1,2,3"), "not both"),
        (("classify", "--points", data, "--out", data), "being read"),
        (("classify", "--points", data, "--points-sheet", "9"), "--points-sheet"),
    ]:
        run = cli(*arguments)
        assert run.status == 2 and message in run.err
    assert data.read_text() == DATA


def test_built_ins_load_no_heavy_library():
    script = (
        "import sys; from mahalanobis_lab.app.cli import main; main(['classify', '--classes', '1,2']);"
        "sys.exit(sorted({'polars', 'scipy', 'sklearn', 'chardet'} & set(sys.modules)) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert run.returncode == 0, run.stderr
