"""Territories, the true view and the framing, against the rules' own decisions."""

from dataclasses import replace

import numpy as np
import pytest
from reference import random_groups, scene_of

from mahalanobis_lab.core.geometry.cost_fields import OUTSIDE
from mahalanobis_lab.core.geometry.notices import view_notices
from mahalanobis_lab.core.geometry.projection import projection_of
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.shells import unit_ellipsoid
from mahalanobis_lab.core.geometry.sight_lines import sight_frames
from mahalanobis_lab.core.geometry.slices import Plane, close_up, compared_regions
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.territories import Territory
from mahalanobis_lab.core.geometry.true_view import true_view
from mahalanobis_lab.core.geometry.viewport import Viewport
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.levels import level_label
from mahalanobis_lab.core.scene.point_edits import add_points


def classes(seed):
    random = np.random.default_rng(seed)
    return [
        random.normal(size=(20, 3)) @ random.normal(size=(3, 3)) + 2 * random.normal(size=3) for _ in range(3)
    ]


def winding(surface, point):
    """1 inside a closed, outward-wound mesh and 0 outside, by the solid angles of its triangles."""
    a, b, c = ((v := surface.vertices - point) / np.linalg.norm(v, axis=1, keepdims=True))[
        surface.triangles.T
    ]
    return (
        np.arctan2((a * np.cross(b, c)).sum(axis=1), 1 + (a * b + b * c + c * a).sum(axis=1)).sum()
        / 2
        / np.pi
    )


def territory_of(scene, index, rule="bayes", level=3):
    model = fit_scene(scene)
    space = Space.of(scene, model)
    costs = field_in_world(model, rule, space, space.origin)
    return Territory.of(costs, index, unit_ellipsoid(model, space, index).scaled(level)), model, space


