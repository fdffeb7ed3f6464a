"""A direct port of the lab to PyVista: nine isosurfaces on 100³ grids, with PyVista's defaults."""

from typing import Any

import numpy as np
import pyvista

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.scene.examples import example

COLOURS = ("red", "green", "blue")


def lab_samples() -> list[Floats]:
    return [part.values for part in example("lab").data.classes]


def isosurfaces(samples: Floats) -> list[Any]:
    grid = pyvista.ImageData(dimensions=(100, 100, 100), spacing=(40 / 99,) * 3, origin=(-20, -20, -20))
    offsets = np.asarray(grid.points, dtype=np.float64) - samples.mean(axis=0)
    grid["D2"] = ((offsets @ np.linalg.inv(np.cov(samples.T))) * offsets).sum(axis=1)
    return [grid.contour([level**2]) for level in (1, 2, 3)]


def draw_lab(plotter: Any) -> None:
    for samples, colour in zip(lab_samples(), COLOURS, strict=True):
        plotter.add_points(samples, color=colour, point_size=9, render_points_as_spheres=True)
        for shell in isosurfaces(samples):
            plotter.add_mesh(shell, color=colour, opacity=0.4)
    plotter.show_grid()
    plotter.reset_camera()


def write_picture(path: str, size: tuple[int, int]) -> None:
    plotter: Any = pyvista.Plotter(off_screen=True, window_size=list(size))
    draw_lab(plotter)
    plotter.export_gltf(path) if path.endswith(".gltf") else plotter.show(screenshot=path)


def write_figures(folder: str, panel: tuple[int, int], overview: tuple[int, int]) -> None:
    plotter: Any = pyvista.Plotter(off_screen=True, window_size=list(overview))
    for samples, colour in zip(lab_samples(), COLOURS, strict=True):
        plotter.add_points(samples, color=colour, point_size=20)
    plotter.show_grid()
    plotter.show(screenshot=f"{folder}/figure-1.png")
    for number, (samples, colour) in enumerate(zip(lab_samples(), COLOURS, strict=True), 2):
        plotter = pyvista.Plotter(off_screen=True, shape=(1, 3), window_size=[3 * panel[0], panel[1]])
        for level, shell in enumerate(isosurfaces(samples)):
            plotter.subplot(0, level)
            plotter.add_points(samples, color=colour, point_size=20)
            plotter.add_mesh(shell, color=colour, opacity=0.4)
            plotter.add_title(f"D={level + 1}")
            plotter.show_grid()
        plotter.show(screenshot=f"{folder}/figure-{number}.png")
