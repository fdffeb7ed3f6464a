"""The words and numbers in the view keep clear of each other."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PyQt6.QtCore import QRectF

from mahalanobis_lab.app.drawing.glyphs import size_of
from mahalanobis_lab.core.scene.point_edits import add_points


def drawn_boxes(app):
    app.settle()
    batches = [batch for layer in app.window.view.scene_renderer.layers for batch in layer.batches]
    for group in (group for batch in batches for group in getattr(batch, "sprite_groups", ())):
        if hasattr(group.glyph, "text"):
            size = np.array(size_of(group.glyph, 1)) - (4, 8)  # the ink, without its margin
            centre = app.frame.viewport.to_screen(np.reshape(group.anchors, 3)) + group.offset
            yield group.glyph.text, QRectF(*(centre - size / 2), *size)


@pytest.mark.parametrize("seed", range(6))
def test_no_distance_hides_a_points_name(app, seed):
    direction = np.random.default_rng(seed).normal(size=3)
    app.open(add_points(app.scene, [12 * direction / np.linalg.norm(direction)]))
    boxes = list(drawn_boxes(app))
    names = [(text, box) for text, box in boxes if text.startswith("P")]
    distances = [(text, box) for text, box in boxes if text.startswith("D = ")]
    assert len(names) >= 5
    assert [(a, b) for (a, one), (b, other) in product(names, distances) if one.intersects(other)] == []
    if distances:
        assert f"D = {app.store.predictions.distances[-1].min():#.3g}" in dict(distances)


def test_every_line_to_a_mean_has_its_length(app):
    scene = app.scene.with_view(mean_lines=True, rulers=False)
    app.open(replace(scene, camera=replace(scene.camera, zoom=2)))
    lengths = [np.linalg.norm(part.values.mean(axis=0) - (1, 2, 1)) for part in scene.data.classes]
    assert {f"‖x − μ‖ = {length:.3g}" for length in lengths} <= app.drawn_texts()


def test_a_ruler_without_length_has_its_label_beside_the_mean(app):
    app.do("9-deciding-without-a-feature")
    for _ in range(2):
        app.do("next")
    app.rest()
    mean = app.pixel_of(app.store.model.means[1])
    assert not dict(drawn_boxes(app))["D = 0.00"].contains(*mean)
