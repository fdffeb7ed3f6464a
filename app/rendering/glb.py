"""The scene as a binary glTF model, which PowerPoint can turn."""

from typing import Any

import numpy as np
import trimesh
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from mahalanobis_lab.core.base.arrays import Floats, Ints
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.shells import unit_shell

from ..common.style import rgb
from ..drawing.frame import Frame
from ..layers.boundaries import side_colours, surfaces

_Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
_SHELL_GRID = 24
_MAX_DISTANCE = 3.0  # PowerPoint fits the whole model in its frame, so a far marker would shrink the rest


def as_glb(frame: Frame) -> bytes:
    if frame.space.dimension < 3:
        raise LabError(tr("A 3-D model needs three features. Save a PNG instead."))
    classes, style, model = frame.classes, frame.style, trimesh.Scene()

    def add(name: str, vertices: Floats, triangles: Ints, colour: Any, alpha: float = 1.0) -> None:
        if len(triangles):
            linear = np.asarray(rgb(colour) if isinstance(colour, str) else colour) ** 2.2
            material = PBRMaterial(
                baseColorFactor=np.append(linear, alpha),
                metallicFactor=0.0,
                roughnessFactor=0.6,
                alphaMode="OPAQUE" if alpha == 1 else "BLEND",
            )
            mesh = trimesh.Trimesh(
                vertices @ _Y_UP, triangles, visual=TextureVisuals(material=material), validate=True
            )
            mesh.remove_unreferenced_vertices()
            model.add_geometry(mesh, geom_name=name)

    ball, diamond = trimesh.creation.icosphere(1), trimesh.creation.uv_sphere(count=(3, 2))
    radius = 0.022 * min((60 / max(len(classes.marks), 1)) ** 0.22, 1)
    for k in classes.visible:
        add(f"samples {classes.names[k]}", *_copies(ball, radius, classes.samples[k]), classes.colours[k])
    add("test points", *_copies(diamond, 0.04, frame.points), style.foreground)
    corner = -frame.space.half
    for axis, step in zip(frame.space.axes, np.diag(2 * frame.space.half), strict=True):
        rod = trimesh.creation.cylinder(0.005, segment=[corner, corner + step], sections=8)
        add(f"axis {axis.name}", rod.vertices, rod.faces, style.muted)
    if frame.shows_boundaries and (found := surfaces(frame, None)) is not None:
        # Each side of a surface is a mesh of its own, in the colour that the view gives it.
        for colours, order in zip(side_colours(frame, found), ([2, 1, 0], [0, 1, 2]), strict=True):
            each = colours[found.triangles[:, 0], :3]
            for colour in np.unique(each, axis=0):
                own = found.triangles[(each == colour).all(axis=1)][:, order]
                add("boundary", found.vertices, own, 0.3 + 0.7 * colour)
    vertices, triangles = unit_shell(_SHELL_GRID)
    for number, level in enumerate(() if frame.territory_of else frame.levels):
        for k, shell in classes.shells.items():
            name, alpha = f"{classes.names[k]} D={level:g}", 0.1 if number or frame.shows_boundaries else 0.55
            shown = shell.scaled(level).near_box()
            add(name, shown.centre + vertices @ shown.axes, triangles, classes.colours[k], alpha)
    return bytes(model.export(file_type="glb", include_normals=True))


def _copies(shape: Any, size: float, centres: Floats) -> tuple[Floats, Ints]:
    centres = centres[np.abs(centres).max(axis=1) < _MAX_DISTANCE]
    starts = np.arange(len(centres))[:, None, None] * len(shape.vertices)
    return (centres[:, None] + size * shape.vertices).reshape(-1, 3), (starts + shape.faces).reshape(-1, 3)
