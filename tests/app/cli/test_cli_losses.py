"""Losses, rejecting and missing features through the commands."""

import html
import re
import shlex

import pytest

from mahalanobis_lab.core.saving.archive import save


def test_classify(cli):
    points = cli("classify", "--loss", "0,1,1;1,0,1;4,4,0", "--format", "json").json["points"]
    assert [point["risk"]["decision"] for point in points] == list("2313")
    assert points[0]["risk"]["risks"] == pytest.approx([0.707401, 0.680424, 0.944596], abs=1e-6)
    points = cli("classify", "--reject", "0.53", "--format", "json").json["points"]
    found = [(point["risk"]["decision"], point["risk"]["rejected"]) for point in points]
    assert found == [("2", False), ("3", False), (None, True), (None, True)]
    (point,) = cli("classify", "--point", "1,?,1", "--format", "json").json["points"]
    assert (point["point"], point["missing"], "risk" in point) == ([1, None, 1], ["x2"], False)
    assert point["bayes"]["posteriors"] == pytest.approx([0.441727, 0.311521, 0.246752], abs=1e-6)
    assert "Filling in the mean would give class 3" in cli("classify", "--point", "1,?,1").out
    refused = cli("classify", "--loss", "0,1;4,0")
    assert refused.status == 2 and "must be 3 × 3" in refused.err


def test_evaluate(cli, tmp_path):
    # Two samples each, whose means are 0 and 2 and whose variances over n are 1.
    (tmp_path / "d.csv").write_text("x,class\n-1,a\n1,a\n1,b\n3,b\n")
    source = ("evaluate", tmp_path / "d.csv", "--estimator", "mle", "--format", "json")
    plots = ("--reject-plot", tmp_path / "r.svg", "--minimax-plot", tmp_path / "m.svg")
    found = cli(*source, "--reject", "0.2", "--false-alarm", "5%", *plots).json
    risk = found["rules"]["risk"]
    assert (risk["model_rejected"], risk["model_error"]) == pytest.approx((0.334264, 0.045214), abs=1e-5)
    assert (risk["training"]["rejected"], risk["training"]["errors"], risk["training"]["risk"]) == (2, 0, 0.1)
    assert found["neyman_pearson"]["thresholds"] == pytest.approx([1.644854])
    assert found["minimax"]["prior"] == pytest.approx(0.5) and found["rejection"]["model"]["errors"][0] == 0
    assert all("<svg" in (tmp_path / name).read_text(encoding="utf-8") for name in ("r.svg", "m.svg"))
    assert cli(*source, "--loss", "0,1;4,0").json["rules"]["risk"]["model_risk"] == pytest.approx(
        0.280166, abs=1e-6
    )


@pytest.mark.parametrize("command", ["classify", "describe", "evaluate", "outliers"])
@pytest.mark.parametrize("format", ["table", "csv", "json"])
@pytest.mark.parametrize("source", ["lab", "people"])
def test_every_command_takes_a_cost_and_a_gap(cli, source, command, format):
    point = ("--point", "66,?,44") * (command in ("classify", "outliers"))
    run = cli(command, source, "--reject", "0.4", *point, "--format", format)
    assert run.status == 0 and not re.search(r"(?i)\bnan\b", run.out)


def test_none_removes_a_saved_loss(cli, lab, tmp_path):
    save(tmp_path / "s.mlab", lab.with_losses(None, 0.53))
    source = ("classify", tmp_path / "s.mlab", "--format", "json")
    assert (
        "risk" in cli(*source).json["points"][0]
        and "risk" not in cli(*source, "--reject", "none").json["points"][0]
    )


def test_the_report_and_its_command(cli, display, tmp_path):
    options = ("--loss", "0,1,1;1,0,1;4,4,0", "--reject", "0.69", "--point", "1,?,1", "--point", "1,0,0")
    assert cli("report", *options, "--out", tmp_path / "r.html").status == 0
    page = html.unescape(re.sub("<[^>]*>", "\n", (tmp_path / "r.html").read_text(encoding="utf-8")))
    assert all(
        text in page for text in ("Losses", "P2: Conditional risks", "mean filled in", "the mean loss")
    )
    command = shlex.split(re.search("(?m)^mahalanobis-lab (.*)", page)[1])
    assert cli(*command, "--format", "json").json == cli("classify", *options, "--format", "json").json
