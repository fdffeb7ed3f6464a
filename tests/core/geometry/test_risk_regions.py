"""The minimum-risk rule's regions, the hills, and points that lack features."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal, norm

from mahalanobis_lab.core.geometry.boundaries import boundaries
from mahalanobis_lab.core.geometry.cost_fields import OUTSIDE
from mahalanobis_lab.core.geometry.densities import Curves
from mahalanobis_lab.core.geometry.hills import hills
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.shells import unit_ellipsoid
from mahalanobis_lab.core.geometry.slices import Plane, borders, regions
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.territories import Territory
from mahalanobis_lab.core.geometry.true_view import true_view
from mahalanobis_lab.core.geometry.unmeasured import locus, nearest_to_class
from mahalanobis_lab.core.geometry.viewport import toward_eye
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.point_edits import add_points

LOSS = ((0, 1, 3), (2, 0, 1), (4, 0.5, 0))


def densities(scene, points):
    groups = [c.values[:, scene.columns] for c in scene.data.classes]
    return np.array([multivariate_normal(g.mean(axis=0), np.cov(g.T)).pdf(points) for g in groups]).T


@pytest.mark.parametrize(("loss", "reject"), [(None, 0.3), (LOSS, None), (LOSS, 0.4)])
def test_surfaces_territories_and_slices(lab, loss, reject):
    model = fit_scene(scene := lab.with_losses(loss, reject))
    space = Space.of(scene, model)
    field = field_in_world(model, "risk", space, space.origin)

    def risks(world):
        weights = densities(scene, space.to_data(world, space.origin))
        return weights / weights.sum(axis=1, keepdims=True) @ model.losses

    found = boundaries(field, space.half)
    own = np.take_along_axis(risks(found.vertices), found.classes, axis=1)
    assert len(own) > 3000 and np.quantile(own.max(axis=1) - risks(found.vertices).min(axis=1), 0.99) < 2e-3
    ahead = np.take_along_axis(risks(found.vertices + 1e-3 * found.normals), found.classes, axis=1)
    assert (np.diff(ahead) < np.diff(own)).mean() > 0.999
    shell = unit_ellipsoid(model, space, 0).scaled(3)
    for action in range(len(model.actions)):
        solid = Territory.of(field, action, shell).surface()
        corners = solid.vertices[solid.triangles]
        ball = np.random.default_rng(0).uniform(-1, 1, (200_000, 3))
        wins = (risks(shell.centre + ball @ shell.axes).argmin(axis=1) == action) & (
            (ball**2).sum(axis=1) < 1
        )
        assert np.linalg.det(corners).sum() / 6 == pytest.approx(
            8 * np.linalg.det(shell.axes) * wins.mean(), rel=0.05
        )
        assert OUTSIDE in solid.classes
    plane, line = Plane(np.zeros(3), np.eye(3)[:2]), (np.arange(80) + 0.5) / 40 - 1
    pixels = plane.to_world(np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2))
    assert (regions(field, plane, 80).ravel() == risks(pixels).argmin(axis=1)).all()


def test_the_curves_of_one_feature(lab):
    scene = replace(lab, columns=(0,)).with_losses(LOSS, None).with_settings(priors=(0.5, 0.3, 0.2))
    model, positions = fit_scene(scene), np.linspace(-1, 1, 9)
    space = Space.of(scene, model)
    x = space.origin[0] + positions * space.backward[0, 0]
    plain = np.array(
        [norm(c.values[:, 0].mean(), c.values[:, 0].std(ddof=1)).pdf(x) for c in lab.data.classes]
    )
    weighted = plain * model.priors[:, None]
    wanted = {
        "densities": plain,
        "weighted": weighted,
        "posteriors": weighted / weighted.sum(axis=0),
        "ratio": np.log(plain[[2]] / plain[[0]]),
        "risks": np.array(LOSS).T @ weighted / weighted.sum(axis=0),
    }
    for kind, values in wanted.items():
        assert_allclose(Curves.of(model, space, kind, (0, 2)).values(positions), values)


def test_hills_are_the_weighted_densities(lab):
    scene = replace(lab, columns=(0, 2)).with_view(hills=True).with_settings(priors=(0.5, 0.3, 0.2))
    model = fit_scene(scene)
    space = Space.of(scene, model)
    curves = Curves.of(model, space, "weighted", (0, 1, 2))
    found = hills(curves, {k: unit_ellipsoid(model, space, k) for k in range(3)})
    wanted = densities(scene, space.to_data(found.vertices, space.origin)) * model.priors
    heights = found.vertices[:, 2] / space.half[2] * curves.axis.high
    assert_allclose(heights, np.take_along_axis(wanted, found.classes, axis=1)[:, 0])
    a, b, c = found.vertices[found.triangles.T]
    faces = np.cross(b - a, c - a)
    sizes = np.linalg.norm(faces, axis=1)
    assert ((faces * found.normals[found.triangles[:, 1]]).sum(axis=1) >= 0.97 * sizes).all()


def test_a_line_and_a_plane(lab):
    model = fit_scene(lab)
    space, line, plane = Space.of(lab, model), np.array([1, np.nan, 1]), np.array([5, np.nan, np.nan])
    box = np.outer((-1, 1), space.half)
    ends, corners = (space.to_data(locus(space, point, box), space.origin) for point in (line, plane))
    assert_allclose(sorted(ends.tolist()), [[1, space.axes[1].low, 1], [1, space.axes[1].high, 1]])
    assert_allclose(corners[:, 0], [5] * 4)
    assert len(locus(space, np.array([500, np.nan, np.nan]), box)) == 0
    along = np.column_stack([np.ones(20_001), np.linspace(-10, 10, 20_001), np.ones(20_001)])
    for k, best in enumerate(model.distances(along).argmin(axis=0)):
        assert_allclose(
            space.to_data(nearest_to_class(model, space, line, k), space.origin), along[best], atol=1e-3
        )
    assert_allclose(
        np.abs(toward_eye(true_view(add_points(lab, [line]), model, space)[0])), [0, 1, 0], atol=1e-9
    )


def test_two_rows_hold_all_the_regions_of_one_feature(lab):
    model = fit_scene(scene := replace(lab, columns=(0,)).with_losses(None, 0.55))
    space = Space.of(scene, model)
    field, plane = field_in_world(model, "risk", space, space.origin), Plane(np.zeros(3), np.eye(3)[:2])

    def risks(positions):
        weights = densities(scene, space.origin[0] + positions * space.backward[0, 0])
        return weights / weights.sum(axis=1, keepdims=True) @ model.losses

    expected = risks((np.arange(300) + 0.5) / 150 - 1).argmin(axis=1)
    assert regions(field, plane, 300, 2).tolist() == [expected.tolist()] * 2
    lines = borders(field, plane, 300, 2)
    assert len(lines) == np.count_nonzero(np.diff(expected)) > 1
    assert_allclose(np.sort(lines[..., 1]), [[-1, 1]] * len(lines))
    assert_allclose(*np.sort(risks(lines[..., 0].ravel())).T[:2], atol=1e-5)
