from collections import Counter

import numpy as np
import pytest
import pyvista
from numpy.testing import assert_allclose
from reference import scene_of
from scipy.spatial.transform import Rotation

from mahalanobis_lab.core.geometry.shells import unit_ellipsoid, unit_shell
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.scene.fitting import fit_scene


def shell_in_data(scene, index, level):
    space = Space.of(scene, fit_scene(scene))
    return space.to_data(
        unit_ellipsoid(fit_scene(scene), space, index).scaled(level).vertices(), space.origin
    )


def test_the_mesh_is_closed_and_faces_outward():
    vertices, triangles = unit_shell()
    sides = Counter(
        (a, b)
        for triangle in triangles.tolist()
        for a, b in zip(triangle, np.roll(triangle, 1).tolist(), strict=True)
    )
    assert set(sides.values()) == {1} and all((b, a) in sides for a, b in sides)
    assert len(vertices) - len(sides) // 2 + len(triangles) == 2
    assert (np.linalg.det(vertices[triangles]) > 0).all()


@pytest.mark.parametrize("thinness", [1, 1e-2, 1e-4, 1e-7])
@pytest.mark.parametrize("seed", range(3))
def test_vertices_lie_on_their_level_however_thin(thinness, seed):
    unit = np.random.default_rng(seed).normal(size=(40, 3))
    shape = np.diag([1, thinness**0.5, thinness]) @ Rotation.random(random_state=seed).as_matrix()
    vertices = shell_in_data(scene_of([unit @ shape + 3]), 0, 2.0)
    offsets = np.linalg.solve(shape.T, (vertices - 3).T).T - unit.mean(axis=0)
    assert_allclose(
        np.sqrt(np.einsum("ij,jk,ik->i", offsets, np.linalg.inv(np.cov(unit.T)), offsets)), 2, rtol=1e-5
    )


@pytest.mark.parametrize("index", range(3))
def test_shells_agree_with_the_labs_own_grid(lab, index):
    samples = lab.data.classes[index].values
    grid = pyvista.ImageData(dimensions=(100,) * 3, spacing=(40 / 99,) * 3, origin=(-20,) * 3)
    offsets = grid.points - samples.mean(axis=0)
    grid["D2"] = np.einsum("ij,jk,ik->i", offsets, np.linalg.inv(np.cov(samples.T)), offsets)
    for level in (1, 2, 3):
        theirs, ours = grid.contour([level**2]), shell_in_data(lab, index, level)
        inside = ours[np.abs(ours).max(axis=1) < 19.5]
        nearest = theirs.find_closest_cell(inside, return_closest_point=True)[1]
        assert np.linalg.norm(nearest - inside, axis=1).max() < 0.5 * 40 / 99  # half a cell of that grid


def test_class_3s_outer_shell_passes_the_top_of_the_labs_grid(lab):
    space = Space.of(lab, fit_scene(lab))
    shell = unit_ellipsoid(fit_scene(lab), space, 2).scaled(3)
    top = shell.centre + np.array([0, 0, np.linalg.norm(shell.axes[:, 2])])
    assert_allclose(space.to_data(top, space.origin)[2], 22.21, atol=0.005)
    assert shell_in_data(lab, 2, 3)[:, 2].max() > 21.9
