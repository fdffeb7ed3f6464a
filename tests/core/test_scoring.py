"""Scoring a file of points."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mahalanobis_lab.core import scoring
from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.reading.files import read_file, read_text
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.results.decisions import classify_record
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scoring import Scores


def scores(scene, text):
    return Scores(scene, read_text(text, verbatim=True))


def rows(result):
    return list(csv.DictReader(io.StringIO("".join(result.csv()))))


def test_columns_match_by_name_and_the_rest_is_kept(lab, monkeypatch):
    monkeypatch.setattr(scoring, "_BLOCK_CELLS", 100)
    points = np.random.default_rng(0).normal(0, 4, (40, 3))
    text = "code,X3 ,x1,Bayes,x2\n" + "".join(
        f"{n:03},{z},{x},1.50,{y}\n" for n, (x, y, z) in enumerate(points)
    )
    result = scores(lab, text)
    found = rows(result)
    assert [(row["code"], row["Bayes"]) for row in found] == [(f"{n:03}", "1.50") for n in range(40)]
    assert [row["Bayes (2)"] for row in found] == fit_scene(lab).predict(points).tolist()
    np.testing.assert_allclose(
        [float(row["D 2"]) for row in found], fit_scene(lab).distances(points)[:, 1], rtol=1e-13
    )
    assert [point["line"] for point in json.loads("".join(result.json()))["points"]] == list(range(2, 42))
    assert len("".join(result.text()).splitlines()) == 43
    assert [row[3] for row in result.counts().rows] == [
        sum(r["Bayes (2)"] == k for r in found) for k in "123"
    ]


@pytest.mark.parametrize(
    "text",
    ["1,2,1\n5,3,2\n0,0,0\n1,0,0", "p 1 2 1\nq 5 3 2\nr 0 0 0\ns 1 0 0", "x=[1 5 0 1;2 3 0 0;1 2 0 0]"],
)
def test_without_a_header_json_agrees_with_test_points(text, lab):
    expected = classify_record(lab, Predictions.of(fit_scene(lab), lab.coordinates), np.zeros(4, bool))[
        "points"
    ]
    found = json.loads("".join(scores(lab, text).json()))["points"]
    for ours, theirs in zip(found, expected, strict=True):
        assert {key: ours[key] for key in theirs} == theirs


@pytest.mark.parametrize(
    "text", ["1,2,1", "x1,x2,x3\n1,2,1", "x = [1 2 1]", "x3;x2;x1\n(cm);(cm);(cm)\n1,0;2;1"]
)
def test_a_single_point(text, lab):
    assert [point["point"] for point in json.loads("".join(scores(lab, text).json()))["points"]] == [
        [1, 2, 1]
    ]


def test_bad_rows_stay_in_place(lab, monkeypatch):
    monkeypatch.setattr(scoring, "_BLOCK_CELLS", 15)
    result = scores(lab, "x1;x2;x3\n1,5;2;1\n1;oops;1\n;oops;3\n5;3;2\n")
    found = rows(result)
    assert [(row["x1"], row["x2"], bool(row["Bayes"])) for row in found] == [
        ("1.5", "2", True), ("1", "oops", False), ("", "oops", False), ("5", "3", True),
    ]  # fmt: skip
    assert [row["Note"] for row in found[1:3]] == ["x2 is “oops”, not a number."] * 2
    point = json.loads("".join(result.json()), parse_constant=pytest.fail)["points"][2]
    assert (point["point"], point["bayes"], point["skipped"]) == ([None, None, 3], None, found[2]["Note"])
    assert len(result.table(3).rows) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x1,x2,z\n1,2,3", "lacks these columns: x3"),
        ("1,2\n3,4", "needs 3"),
        ("x1,x1,x2,x3\n1,2,3,4", "more than one"),
    ],
)
def test_columns_that_do_not_fit(text, message, lab):
    with pytest.raises(LabError, match=message):
        scores(lab, text)


def test_a_row_with_an_empty_cell_is_decided_and_marked(lab):
    result = scores(lab.with_losses(None, 0.53), "id,x1,x2,x3\na,1,,1\nb,1,2,1\nc,,NA,?\n")
    first, second, third = rows(result)
    assert (first["Bayes"], first["Min risk"], second["Min risk"], third["Bayes"]) == (
        "1",
        "(rejected)",
        "2",
        "",
    )
    assert first["Note"].startswith("decided without x2") and "without" not in second["Note"]
    assert [float(first[f"Posterior {k}"]) for k in "123"] == pytest.approx(
        [0.441727, 0.311521, 0.246752], abs=1e-6
    )
    point = json.loads("".join(result.json()), parse_constant=pytest.fail)["points"][0]
    assert (point["point"], point["missing"], point["skipped"]) == ([1, None, 1], ["x2"], None)
    assert (point["risk"]["decision"], point["risk"]["rejected"]) == (None, True)
    assert [row[-1] for row in result.counts().rows] == [0, 1, 0, 1]


def test_no_cell_is_a_formula(tmp_path):
    scene = Preview(read_text("x,class\n1,=A1\n2,=A1\n7,@b\n9,@b\n")).scene()
    scores(scene, 'x,=name\n-1.5,"=SUM(1,2)"\n8,-2+3\n+cmd,山\n').save(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfx,'=name,")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as stream:
        found = [row[:3] for row in csv.reader(stream)]
    assert found[1:] == [["-1.5", "'=SUM(1,2)", "'=A1"], ["8", "'-2+3", "'@b"], ["'+cmd", "山", ""]]


def test_a_cancelled_or_failed_save_changes_nothing(lab, tmp_path):
    def cancel(fraction):
        if fraction == 1:
            raise Cancelled

    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(Cancelled):
        scores(lab, "1,2,3").save(path, cancel)
    with pytest.raises(LabError, match="Cannot write"):
        scores(lab, "1,2,3").save(tmp_path / "absent" / "out.csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_square_matrix_of_points_has_one_in_each_row(lab, tmp_path):
    np.save(tmp_path / "points.npy", lab.coordinates[:3])
    assert [row["x1"] for row in rows(Scores(lab, read_file(tmp_path / "points.npy")))] == ["1", "5", "0"]


def test_every_row_below_the_header_stays(lab):
    result = scores(lab, "rating,x1,x2,x3\n\nGood,1,2,1\n,,,\nAverage,5,3,2\nPoor,0,0,0\n,,,\n\n\n")
    empty = ("", "", "The row is empty.")
    assert [(row["rating"], row["Bayes"], row["Note"]) for row in rows(result)] == [
        empty,
        ("Good", "2", "rules disagree"),
        empty,
        ("Average", "3", ""),
        ("Poor", "1", "rules disagree"),
        empty,
    ]
    assert [point["line"] for point in json.loads("".join(result.json()))["points"]] == [2, 3, 4, 5, 6, 7]


def test_blank_rows_of_a_workbook_stay(lab, tmp_path):
    pd.DataFrame({"x1": [1, None, 5], "x2": [2, None, 3], "x3": [1, None, 2]}).to_excel(
        tmp_path / "p.xlsx", index=False
    )
    assert [row["Bayes"] for row in rows(Scores(lab, read_file(tmp_path / "p.xlsx")))] == ["2", "", "3"]


def test_a_row_far_from_every_class_is_marked(lab):
    points = np.random.default_rng(0).normal(0, 14, (200, 3)).round(2)
    # Hotelling's prediction region for a new point: n = 10 and d = 3.
    limit = stats.f.ppf(0.975, 3, 7) * 3 * 9 * 11 / (7 * 10)
    expected = (fit_scene(lab).distances(points) ** 2 > limit).all(axis=1).tolist()
    result = scores(lab, "\n".join(",".join(map(str, point)) for point in points))
    assert [row["Note"].startswith("far from every class") for row in rows(result)] == expected
    assert [point["far_from_all"] for point in json.loads("".join(result.json()))["points"]] == expected
    assert 20 < sum(expected) < 180 and f"every class: {sum(expected)}." in result.counts().note


def test_saving_never_replaces_an_input(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "model.csv").write_text("x,class\n1,a\n2,a\n7,b\n9,b\n")
    (tmp_path / "new.csv").write_text("x\n3\n")
    result = Scores(Preview(read_file("~/model.csv")).scene(), read_file("~/new.csv", verbatim=True))
    for name in ("model.csv", "new.csv"):
        with pytest.raises(LabError, match="being read"):
            result.save(f"~/{name}")
    result.save("~/out.csv")
    assert (tmp_path / "new.csv").read_text() == "x\n3\n" and (tmp_path / "out.csv").exists()
