"""What is in front covers what is behind, read back from the pixels."""

from dataclasses import replace

import numpy as np
import pytest

from mahalanobis_lab.app.common.mode import Mode
from mahalanobis_lab.app.common.style import Style
from mahalanobis_lab.app.rendering.offscreen import offscreen_renderer
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.scene.dataset import ClassData, Dataset, Definition
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Camera, Point, Scene

SIZE = (500, 400)


def spheres(*means, **view):
    """Unit Gaussians, seen from the front: x2 runs away from the eye."""
    classes = [
        ClassData(
            str(k),
            np.empty((0, 3)),
            np.empty(0, int),
            definition=Definition(np.array(mean, float), np.eye(3), 0),
        )
        for k, mean in enumerate(means)
    ]
    scene = Scene.of(Dataset.of("spheres", ("x1", "x2", "x3"), classes))
    return replace(scene, camera=Camera.at(0, 0)).with_view(rulers=False, **view)


@pytest.fixture(scope="module")
def colour_at(display):
    with offscreen_renderer(SIZE, Style()) as renderer:

        def read(scene, point, mode=None):
            model = fit_scene(scene)
            space, pixels = Space.of(scene, model), renderer.picture(scene, model, mode=mode, legend=False)
            viewport = renderer.frames.frame(scene, model, space, Style(), Mode(), SIZE).viewport
            x, y = viewport.to_screen(space.to_world(np.array(point, float))).round().astype(int)
            return np.array(pixels)[y - 8 : y + 9, x - 8 : x + 9].astype(float)

        yield read


@pytest.mark.parametrize(
    ("view", "depths"),
    [
        ({}, (-3.5, 0, 1.5)),
        ({"boundaries": True, "boundary_classes": ("0",)}, (-3.5, 0, 3.5)),
        ({"boundaries": True, "boundary_classes": ()}, (1, 5)),
    ],
    ids=["shell", "territory", "sheet"],
)
def test_a_marker_before_inside_and_behind(colour_at, view, depths):
    scene = spheres((0, 0, 0), (1, 5, 0), **view)
    bare = colour_at(scene, (-0.5, 0, 0.4))
    inks = []
    for depth in depths:
        point = (-0.5, depth, 0.4)
        marked = colour_at(replace(scene, points=(Point("", point),)), point)
        inks.append((bare - marked)[8, 8].mean() / (bare[8, 8].mean() - 26))
        assert (bare - marked).mean(axis=2).max() > 50, "it is never lost"
    assert inks[0] > 0.97 and inks[-1] < 0.2 and (np.diff(inks) < -0.15).all()


def test_a_marker_before_on_and_behind_the_slice(colour_at):
    scene, anchor = spheres((0, 0, 0), (4, 0, 0), slice="y"), Point("", (3, 0, 2))
    bare = colour_at(replace(scene, points=(anchor,), selected=0), (-0.5, 0, 0.4))
    inks = []
    for depth in (0, -0.2, -2, 0.2):
        point = (-0.5, depth, 0.4)
        marked = colour_at(replace(scene, points=(anchor, Point("", point)), selected=0), point)
        inks.append((bare - marked)[8, 8].mean() / (bare[8, 8].mean() - 26))
        assert (bare - marked).mean(axis=2).max() > 30, "it is never lost"
    assert inks[0] > 0.97 and inks[1] < 0.65 and (np.diff(inks) < -0.1).all()


@pytest.mark.parametrize("others", [0, 4])
def test_the_nearer_shell_keeps_its_hue(colour_at, others):
    far = [(9, 0, 3 * k - 4) for k in range(others)]
    for depth, nearer in ((-0.7, 1), (0.7, 0)):
        scene = spheres((0, 0, 0), (0.3, depth, 0), *far, levels=(1,))
        both = colour_at(scene, (0.15, 0, -0.55))[6:11, 6:11]
        alone = colour_at(scene.with_view(hidden_classes=(str(1 - nearer),)), (0.15, 0, -0.55))[6:11, 6:11]
        assert np.abs(both - alone).mean() < 8


def test_an_outline_is_veiled_alike_among_few_and_many_shells(colour_at):
    few, many = (spheres((0, 0, 0), (1, 3, 0), *[(7, 0, 0)] * far, levels=(1,)) for far in (1, 2))
    for degrees in range(0, 360, 30):
        point = (1 + np.cos(np.radians(degrees)), 3, np.sin(np.radians(degrees)))
        veiled = colour_at(many, point)
        assert np.abs(veiled - colour_at(few, point)).mean() < 2, degrees
    open_side, hidden_side = (colour_at(many, (x, 3, 0))[8, 6:11, 0] for x in (2, 0))
    assert np.ptp(open_side) > 2 * np.ptp(hidden_side) > 20


def test_a_hovered_class_comes_forward(colour_at):
    scene = spheres((0, 0, 0), (0, 3, 0))
    red, green, _ = colour_at(scene, (0.5, 0, 0.3)).mean(axis=(0, 1))
    assert red > green + 30
    red, green, _ = colour_at(scene, (0.5, 0, 0.3), Mode(hovered_class=1)).mean(axis=(0, 1))
    assert green > red + 30


@pytest.mark.parametrize("levels", [(1, 2, 3), (0.2, 0.4, 0.6, 0.8, 2, 3)])
def test_each_face_of_a_faint_shell_pales_a_marker(colour_at, levels):
    scene = spheres((0, 0, 0), levels=levels)
    bare = colour_at(scene, (1.1, 0, 0.7))[8, 8].mean()
    inks = []
    for depth in (-3.5, -2, 0, 2, 3.5):  # D is 3.7, 2.4, 1.3, 2.4 and 3.7
        point = (1.1, depth, 0.7)
        marked = colour_at(replace(scene, points=(Point("", point),)), point)[8, 8].mean()
        inks.append((bare - marked) / (bare - 26))
    assert inks[0] > 0.97 and inks[-1] > 0.5 and (np.diff(inks) < -0.06).all()
