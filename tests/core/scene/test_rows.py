"""Identifiers, rows that are set aside, test files, and data in memory."""

import csv
import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import assert_same_scene

from mahalanobis_lab.core import LabError, fit, outliers
from mahalanobis_lab.core.reading.files import read_text
from mahalanobis_lab.core.reading.in_memory import scene_from_memory
from mahalanobis_lab.core.reading.labelled_rows import with_test_file
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.results.rows import Rows
from mahalanobis_lab.core.saving.archive import load, save
from mahalanobis_lab.core.scene import data_edits, row_edits
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.fitting import fit_scene

VALUES = np.random.default_rng(0).normal(size=(40, 2)).round(3) + np.arange(40)[:, None] % 2
LABELS = np.array(["a", "b"] * 20)


@pytest.fixture
def scene():
    lines = [
        f"S{i},{x},{y},{'=note' * (i == 3)},{k}"
        for i, ((x, y), k) in enumerate(zip(VALUES, LABELS, strict=True))
    ]
    return Preview(read_text("\n".join(["id,x,y,remark,class", *lines, "S40,1,,,a"]))).scene()


def listed(scene, chosen="all", column=0, descending=False):
    rows = Rows.of(scene, fit_scene(scene), 0.9)
    order = rows.ordered(rows.passing(chosen, None), column, descending)
    return list(csv.DictReader(io.StringIO("".join(rows.csv(order)))))


def test_every_row_is_listed_with_its_text_and_its_figures(scene):
    rows, model = listed(scene), fit(VALUES, LABELS)
    assert [row["id"] for row in rows] == [f"S{i}" for i in range(41)] and rows[3]["remark"] == "'=note"
    assert [row["Bayes"] for row in rows] == model.predict([*VALUES, [1, np.nan]]).tolist()
    assert_allclose([float(row["Posterior"]) for row in rows[:40]], model.posteriors(VALUES).max(axis=1))
    assert_allclose([float(row["Tail"]) for row in rows[1:40:2]], outliers(model).classes[1].tails())
    assert (rows[40]["Not fitted"], rows[40]["y"], rows[40]["Line"]) == ("incomplete", "", "42")
    assert listed(scene, "misses") == [row for row in rows if row["Class"] != row["Bayes"]]
    assert listed(scene, "outliers") == [row for row in rows if float(row["Tail"]) < 0.1] != []
    assert listed(scene, column=5, descending=True) == sorted(rows, key=lambda row: -float(row["D"]))


def test_identifiers_follow_their_rows_through_edits_and_files(scene, tmp_path):
    edited = data_edits.relabel_sample(data_edits.delete_sample(scene, (0, 0)), (1, 0), 0)
    edited = row_edits.exclude_rows(data_edits.add_sample(edited, 1, np.zeros(2)), {1: np.array([0])})
    save(tmp_path / "s.mlab", edited)
    assert_same_scene(load(tmp_path / "s.mlab"), edited)
    rows = listed(load(tmp_path / "s.mlab"))
    assert [(row["id"], row["Class"], row["Not fitted"]) for row in (*rows[:3], rows[-1])] == [
        ("S1", "a", ""), ("S2", "a", ""), ("S3", "b", "excluded"), ("", "b", ""),
    ]  # fmt: skip


def test_the_fit_follows_excluded_rows(scene):
    fewer = row_edits.exclude_rows(scene, {0: np.array([0, 2])})
    model, kept = fit_scene(fewer, fit_scene(scene)), np.delete(np.arange(40), [0, 4])
    assert_allclose(model.covariances, fit(VALUES[kept], LABELS[kept]).covariances)
    assert warnings_of(fewer, model)[-1] == "Rows excluded by hand, and not fitted: 2. Lines: 2, 6."
    assert float(listed(fewer, "excluded")[0]["Tail"]) == pytest.approx(
        outliers(model).of_points(VALUES[0]).tails[0, 0]
    )
    assert_same_scene(row_edits.restore_rows(fewer), scene)
    with pytest.raises(LabError, match="without a sample"):
        row_edits.exclude_rows(scene, {1: np.arange(20)})


def test_a_split_is_stratified_seeded_and_replaces_the_last(scene):
    split = row_edits.split_rows(scene, 0.3, 1)
    assert fit_scene(split).counts == [14, 14] and [
        len(part) for part in row_edits.held_out_points(split)
    ] == [6, 6]
    assert_same_scene(row_edits.split_rows(row_edits.split_rows(scene, 0.5, 2), 0.3, 1), split)
    assert listed(row_edits.split_rows(scene, 0.3, 2), "test") != listed(split, "test")
    assert_same_scene(row_edits.without_test_rows(split), scene)


def test_a_test_file_is_matched_by_name_and_never_fitted(scene):
    text = "kind;y;ID;x\nb;1,5;T1;2\na;;T2;0\nc;1;T3;1\n;1;T4;1\nb;oops;T5;1\na;0;T6;0\n"
    tested, notes = with_test_file(scene, read_text(text))
    assert [part.tolist() for part in row_edits.held_out_points(tested)][1] == [[2, 1.5]]
    assert [row["id"] for row in listed(tested)[-4:]] == ["S40", "T1", "T2", "T6"]
    assert "Rows skipped: 2" in notes[-2].text and "no such class: 1 (c)" in notes[-1].text
    assert_array_equal(fit_scene(tested).covariances, fit_scene(scene).covariances)
    assert listed(row_edits.without_test_rows(tested)) == listed(scene)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n3,4", "No column holds"),
        ("x,y,p,q\n1,2,a,b\n3,4,b,a", "Any of these"),
        ("x,class\n1,a", "lacks"),
    ],
)
def test_a_test_file_that_does_not_fit(scene, text, cause):
    with pytest.raises(LabError, match=cause):
        with_test_file(scene, read_text(text))


def test_data_in_memory():
    columns = {"x": VALUES[:, 0], "y": VALUES[:, 1], "species": LABELS}
    frame = pd.DataFrame(columns, index=[f"S{i}" for i in range(40)]).astype(
        {"species": "category", "x": "Float64"}
    )
    given = [(VALUES, LABELS, None), (frame, None, None), (frame[["x", "y"]], frame["species"], None)]
    for arguments in [*given, (pl.DataFrame(columns), None, "species"), (columns, None, "species")]:
        assert_allclose(fit_scene(scene_from_memory(*arguments)).means, fit(VALUES, LABELS).means)
    assert listed(scene_from_memory(frame))[5]["id"] == "S5"
    counting = scene_from_memory(np.column_stack([np.arange(40), np.arange(40) % 2]))
    assert (counting.data.names, counting.features) == (("all",), ("x1", "x2"))
    with pytest.raises(LabError, match="same number of rows"):
        scene_from_memory(VALUES, LABELS[1:])
