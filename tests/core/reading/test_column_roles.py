"""Labels, features and classes: guessed, chosen, and applied to existing scenes."""

import numpy as np
import pytest

from mahalanobis_lab.core.errors import LabError
from mahalanobis_lab.core.reading.choices import Choices, Layout
from mahalanobis_lab.core.reading.selection import narrowed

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
        ({f"q{n}": RANDOM.integers(1, 6, 60) for n in range(3)}, "?", ()),
        ({"sex": WORDS, "a": A, "site": np.tile(list("pqr"), 20)}, "?", ()),
    ],
)
def test_guesses(columns, label, features, preview):
    shown = preview(table(**columns))
    if label == "?":
        assert shown.problem.setting == "label" and len(shown.label_candidates) > 1 and shown.rows()
        assert preview(table(**columns), label=shown.label_candidates[0]).problem is None
    else:
        assert (None if shown.label is None else shown.names[shown.label]) == label
        assert shown.scene().features == features


def test_numeric_labels_are_whole_and_in_natural_order(preview):
    scene = preview(table(False, a=A, b=B, c=np.tile(["10.0", "2", "2.0", "1e1"], 15))).scene()
    assert (scene.data.names, scene.model.counts) == (("2", "10"), [30, 30])


def test_labels_keep_their_text(preview):
    names = ["007", "None", "=1+1", "Setosa", "setosa", "caf\u00e9", "cafe\u0301", "#1"]
    scene = preview(table(label=np.tile(names, 5), a=A[:40])).scene()
    assert set(scene.data.names) == set(names) - {"cafe\u0301"}
    assert any("only by case" in note and "Setosa, setosa" in note for note in scene.data.notes)


def test_ids_stay_available_as_columns(preview):
    shown = preview(table(id=range(60), a=A, b=B, note=WORDS, label=CODES))
    assert [column.kind for column in shown.columns] == ["id", "number", "number", "text", "number"]
    scene = shown.scene()
    assert (scene.data.columns, scene.columns) == (("id", "a", "b"), (1, 2))


def test_choices(preview):
    text = table(a=A, b=B, sex=WORDS, label=CODES)
    scene = preview(text, label="3", features=("B", "a"), classes=("m",)).scene()
    assert (scene.data.names, scene.features) == (("m",), ("b", "a"))
    np.testing.assert_array_equal(scene.model.samples[0].values, np.c_[B, A][1::2])
    assert preview(text, label="none").scene().model.counts == [60]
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
    np.testing.assert_allclose(scene.model.priors, [0.75, 0.25])
    np.testing.assert_array_equal(scene.coordinates, lab.coordinates[:, [1, 0]])
    assert narrowed(lab, Choices(label="none")).model.counts == [30]
    for choices in (Choices(label="x1"), Choices(Layout(sheet="1")), Choices(classes=("4",))):
        with pytest.raises(LabError):
            narrowed(lab, choices)
