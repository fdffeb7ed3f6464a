"""Regions of many classes come from a thread, and are never stale."""

import threading

import numpy as np
import pytest

from mahalanobis_lab.app.drawing import regions_memo
from mahalanobis_lab.app.layers import boundaries, slice
from mahalanobis_lab.core.scene.dataset import ClassData, Dataset
from mahalanobis_lab.core.scene.scene import Scene

WAITING = "Working out the regions…"


@pytest.fixture
def twelve():
    rng = np.random.default_rng(0)
    classes = [
        ClassData(str(k), rng.normal(size=(20, 3)) + 2 * rng.normal(size=3), np.arange(20)) for k in range(12)
    ]
    return Scene.of(Dataset.of("twelve", ("x", "y", "z"), classes))


@pytest.mark.parametrize(
    ("module", "name", "view"),
    [
        (boundaries, "surfaces", {"boundaries": True, "boundary_classes": ()}),
        (slice, "_decide", {"slice": "z"}),
    ],
)
def test_the_old_regions_go_at_once_and_the_new_are_exact(app, twelve, monkeypatch, module, name, view):
    gate, compute = threading.Event(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: gate.wait(30) and compute(*given))
    app.open(twelve.with_view(**view))
    assert WAITING in app.drawn_texts()
    waiting = app.picture()
    gate.set()
    app.rest()
    assert WAITING not in app.drawn_texts() and (app.picture() != waiting).any(axis=2).mean() > 0.05

    gate.clear()
    for rule in ("mahalanobis", "euclidean"):  # the first job ends after the second is asked for
        app.store.edit_view("", rule=rule)
        assert WAITING in app.drawn_texts() and (app.picture() == waiting).all()
    gate.set()
    app.rest()
    deferred = app.picture()
    monkeypatch.setattr(regions_memo, "_QUICK_CLASSES", 50)
    app.open(twelve)
    app.open(twelve.with_view(rule="euclidean", **view))
    assert (app.picture() == deferred).all()
