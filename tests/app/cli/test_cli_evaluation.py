import csv
from dataclasses import replace

import numpy as np
import pytest

from mahalanobis_lab.core import outliers
from mahalanobis_lab.core.results.outliers import ranked_samples
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Scene


def with_first_class(scene, values):
    first = replace(scene.data.classes[0], values=values, lines=np.arange(len(values)) + 101)
    return Scene.of(replace(scene.data, classes=(first, *scene.data.classes[1:])))


def test_evaluate_as_json(cli):
    run = cli("evaluate", "--format", "json")
    bayes = run.json["rules"]["bayes"]
    assert (run.status, run.json["classes"], run.json["warnings"]) == (0, ["1", "2", "3"], [])
    assert (bayes["training"]["errors"], bayes["leave_one_out"]["errors"]) == (6, 15)
    assert np.sum(bayes["leave_one_out"]["confusion"], axis=1).tolist() == [10, 10, 10]
    assert bayes["model_error"] == pytest.approx(0.32238, abs=1e-4)
    assert [pair["classes"] for pair in run.json["bounds"]] == [["1", "2"], ["1", "3"], ["2", "3"]]


def test_evaluate_as_table_and_csv(cli):
    lines = [" ".join(line.split()) for line in cli("evaluate").out.splitlines()]
    assert "Bayes 20 % (6/30) 50 % (15/30) 32.24 %" in lines
    assert "Bayes: Leave-one-out" in lines
    rows = list(csv.DictReader(cli("evaluate", "--format", "csv").out.splitlines()))
    assert [row["Leave-one-out errors"] for row in rows] == ["19", "16", "15"]
    assert "±" in cli("evaluate", "iris").out


def test_pair_experiment_and_plots(cli, tmp_path):
    files = {"--roc-plot": "a.png", "--bounds-plot": "b.svg", "--experiment-plot": "c.PDF"}
    options = [word for option, name in files.items() for word in (option, tmp_path / name)]
    record = cli(
        "evaluate", "--pair", "3,1", "--sizes", "2,20", "--repeats", 3, "--format", "json", *options
    ).json
    assert record["roc"]["classes"] == ["3", "1"]
    assert record["experiment"]["sizes"] == [2, 20]
    assert record["experiment"]["curves"]["bayes"]["test"][0] is None
    assert [(tmp_path / name).read_bytes()[:4] for name in files.values()] == [b"\x89PNG", b"<?xm", b"%PDF"]
    assert cli("evaluate", "--sizes", "9", "--repeats", 2, "--format", "csv").out.startswith(
        "Samples a class,"
    )


def test_a_singular_class_leaves_the_euclidean_rule_and_the_other_classes(cli, lab, monkeypatch):
    scene = with_first_class(lab, lab.data.classes[0].values[:3])
    for command in ("evaluate", "outliers"):
        monkeypatch.setattr(f"mahalanobis_lab.app.cli.{command}.scene_from", lambda *_: scene)
        assert [cli(command, "--format", format).status for format in ("table", "csv", "json")] == [1, 1, 1]
    rules = cli("evaluate", "--format", "json").json["rules"]
    assert rules["bayes"] is rules["mahalanobis"] is None
    assert rules["euclidean"]["training"]["samples"] == 23
    assert [entry is None for entry in cli("outliers", "--format", "json").json["cutoffs"]] == [
        True,
        False,
        False,
    ]


def test_outliers_of_one_group(cli, tmp_path):
    record = cli("outliers", "people", "--format", "json", "--plot", tmp_path / "q.svg").json
    assert sorted(sample["line"] for sample in record["samples"]) == [1, 2, 3, 4, 5]
    assert record["points"][0]["tails"] == pytest.approx([0.21], abs=0.005)
    assert "<svg" in (tmp_path / "q.svg").read_text(encoding="utf-8")
    assert "far from every class" in cli("outliers", "--point", "-90,0,0").out


def test_long_lists_are_cut_and_say_so(cli):
    run = cli("outliers", "iris")
    assert "Only the 50 least probable of 150" in run.out and "--top 0" in run.err
    assert "Only the" not in cli("outliers", "iris", "--top", 0).out
    rows = list(csv.DictReader(cli("outliers", "iris", "--format", "csv").out.splitlines()))
    tails = [float(row["Tail probability"]) for row in rows]
    assert len(rows) == 150 and tails == sorted(tails)
    assert [row["Outlier"] == "yes" for row in rows] == [tail < 0.025 for tail in tails]


def test_lines_skip_incomplete_rows(lab):
    values = lab.data.classes[0].values.copy()
    values[1, 0], values[6] = np.nan, 500
    scene = with_first_class(lab, values)
    (worst,) = ranked_samples(scene, outliers(fit_scene(scene)), 1)
    assert (worst.group, worst.row, worst.line, worst.outlier) == (0, 5, 107, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("evaluate --pair 1,9", "The classes are: 1, 2, 3"),
        ("evaluate --pair 1,1", "two different"),
        ("evaluate people --pair a,b", "only one"),
        ("evaluate people --experiment", "two classes"),
        ("evaluate --sizes 1.5", "whole numbers"),
        ("evaluate --seed=-1", "0 or more"),
        ("evaluate --roc-plot a.txt", ".png, .svg or .pdf"),
        ("outliers --plot no/such/a.png", "no folder"),
        ("outliers --coverage 95", "between 0 and 1"),
        ("outliers --top=-1", "0 for all"),
    ],
)
def test_refusals(cli, arguments, words):
    run = cli(*arguments.split())
    assert (run.status, run.out) == (2, "")
    assert words in run.err
