"""Labels, features and classes: guessed, chosen, and applied to existing scenes."""

import numpy as np
import pytest
from sklearn.datasets import load_digits

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.reading import delimited
from mahalanobis_lab.core.reading.choices import Choices, Layout
from mahalanobis_lab.core.reading.selection import narrowed
from mahalanobis_lab.core.scene.fitting import fit_scene

RANDOM = np.random.default_rng(2)
A, B = RANDOM.normal(size=(2, 60)).round(3)
CODES = np.repeat([1, 2, 3], 20)
WORDS = np.tile(["f", "m"], 30)


def table(header=True, **columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [*[columns] * header, *rows])


@pytest.mark.parametrize(
    ("columns", "label", "features"),
    [
        ({"sex": WORDS, "类别": CODES, "a": A}, "类别", ("a",)),
        (
            {"species": WORDS, "island": np.tile(list("pqr"), 20), "a": A, "year": CODES + 2006},
            "species",
            ("a",),
        ),
        ({"a": A, "b": B, "quality": RANDOM.integers(3, 9, 60)}, "quality", ("a", "b")),
        ({"k": CODES, "a": A, "proline": RANDOM.integers(300, 1500, 60)}, "k", ("a", "proline")),
        ({"a": A, "b": B, "age": RANDOM.integers(20, 40, 60)}, None, ("a", "b", "age")),
        ({"x": A, "y": B}, None, ("x", "y")),
        ({"x": A, "y": RANDOM.integers(20, 40, 60)}, None, ("x", "y")),
        ({"a": A, "rare": [1.5, *[""] * 59], "label": CODES}, "label", ("a",)),
        ({"PatientID": RANDOM.permutation(900)[:60], "a": A, "colour": WORDS}, "colour", ("a",)),
        ({"name": [f"n{n}" for n in range(60)], "a": A, "b": B}, None, ("a", "b")),
        ({"a": A, "target": CODES, "target_name": np.repeat(list("pqr"), 20)}, "target_name", ("a",)),
        ({f"q{n}": RANDOM.integers(1, 6, 60) for n in range(3)}, None, ("q0", "q1", "q2")),
        ({"sex": WORDS, "a": A, "site": np.tile(list("pqr"), 20)}, "?", ()),
    ],
)
def test_guesses(columns, label, features, preview):
    shown = preview(table(**columns))
    if label == "?":
        assert shown.problem.setting == "label" and shown.rows()
        assert preview(table(**columns), label="site").problem is None
    else:
        assert (None if shown.label is None else shown.names[shown.label]) == label
        assert shown.scene().features == features


def test_numeric_labels_are_whole_and_in_natural_order(preview):
    scene = preview(table(False, a=A, b=B, c=np.tile(["10.0", "2", "2.0", "1e1"], 15))).scene()
    assert (scene.data.names, fit_scene(scene).counts) == (("2", "10"), [30, 30])


def test_labels_keep_their_text(preview):
    names = ["007", "None", "=1+1", "Setosa", "setosa", "caf\u00e9", "cafe\u0301", "#1"]
    scene = preview(table(label=np.tile(names, 5), a=A[:40])).scene()
    assert set(scene.data.names) == set(names) - {"cafe\u0301"}
    assert any("only by case" in note and "Setosa, setosa" in note for note in scene.data.notes)


def test_ids_stay_available_as_columns(preview):
    shown = preview(table(id=range(60), a=A, b=B, note=WORDS, label=CODES))
    assert [column.role for column in shown.columns] == [
        "identifier",
        "feature",
        "feature",
        "left out",
        "label",
    ]
    scene = shown.scene()
    assert (scene.data.columns, scene.columns) == (("id", "a", "b"), (1, 2))


def test_choices(preview):
    text = table(a=A, b=B, sex=WORDS, label=CODES)
    scene = preview(text, label="3", features=("B", "a"), classes=("m",)).scene()
    assert (scene.data.names, scene.features) == (("m",), ("b", "a"))
    np.testing.assert_array_equal(fit_scene(scene).samples[0].values, np.c_[B, A][1::2])
    assert fit_scene(preview(text, label="none").scene()).counts == [60]
    for choice in ({"label": "z"}, {"features": ("sex",)}, {"features": ()}, {"classes": ("9",)}):
        assert preview(text, **choice).problem.setting in choice


def test_a_class_without_a_complete_row_is_named(preview):
    scene = preview(table(a=A, b=np.where(CODES == 2, np.nan, B), label=CODES)).scene()
    assert scene.data.names == ("1", "3")
    assert "These classes have no complete row: 2." in scene.data.notes


def test_narrowing_a_scene_keeps_its_points_and_fits_its_settings(lab):
    start = lab.with_settings(priors=(0.6, 0.2, 0.2), units=(("x3", 2.0),)).with_view(whitened_class="3")
    scene = narrowed(start, Choices(features=("x2", "1"), classes=("2", "1")))
    assert (scene.data.names, scene.features, scene.view.whitened_class) == (("1", "2"), ("x2", "x1"), None)
    np.testing.assert_allclose(fit_scene(scene).priors, [0.75, 0.25])
    np.testing.assert_array_equal(scene.coordinates, lab.coordinates[:, [1, 0]])
    assert fit_scene(narrowed(lab, Choices(label="none"))).counts == [30]
    for choices in (Choices(label="x1"), Choices(Layout(sheet="1")), Choices(classes=("4",))):
        with pytest.raises(LabError):
            narrowed(lab, choices)


