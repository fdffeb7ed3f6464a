from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import plain_fit, plain_numbers, random_groups, scene_of
from scipy.spatial import KDTree

from mahalanobis_lab.core.geometry.boundaries import boundaries
from mahalanobis_lab.core.geometry.equations import equation_of
from mahalanobis_lab.core.geometry.intervals import intervals
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.slices import Plane, borders, cross_section, regions
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.viewport import Viewport
from mahalanobis_lab.core.scene.dataset import ClassData, Dataset, Definition
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points
from mahalanobis_lab.core.scene.scene import Scene


def stated(*classes):
    parts = [
        ClassData(
            str(k),
            np.empty((0, len(mean))),
            np.empty(0, int),
            definition=Definition(np.array(mean, float), np.diag(variances).astype(float)),
        )
        for k, (mean, variances) in enumerate(classes)
    ]
    return Scene.of(Dataset.of("stated", tuple(f"x{i + 1}" for i in range(len(classes[0][0]))), parts))


def surfaces(scene, rule="bayes"):
    space = Space.of(scene, fit_scene(scene))
    return space, boundaries(field_in_world(fit_scene(scene), rule, space, space.origin), space.half)


def plain_scores(groups, points):
    return plain_numbers(*plain_fit(groups), [len(g) / sum(map(len, groups)) for g in groups], points)[2]


@pytest.mark.parametrize("seed", range(6))
def test_surfaces_part_the_two_best_classes_and_miss_no_change(seed):
    groups = random_groups(seed, classes=2 + seed)
    space, found = surfaces(scene_of(groups))
    scores, ahead = (
        plain_scores(groups, space.to_data(found.vertices + by * found.normals, space.origin))
        for by in (0, 1e-3)
    )
    assert (
        np.quantile(scores.max(axis=1)[:, None] - np.take_along_axis(scores, found.classes, axis=1), 0.98)
        < 1e-4
    )
    assert (np.diff(np.take_along_axis(ahead, found.classes, axis=1)) > 0).mean() > 0.99
    starts = np.random.default_rng(seed).uniform(-0.97, 0.97, (30_000, 3)) * space.half
    before, after = (
        plain_scores(groups, space.to_data(w, space.origin)).argmax(axis=1) for w in (starts, starts + 0.005)
    )
    gaps = KDTree(found.vertices).query(starts[before != after])[0]
    assert len(gaps) > 50 and np.quantile(gaps, 0.95) < 0.04 and gaps.max() < 0.15


def test_three_surfaces_meet_on_one_crease(lab):
    space, found = surfaces(lab)
    ends = found.edges.reshape(-1, 3)
    creases = ends[(np.abs(ends) < space.half - 1e-6).all(axis=1)]
    spread = np.ptp(
        plain_scores([c.values for c in lab.data.classes], space.to_data(creases, space.origin)), axis=1
    )
    assert len(creases) > 150 and np.quantile(spread, 0.95) < 1e-4


def test_pooling_flattens_the_surfaces(lab):
    pooled = lab.with_settings(covariance="pooled")
    found = surfaces(pooled)[1]
    for pair in [(0, 1), (0, 2), (1, 2)]:
        assert np.ptp(found.normals[(found.classes == pair).all(axis=1)], axis=0).max() < 1e-9
        assert equation_of(pooled, fit_scene(pooled), *pair).kind == "plane"
        assert [term for _, term in equation_of(pooled, fit_scene(pooled), *pair).terms] == [
            "x1",
            "x2",
            "x3",
            "",
        ]


def test_a_class_with_prior_zero_has_no_surface(lab):
    assert np.unique(surfaces(lab.with_settings(priors=(0.5, 0.0, 0.5)))[1].classes, axis=0).tolist() == [
        [0, 2]
    ]
    assert len(surfaces(lab.with_settings(priors=(1.0, 0.0, 0.0)))[1].triangles) == 0


def test_the_textbooks_parabola():
    equation = equation_of(
        stated(([3, 6], [0.5, 2]), ([3, -2], [2, 2])),
        fit_scene(stated(([3, 6], [0.5, 2]), ([3, -2], [2, 2]))),
        0,
        1,
    )
    terms = {term: coefficient for coefficient, term in equation.terms}
    assert equation.kind == "parabola" and terms["x2"] > 0
    assert_allclose(
        [-terms[term] / terms["x2"] for term in ("", "x1", "x1²")], [3.5142, -1.125, 0.1875], atol=6e-5
    )
    assert str(equation) == "−0.75·x1² + 4.5·x1 + 4·x2 − 14.057 = 0"


