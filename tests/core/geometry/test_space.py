from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import labelled, random_groups, scene_of
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from mahalanobis_lab.core.geometry.drawn import MAX_DRAWN, drawn_rows
from mahalanobis_lab.core.geometry.shells import unit_ellipsoid
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.ticks import round_step, ticks
from mahalanobis_lab.core.geometry.viewport import CORNERS, Viewport, zoomed
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import LAB_CAMERA, Camera


def test_axes_share_one_scale_unless_ranges_differ_5_times(lab):
    assert (
        not Space.of(lab, fit_scene(lab)).uneven
        and np.ptp(np.diag(Space.of(lab, fit_scene(lab)).forward)) < 1e-15
    )
    people = example("people")
    assert Space.of(people, fit_scene(people)).stretched
    assert (
        np.ptp(
            np.diag(
                Space.of(
                    people.with_view(equal_axes=True), fit_scene(people.with_view(equal_axes=True))
                ).forward
            )
        )
        < 1e-15
    )


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (-19.5, 18.4, ["−10", "0", "10"]),
        (0.28, 0.52, ["0.30", "0.35", "0.40", "0.45", "0.50"]),
        (1e9 - 1, 1e9 + 9, [str(10**9 + 2 * k) for k in range(5)]),
        (0, 4e-12, ["0", "1e−12", "2e−12", "3e−12", "4e−12"]),
    ],
)
def test_ticks_are_round(low, high, labels):
    assert [label for _, label in ticks(low, high, round_step(high - low, 5))] == labels


@pytest.mark.parametrize("name", ["lab", "people"])
def test_in_whitened_space_d_is_plain_distance(name):
    scene = example(name)
    space = Space.of(
        scene.with_view(whitened_class=scene.data.names[-1], whitening=1.0),
        fit_scene(scene.with_view(whitened_class=scene.data.names[-1], whitening=1.0)),
    )
    unit = (space.axes[0].high - space.axes[0].low) / (2 * space.half[0])
    lengths = np.linalg.norm(
        space.to_world(scene.coordinates) - space.to_world(fit_scene(scene).means[-1]), axis=1
    )
    assert_allclose(lengths * unit, fit_scene(scene).distances(scene.coordinates)[:, -1])
    barely = Space.of(
        scene.with_view(whitened_class=scene.data.names[-1], whitening=1e-9),
        fit_scene(scene.with_view(whitened_class=scene.data.names[-1], whitening=1e-9)),
    )
    assert_allclose(
        barely.to_world(scene.coordinates),
        Space.of(scene, fit_scene(scene)).to_world(scene.coordinates),
        atol=1e-6,
    )


def test_projections_agree_with_scikit_learn():
    groups = random_groups(0, width=6)
    (X, y), scene = labelled(groups), scene_of(groups)
    peers = {
        "principal": PCA(3).fit_transform((X - X.mean(axis=0)) / X.std(axis=0)),
        "fisher": LinearDiscriminantAnalysis().fit_transform(X, y),
    }
    for projection, expected in peers.items():
        world = Space.of(
            scene.with_view(projection=projection), fit_scene(scene.with_view(projection=projection))
        ).to_world(X)
        for axis, column in enumerate(expected.T):
            assert abs(np.corrcoef(world[:, axis], column)[0, 1]) > 1 - 1e-9
    assert [
        axis.name
        for axis in Space.of(
            scene.with_view(projection="fisher"), fit_scene(scene.with_view(projection="fisher"))
        ).axes
    ] == [
        "Fisher 1",
        "Fisher 2",
        "Residual 1",
    ]


@pytest.mark.parametrize("projection", ["columns", "principal", "fisher"])
def test_a_shell_is_a_shadow_and_a_click_lands_where_it_was(projection):
    scene = scene_of(random_groups(1, width=5)).with_settings(scale="zscore").with_view(projection=projection)
    space, random = Space.of(scene, fit_scene(scene)), np.random.default_rng(0)
    points, shadow = 3 * random.normal(size=(2000, 5)), unit_ellipsoid(fit_scene(scene), space, 0)
    shown = np.linalg.norm(np.linalg.solve(shadow.axes.T, (space.to_world(points) - shadow.centre).T), axis=0)
    ratio = shown / fit_scene(scene).distances(points)[:, 0]
    assert 0.99 < ratio.max() <= 1 + 1e-9
    world = random.uniform(-1, 1, 3)
    assert_allclose(space.to_world(space.to_data(world, points[0])), world)


@pytest.mark.parametrize(
    "groups",
    [
        [[[1, 2, 3]]],
        [[[1, 5, 0], [2, 5, 0]]],
        [np.ones((4, 5)), np.ones((2, 5))],
        [np.eye(5)[:2], np.eye(5)[2:]],
    ],
)
@pytest.mark.parametrize("projection", ["columns", "principal", "fisher"])
def test_degenerate_data_still_has_a_box(groups, projection):
    space = Space.of(
        scene_of(groups).with_view(projection=projection),
        fit_scene(scene_of(groups).with_view(projection=projection)),
    )
    assert np.isfinite(space.backward).all() and (space.half > 0).all()
    assert (np.abs(space.to_world(np.vstack(groups).astype(float))) <= space.half + 1e-9).all()


def test_the_labs_camera_is_matlabs_view_3(lab):
    viewport = Viewport.of(LAB_CAMERA, Space.of(lab, fit_scene(lab)), (800, 600), 12)
    # The first rows of MATLAB's viewmtx(-37.5, 30).
    assert_allclose(
        [viewport.right, viewport.up], [[0.7934, -0.6088, 0], [0.3044, 0.3967, 0.8660]], atol=6e-5
    )


def test_zooming_keeps_the_place_under_the_cursor(lab):
    space, pixel = Space.of(lab, fit_scene(lab)), np.array([200.0, 150])
    before = Viewport.of(lab.camera, space, (800, 600), 12)
    after = Viewport.of(zoomed(replace(lab.camera), before, 2, pixel), space, (800, 600), 12)
    assert_allclose(after.to_screen(before.to_world(pixel, np.zeros(3))), pixel, atol=1e-6)


def test_a_small_class_is_drawn_whole_beside_a_huge_one():
    small, huge = drawn_rows([7, 1_000_000])
    assert small.tolist() == list(range(7)) and len(set(huge.tolist())) == MAX_DRAWN - 7


@pytest.mark.parametrize("name", ["lab", "people", "wine"])
def test_the_box_and_shells_stay_in_view_while_turning(name):
    scene = example(name)
    model = fit_scene(scene)
    space = Space.of(scene, model)
    shells = [unit_ellipsoid(model, space, k).scaled(3).vertices() for k in range(len(model.names))]
    shown = np.vstack([CORNERS * space.half, *shells])
    for azimuth, elevation in np.random.default_rng(0).uniform((-180, -90), (180, 90), (50, 2)):
        pixels = Viewport.of(Camera(azimuth, elevation), space, (760, 520), 12.5).to_screen(shown)
        assert (pixels >= 0).all() and (pixels <= (760, 520)).all()