@pytest.mark.parametrize("seed", range(6))
def test_a_territory_encloses_what_its_class_wins_within_its_shell(seed):
    index, rule = seed % 3, ("bayes", "mahalanobis", "euclidean")[seed // 2]
    territory, model, space = territory_of(scene_of(classes(seed)), index, rule)
    surface = territory.surface()
    assert (surface.classes == index).any(axis=1).all()
    on_shell = space.to_data(surface.vertices[(surface.classes == OUTSIDE).any(axis=1)], space.origin)
    np.testing.assert_allclose(model.distances(on_shell)[:, index], 3, atol=0.02)
    world = (
        territory.bound.centre + np.random.default_rng(seed).uniform(-1, 1, (200, 3)) @ territory.bound.axes
    )
    data = space.to_data(world, space.origin)
    expected = (model.predict(data, rule) == model.names[index]) & (model.distances(data)[:, index] <= 3)
    assert expected.sum() > 10 and (territory.holds(world) == expected).all()
    windings = np.array([winding(surface, point) for point in world])
    assert (np.abs(windings - expected) < 0.2).mean() > 0.97


def with_a_huge_value():
    random = np.random.default_rng(0)
    groups = [random.normal(mean, 1, (20, 3)) for mean in ((2, 4, -3), (-1, 2, -1), (-2, -1, -1))]
    groups[0][3, 0] = 9731.4
    return scene_of(groups)


def test_one_huge_value_does_not_take_the_box():
    scene = with_a_huge_value()
    model = fit_scene(scene)
    space = Space.of(scene, model)
    assert -8 < space.axes[0].low < -3 and 3 < space.axes[0].high < 8
    assert view_notices(scene, model, space)["outside"].short.endswith(": 1")


@pytest.mark.parametrize("seed", range(20))
def test_ordinary_samples_are_all_in_the_box(seed):
    scene = scene_of(random_groups(seed))
    assert Space.of(scene, fit_scene(scene)).n_outside == 0


@pytest.mark.parametrize("name", ["lab", "huge"])
def test_a_point_just_inside_a_boundary_is_inside_the_refined_surface(name):
    scene = example("lab") if name == "lab" else with_a_huge_value()
    model = fit_scene(scene)
    start, end = model.means[1:]
    line = start + np.linspace(0, 1, 2000)[:, None] * (end - start)
    decided = model.predict(line)
    step = np.flatnonzero(decided[1:] != decided[:-1])[0]
    for point, winner in zip(line[[step - 3, step + 4]], decided[[step - 3, step + 4]], strict=True):
        territory, _, space = territory_of(scene, model.names.index(winner), level=5)
        world = space.to_world(point)
        assert winding(territory.surface(focus=world), world) > 0.5


@pytest.mark.parametrize("seed", range(10))
def test_from_the_true_view_the_outlines_give_the_points_own_distances(seed):
    groups, point = classes(seed), np.random.default_rng(seed).normal(size=3)
    scene = add_points(scene_of(groups), [point])
    model = fit_scene(scene)
    space = Space.of(scene, model)
    camera, best = true_view(scene, model, space)
    assert best == np.argsort(-model.posteriors([point])[0])[:2].tolist() and camera.elevation >= 0
    viewport = Viewport.of(camera, space, (800, 600), 12)
    for k in best:
        pixels = viewport.to_screen(space.to_world(groups[k]))
        offset = viewport.to_screen(space.to_world(point)) - pixels.mean(axis=0)
        on_screen = np.sqrt(offset @ np.linalg.solve(np.cov(pixels.T), offset))
        assert on_screen == pytest.approx(model.distances([point])[0, k], rel=1e-8)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_sight_frame_keeps_distances_and_looks_along_its_third_axis(lab, sign):
    model = fit_scene(lab)
    space, toward = Space.of(lab, model), sign * np.array([0.36, 0.48, 0.8])
    frames = sight_frames([unit_ellipsoid(model, space, k) for k in range(3)], toward)
    seen = frames @ np.append(space.to_world(lab.coordinates[0]), 1)
    np.testing.assert_allclose(np.linalg.norm(seen, axis=1), model.distances(lab.coordinates[:1])[0])
    step = frames[:, :, :3] @ toward
    assert np.abs(step[:, :2]).max() < 1e-12 and (step[:, 2] > 0).all()


def test_the_maps_show_the_origin_change_sides(lab):
    scene = replace(lab, selected=2)
    model = fit_scene(scene)
    space, origin = Space.of(scene, model), np.zeros(3)
    plane = close_up(
        model, space, origin, Plane.of(scene, space, Viewport.of(scene.camera, space, (800, 600), 12))
    )
    maps, _ = compared_regions(model, space, origin, plane, 160)
    for rule, winner in (("mahalanobis", 1), ("bayes", 0)):
        assert (maps[rule][77:83, 77:83] == winner).all() and (maps[rule] != winner).mean() > 0.05


def test_many_features_open_on_the_best_projection():
    iris = example("iris")
    one_group = scene_of([iris.data.classes[0].values])
    assert (projection_of(iris), projection_of(one_group)) == ("fisher", "principal")
    assert level_label(2, 30) == level_label(2, 3) == "D=2 · 73.9 %"


@pytest.mark.parametrize("name", ["lab", "iris", "wine", "people"])
def test_the_shells_fill_the_view_and_stay_in_it(name):
    scene = example(name)
    model = fit_scene(scene)
    space = Space.of(scene, model)
    shells = np.vstack(
        [unit_ellipsoid(model, space, k).scaled(3).vertices() for k in range(len(model.names))]
    )
    pixels = Viewport.of(scene.camera, space, (766, 626), 12.5).to_screen(shells)
    assert (pixels > 0).all() and (pixels < (766, 626)).all()
    assert (np.ptp(pixels, axis=0) / (766, 626)).max() > 0.6


def test_a_needle_is_drawn_shorter_but_the_same_round_the_box():
    scene = with_a_huge_value()
    model = fit_scene(scene)
    shell = unit_ellipsoid(model, Space.of(scene, model), 0).scaled(2)
    short, points = shell.near_box(), np.random.default_rng(0).uniform(-1, 1, (2000, 3))
    assert np.abs(short.axes).max() < np.abs(shell.axes).max() / 2
    assert ((short.distances(points) < 1) == (shell.distances(points) < 1)).mean() > 0.998