SHUFFLED = RANDOM.permutation(CODES)
COUNTS = np.where(RANDOM.random(60) < 0.03, RANDOM.integers(1, 40, 60), 0) + np.r_[1:13, [0] * 48] * 3


@pytest.mark.parametrize(
    ("header", "columns", "roles"),
    [
        (False, {"id": RANDOM.integers(10**6, 10**7, 60), "k": WORDS, "a": A, "b": B}, "ILFF"),
        (False, {"income": RANDOM.integers(20_000, 90_000, 60), "a": A, "k": WORDS}, "FFL"),
        (True, {"a": A, "visits": COUNTS, "class": WORDS}, "FFL"),
        (False, {"age": np.repeat(range(30, 40), 6), "a": A, "b": B, "k": SHUFFLED % 2 + 1}, "FFFL"),
        (False, {"a": A, "sex": np.arange(60) % 2, "b": B, "grade": SHUFFLED, "k": CODES - 1}, "FFFFL"),
        (False, {"n": range(1, 61), "k": np.tile(range(1, 13), 5), "a": A, "b": B}, "ILFF"),
        (
            True,
            {"trial": np.tile(range(1, 21), 3), "kind of leaf": np.repeat(list("pqr"), 20), "a": A},
            "ILF",
        ),
        (True, {"shade": WORDS, "a": A, "edible": np.repeat(["yes", "no"], 30)}, "-FL"),
        (False, {"k": np.repeat(list("pqr"), 20), "a": A, "b": B, "code": CODES}, "LFF-"),
        (True, {"a": A, "batch": [7] * 60, "again": A, "class": WORDS}, "F--L"),
        (True, {"a": A, **{f"q{n}": RANDOM.integers(0, 2, 60) for n in range(4)}}, "FFFFF"),
    ],
)
def test_every_column_has_one_role_and_what_is_guessed_is_said(header, columns, roles, preview):
    shown = preview(table(header, **columns))
    letters = {"label": "L", "feature": "F", "identifier": "I", "left out": "-"}
    assert "".join(letters[column.role] for column in shown.columns) == roles
    notes = " ".join(shown.scene().data.notes)
    for column in shown.columns:
        assert column.reason and (column.role == "feature" or column.name == "class" or column.name in notes)
    assert fit_scene(shown.scene()).problems() == []


def test_every_pixel_that_varies_in_the_digits_is_a_feature(preview):
    digits = load_digits()
    scene = preview(
        table(False, **{str(n): c for n, c in enumerate([*digits.data.T, digits.target])})
    ).scene()
    assert fit_scene(scene).counts == np.bincount(digits.target).tolist()
    assert list(scene.columns) == np.flatnonzero(digits.data.std(axis=0) > 0).tolist()


@pytest.mark.parametrize(
    ("labels", "missing", "classes"),
    [
        (["p", "q", "#NULL!", ".", "?", "#DIV/0!"], None, ("p", "q")),
        (["EU", "SA", "NA"], None, ("EU", "NA", "SA")),
        (["Europe", "Asia", "NA"], None, ("Asia", "Europe")),
        (["Europe", "NA", "未知"], ("未知",), ("Europe", "NA")),
        (["1", "2", "9.0"], ("9",), ("1", "2")),
        (["2.1", "2.10", "2.2"], None, ("2.1", "2.10", "2.2")),
        (["#1", "#2", "other"], None, ("#1", "#2", "other")),
        (["#f00", "%x", "blue"], None, ("#f00", "%x", "blue")),
        (["p", "q", "#p", "# q"], None, ("p", "q")),
        (["9007199254740992", "9007199254740993"], None, ("9007199254740992", "9007199254740993")),
    ],
)
@pytest.mark.parametrize("block", [100, 1 << 20])
def test_which_cells_are_labels(labels, missing, classes, block, preview, monkeypatch):
    monkeypatch.setattr(delimited, "_HEAD_BYTES", block)
    scene = preview(table(label=np.tile(labels, 60)[:60], a=A, b=B), missing=missing).scene()
    assert scene.data.names == classes and set(fit_scene(scene).counts) == {60 // len(labels)}


def test_merged_spellings_are_named(preview):
    notes = preview(table(label=np.tile(["1", "1.0", "2"], 20), a=A)).scene().data.notes
    assert "These spellings were read as one label: 1, 1.0." in notes


@pytest.mark.parametrize(
    ("code", "rows", "missing", "dropped", "note"),
    [
        (-999, [3], None, True, "-999 was taken"),
        (-99.9, [3, 40], None, True, "-99.9 was taken"),
        (9999, [3, 40], None, True, "9999 was taken"),
        (999, [3], None, False, "may mean no value"),
        (99, [3, 40], None, False, "may mean no value"),
        (99, [3, 40], ("99",), True, "a is missing"),
        (-999, [3], ("NA",), False, ""),
        (390, [3], None, False, ""),
    ],
)
def test_numbers_that_stand_for_no_value(code, rows, missing, dropped, note, preview):
    values = A.copy()
    values[rows] = code
    scene = preview(table(a=values, b=B, label=["k"] * 60), missing=missing).scene()
    assert fit_scene(scene).means[0, 0] == pytest.approx(
        (np.delete(values, rows) if dropped else values).mean()
    )
    assert note in " ".join(scene.data.notes) and bool(note) == bool(scene.data.notes)


def test_a_wide_range_holds_no_code(preview):
    values = np.r_[-999, 999, 999, RANDOM.integers(-900, 900, 57)]
    assert preview(table(a=values, label=["k"] * 60)).scene().data.notes == ()
