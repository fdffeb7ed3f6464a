import numpy as np
import pytest

from mahalanobis_lab.core.saving.archive import save
from mahalanobis_lab.core.scene.row_edits import exclude_rows, split_rows


def test_check(cli):
    found = cli("check", "--format", "json").json
    assert (found["box_m"]["statistic"], found["box_m"]["df"]) == pytest.approx((26.8624, 12), abs=1e-4)
    assert [found["wilks"]["lambda"], *found["discriminant_shares"]] == pytest.approx(
        [0.754335, 0.891888, 0.108112], abs=1e-6
    )
    assert len(found["mardia"]) == len(found["feature_f"]) == 3
    assert "Error without it" in cli("check", "iris", "--without-each").out
    assert cli("check", "--format", "csv").out.count("\n") == 9
    alone = cli("check", "people", "--format", "json")
    assert alone.status == 0 and alone.json["box_m"] is alone.json["feature_f"] is None


def test_a_test_file_of_the_samples_gives_the_training_figures(cli, lab, tmp_path):
    lines = [f"{c.name},{z},{x},{y}" for c in lab.data.classes for x, y, z in c.values]
    (tmp_path / "t.csv").write_text("\n".join(["truth,x3,x1,x2", *lines]))
    found = cli(
        "evaluate", "--test", tmp_path / "t.csv", "--reject", "0.53", "--pair", "1,2", "--format", "json"
    ).json
    assert all(rule["training"].items() <= rule["test"].items() for rule in found["rules"].values())
    assert found["roc"]["samples"]["held_out"] and found["rules"]["bayes"]["test"]["sensitivity"] == [
        0.7,
        0.8,
        0.9,
    ]
    assert (
        cli("evaluate", "--test", tmp_path / "t.csv", "--format", "csv")
        .out.splitlines()[3]
        .startswith("Bayes,6,30,0.2,")
    )
    (tmp_path / "u.csv").write_text("x1,x2,x3\n1,2,3\n")
    assert "--test-label" in cli("evaluate", "--test", tmp_path / "u.csv").err


def test_a_split_and_the_comparison(cli):
    found = cli("evaluate", "iris", "--split", "30%", "--compare", "--format", "json").json
    assert (found["rules"]["bayes"]["test"]["samples"], found["rules"]["bayes"]["training"]["samples"]) == (
        45,
        105,
    )
    assert list(found["models"]) == ["qda", "shrunk", "lda", "naive_bayes", "nearest_mean"]
    assert found["models"]["qda"]["errors"] == found["rules"]["bayes"]["leave_one_out"]["errors"]


def test_the_report_says_what_was_set_aside(cli, display, lab, tmp_path):
    save(tmp_path / "s.mlab", split_rows(exclude_rows(lab, {0: np.array([4])}), 0.2, 0))
    assert cli("report", tmp_path / "s.mlab", "--out", tmp_path / "r.html").status == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(
        text in page
        for text in ("excluded by hand, and not fitted: 1. Lines: 5.", "on the test rows", "classify s.mlab")
    )
