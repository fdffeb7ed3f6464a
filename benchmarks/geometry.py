"""Decision boundaries, beside scikit-learn's scores on a 100³ grid and marching cubes."""

import numpy as np
from api import drawn
from skimage import measure as marching
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from timing import Row, timed

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.boundaries import boundaries
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.scene.dataset import ClassData, Dataset
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Scene


def scene_of(rows: int, features: int, classes: int) -> Scene:
    values, _ = drawn(rows, features, classes, 1)
    parts = [
        ClassData(str(k), values[k::classes].copy(), np.arange(k, rows, classes)) for k in range(classes)
    ]
    return Scene.of(Dataset.of("drawn", tuple(f"x{i + 1}" for i in range(features)), parts))


def measure() -> list[Row]:
    scenes = {
        "the lab": example("lab"),
        "2 classes": scene_of(200, 3, 2),
        "10 classes": scene_of(1000, 3, 10),
    }
    return [
        row
        for name, scene in scenes.items()
        for row in _boundaries(name, scene.with_settings(estimator="mle"))
    ]


def _boundaries(name: str, scene: Scene) -> list[Row]:
    model, space = fit_scene(scene), Space.of(scene, fit_scene(scene))
    labels = np.repeat(np.arange(len(model.names)), model.counts)
    peer = QuadraticDiscriminantAnalysis().fit(
        space.to_world(np.vstack([s.values for s in model.samples])), labels
    )

    def scores(world: Floats) -> Floats:
        values = peer.decision_function(world)
        return np.asarray(values if values.ndim == 2 else np.column_stack([np.zeros_like(values), values]))

    def by_peer() -> list[Floats]:
        lines = [np.linspace(-size, size, 100) for size in space.half]
        volume = scores(np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1).reshape(-1, 3)).T.reshape(
            -1, 100, 100, 100
        )
        found = []
        for k in range(len(volume) - 1):  # the last class's surface is all shared with the others
            lead = volume[k] - np.delete(volume, k, axis=0).max(axis=0)
            if lead.max() > 0:
                vertices, triangles, _, _ = marching.marching_cubes(
                    lead, 0, spacing=tuple(space.half * 2 / 99)
                )
                found.append((vertices - space.half)[triangles])
        return found

    def error(triangles: Floats) -> float:
        """The root mean square distance from the true boundary, over the surface, in millionths of the box."""
        areas = np.linalg.norm(
            np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1
        )
        chance = np.random.default_rng(0)
        points = np.einsum(
            "ij,ijk->ik",
            chance.dirichlet(np.ones(3), 50_000),
            chance.choice(triangles, 50_000, p=areas / areas.sum()),
        )
        best = np.argsort(scores(points), axis=1)[:, -2:]
        gap, *moved = (
            np.diff(np.take_along_axis(scores(points + step), best, axis=1))[:, 0]
            for step in 1e-6 * np.eye(4, 3, -1)
        )
        return (
            float(np.sqrt(np.mean((gap / np.linalg.norm((np.array(moved) - gap) / 1e-6, axis=0)) ** 2)))
            * 1e6
            / 2
        )

    ours, found = timed(
        lambda: boundaries(field_in_world(model, "bayes", space, space.origin), space.half), 5
    )
    theirs, wanted = timed(by_peer, 5)
    errors = (
        error(found.vertices[found.triangles]),
        error(np.concatenate(wanted)),
    )
    peer_name = "scikit-learn on 100³, and marching cubes"
    return [
        Row(f"Boundaries of {name}", ours, peer_name, theirs, 5),
        Row("Their error", errors[0], "the same", errors[1], 1, "ppm"),
    ]