def test_an_equation_is_the_difference_of_the_scores(lab):
    x1, x2, x3 = point = np.array([1.5, -2, 4])
    values = {
        "x1²": x1**2,
        "x2²": x2**2,
        "x3²": x3**2,
        "x1·x2": x1 * x2,
        "x1·x3": x1 * x3,
        "x2·x3": x2 * x3,
        "x1": x1,
        "x2": x2,
        "x3": x3,
        "": 1,
    }
    (scores,) = plain_scores([c.values for c in lab.data.classes], point[None])
    assert_allclose(
        sum(c * values[term] for c, term in equation_of(lab, fit_scene(lab), 0, 2).terms),
        scores[0] - scores[2],
    )


@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
@pytest.mark.parametrize(
    ("mean", "variances", "kind"),
    [
        ([0, 0, 0], [4, 4, 4], "ellipsoid"),
        ([0, 0, 0], [4, 4, 0.5], "hyperboloid of one sheet"),
        ([0, 0, 0], [9, 0.5, 0.5], "hyperboloid of two sheets"),
        ([0, 0, 0], [4, 0.5, 0.5], "cone"),
        ([0, 0, 2], [4, 4, 1], "elliptic paraboloid"),
        ([0, 0, 2], [4, 0.5, 1], "hyperbolic paraboloid"),
        ([0, 0, 0], [4, 4, 1], "elliptic cylinder"),
        ([0, 0, 0], [4, 0.5, 1], "hyperbolic cylinder"),
        ([0, 2, 0], [4, 1, 1], "parabolic cylinder"),
        ([0, 0, 0], [4, 1, 1], "two parallel planes"),
        ([0, 0, 0], [2, 0.5, 1], "two crossing planes"),
        ([1, 2, 0], [1, 1, 1], "plane"),
        ([0, 0, 0], [1, 1, 1], "none: the classes tie everywhere"),
    ],
)
def test_kinds_of_quadric(mean, variances, kind, unit):
    scene = stated(([0, 0, 0], np.ones(3) * unit**2), (np.array(mean) * unit, np.array(variances) * unit**2))
    assert equation_of(scene, fit_scene(scene), 0, 1).kind == kind


@pytest.mark.parametrize("facing", ["x", "y", "z", "camera"])
@pytest.mark.parametrize("width", [3, 6])
def test_a_slice_has_the_models_decisions_and_the_shells_sections(facing, width):
    groups = random_groups(2, width=width)
    scene = add_points(scene_of(groups), [groups[0].mean(axis=0) + 0.1]).with_view(
        slice=facing, projection="principal"
    )
    space, anchor = Space.of(scene, fit_scene(scene)), scene.coordinates[0]
    plane = Plane.of(scene, space, Viewport.of(scene.camera, space, (800, 600), 12))
    quadrics = field_in_world(fit_scene(scene), "bayes", space, anchor)

    def in_data(places):
        return space.to_data(plane.to_world(places.reshape(-1, 2)), anchor)

    assert_allclose(in_data(plane.to_plane(space.to_world(anchor)))[0], anchor)
    centres = np.stack(np.meshgrid(*[np.linspace(-0.98, 0.98, 50)] * 2), axis=-1)
    assert (
        regions(quadrics, plane, 50).ravel() == plain_scores(groups, in_data(centres)).argmax(axis=1)
    ).all()
    best = np.sort(plain_scores(groups, in_data(borders(quadrics, plane, 200))), axis=1)
    assert np.median(best[:, -1] - best[:, -2]) < 1e-6
    for level, ring in (
        rings := cross_section(fit_scene(scene), space, anchor, plane, 0, (1.0, 2.0))
    ).items():
        assert_allclose(fit_scene(scene).distances(in_data(ring))[:, 0], level)
    assert 2.0 in rings


def test_thresholds_of_one_feature():
    scene = stated(([0], [1]), ([0], [4]))
    assert_allclose(intervals(fit_scene(scene), "bayes").cuts, np.array([-1, 1]) * np.sqrt(8 * np.log(2) / 3))
    shifted = replace(stated(([0], [1]), ([2], [1]))).with_settings(priors=(0.8, 0.2))
    assert_allclose(intervals(fit_scene(shifted), "bayes").cuts, [1 + np.log(4) / 2])
