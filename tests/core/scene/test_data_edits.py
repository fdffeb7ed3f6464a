import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import random_groups, scene_of

from mahalanobis_lab.core import LabError
from mahalanobis_lab.core.reading.choices import Choices
from mahalanobis_lab.core.reading.preview import open_data
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.cautions import data_notes, feature_notes
from mahalanobis_lab.core.scene.dataset import Definition
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points, move_point
from mahalanobis_lab.core.scene.remedies import remedies

STATED = Definition(np.array([1.0, 2, 3]), np.array([[4.0, 1, 0], [1, 2, 0], [0, 0, 1]]), seed=7)


def test_a_defined_class_is_exact_until_its_samples_are_fitted(lab):
    scene = data_edits.define_class(lab, None, "4", STATED, 10)
    drawn = scene.data.classes[3].values
    assert_allclose(fit_scene(scene).covariances[3], STATED.covariance, atol=1e-12)
    assert (drawn == data_edits.define_class(lab, None, "4", STATED, 10).data.classes[3].values).all()
    fitted = data_edits.fit_samples(scene, 3, True)
    assert_allclose(fit_scene(fitted).covariances[3], np.cov(drawn.T))
    assert not np.allclose(
        fit_scene(data_edits.resample_class(fitted, 3)).means[3], fit_scene(fitted).means[3]
    )
    assert_allclose(fit_scene(data_edits.resample_class(scene, 3)).means[3], STATED.mean)


def test_drawn_samples_follow_the_definition(lab):
    drawn = data_edits.define_class(lab, 0, "1", STATED, 90_000).data.classes[0].values
    assert_allclose(drawn.mean(axis=0), STATED.mean, atol=0.03)
    assert_allclose(np.cov(drawn.T), STATED.covariance, atol=0.06)


def test_priors_are_equal_while_a_class_has_no_samples(lab):
    scene = data_edits.define_class(data_edits.delete_sample(lab, (0, 0)), None, "4", STATED, 0)
    scene = scene.with_settings(priors="counts")
    assert list(fit_scene(scene).priors) == [0.25] * 4
    with pytest.raises(LabError, match="no samples to fit"):
        data_edits.fit_samples(scene, 3, True)


def test_priors_and_visibility_follow_a_class_that_is_renamed_or_removed(lab):
    scene = data_edits.rename_class(
        lab.with_settings(priors=(0.5, 0.3, 0.2)).with_view(hidden_classes=("1",)), 0, "10"
    )
    assert (scene.data.names, scene.settings.priors, scene.view.hidden_classes) == (
        ("2", "3", "10"),
        (0.3, 0.2, 0.5),
        ("10",),
    )
    assert_allclose(data_edits.remove_class(scene, 2).settings.priors, [0.6, 0.4])
    with pytest.raises(LabError, match="already a class 2"):
        data_edits.rename_class(lab, 0, " 2 ")


def test_a_row_with_a_gap_counts_only_while_that_column_is_unused():
    groups = random_groups(0)
    groups[0][1, 2] = np.nan
    scene = scene_of(groups)
    assert (
        fit_scene(scene).counts[0] == 24 and fit_scene(data_edits.use_columns(scene, (0, 1))).counts[0] == 25
    )
    moved = data_edits.move_sample(scene, (0, 1), np.array([9.0, 9, 9]))
    assert moved.data.classes[0].values[2].tolist() == [9, 9, 9]
    assert scene.data.classes[0].values[2].tolist() == groups[0][2].tolist()


def test_relabelling_and_moving_keep_the_other_samples(lab):
    relabelled = data_edits.relabel_sample(lab, (0, 4), 2)
    assert fit_scene(relabelled).counts == [9, 10, 11]
    assert relabelled.data.classes[2].values[-1].tolist() == [-2.67, 0.63, 7.39]
    shifted = data_edits.move_class(lab, 1, np.array([1.0, 0, -2]))
    assert_allclose(
        fit_scene(shifted).means - fit_scene(lab).means, [[0, 0, 0], [1, 0, -2], [0, 0, 0]], atol=1e-12
    )
    assert_allclose(fit_scene(shifted).covariances, fit_scene(lab).covariances)


def test_every_remedy_mends_a_singular_class():
    groups = random_groups(1)
    groups[1][:, 2] = 5
    scene = scene_of(groups)
    assert [remedy.name for remedy in remedies(scene, fit_scene(scene))] == [
        "Pool",
        "Shrink",
        "Drop column",
        "Drop class",
    ]
    assert all(
        fit_scene(remedy.change(scene)).problems() == [] for remedy in remedies(scene, fit_scene(scene))
    )


def test_notes_follow_the_features_in_use(tmp_path):
    rows = [f"{i},{i * i % 7},{'' if i in (3, 4) else i % 5},{'ab'[i % 2]}" for i in range(20)]
    (tmp_path / "m.csv").write_text("\n".join(["p,q,r,class", *rows]))
    narrow = open_data(tmp_path / "m.csv", Choices(features=("p", "q")))
    wide = data_edits.use_columns(add_points(narrow, [(1, 2)]), (0, 1, 2))
    assert feature_notes(narrow, fit_scene(narrow)) == []
    assert feature_notes(wide, fit_scene(wide)) == ["Rows left out for lack of a value in r: 2. Lines: 5, 6."]
    assert move_point(wide, 0, (4, 5, 6)).points[0].coordinates == (4, 5, None)
    unticked = data_edits.use_columns(
        open_data(tmp_path / "m.csv", Choices(features=("p", "q", "r"))), (0, 1)
    )
    assert data_notes(unticked, fit_scene(unticked))[-1].startswith(
        "When the file was opened: Rows skipped: 2"
    )


def test_defining_on_some_features_keeps_what_is_known_of_the_others(lab):
    flat = Definition(np.zeros(2), np.array([[5.0, 1], [1, 2]]))
    own = (
        data_edits.define_class(data_edits.use_columns(lab, (0, 1)), 2, "3", flat, 5)
        .data.classes[2]
        .definition
    )
    assert_allclose(
        [own.mean[2], own.covariance[2, 2]], [fit_scene(lab).means[2, 2], fit_scene(lab).covariances[2, 2, 2]]
    )
    stated = data_edits.use_columns(data_edits.define_class(lab, 0, "1", STATED, 5), (0, 2))
    assert data_edits.define_class(stated, 0, "1", flat, 5).data.classes[0].definition.covariance[0, 1] == 1


def test_too_many_features_are_refused():
    with pytest.raises(LabError, match="limit is 200"):
        data_edits.use_columns(scene_of([np.eye(201)]), tuple(range(201)))
