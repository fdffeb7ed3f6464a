"""One actor with its own small shader. All of VTK's plumbing for drawing lives here."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkDataObject, vtkImageData, vtkPolyData
from vtkmodules.vtkRenderingCore import vtkActor, vtkTexture
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from mahalanobis_lab.core.base.arrays import Ints


class Batch:
    """Triangles with named vertex attributes, blended in the order in which batches were made.

    VTK's general shaders, its transparency pass and multisampling together cost several times as much
    on a machine without a graphics card, so each batch shades and smooths its own edges.
    """

    def __init__(self, renderer: Any, shader: str) -> None:
        self.mesh = vtkPolyData()
        self.mesh.SetPoints(vtkPoints())
        self._mapper = vtkOpenGLPolyDataMapper()
        self._mapper.SetInputData(self.mesh)
        self._mapper.ScalarVisibilityOff()
        self._mapper.StaticOn()
        self._mapper.SetVBOShiftScaleMethod(0)  # the shaders read positions as they are given
        self.actor = vtkActor()
        self.actor.SetMapper(self._mapper)
        self.actor.ForceTranslucentOn()
        self.actor.VisibilityOff()
        self.actor.GetProperty().LightingOff()
        vertex, fragment = _source(shader)
        self._shaders = self.actor.GetShaderProperty()
        self._shaders.SetVertexShaderCode(vertex)
        self._shaders.SetFragmentShaderCode(fragment)
        self._arrays: dict[str, tuple[NDArray[np.float32], Any]] = {}
        self._triangles: Ints | None = None
        self._texture: Any = None
        renderer.AddActor(self.actor)

    def set_viewport(
        self, device_size: tuple[int, int], pixel_ratio: float, background: tuple[float, ...]
    ) -> None:
        uniforms = self._shaders.GetVertexCustomUniforms()
        uniforms.SetUniform2f("halfViewport", [device_size[0] / 2, device_size[1] / 2])
        uniforms.SetUniformf("pixelRatio", pixel_ratio)
        self.set_uniform("paper", background)

    def set_uniform(self, name: str, vector: ArrayLike) -> None:
        self._shaders.GetFragmentCustomUniforms().SetUniform3f(name, np.asarray(vector).tolist())

    def show(self, positions: ArrayLike, triangles: Ints, **attributes: NDArray[Any]) -> None:
        if len(triangles) == 0:
            self.hide()
            return
        self._fill("position", np.asarray(positions).reshape(-1, 3))
        for name, values in attributes.items():
            self._fill(name, values.reshape(-1, values.shape[-1]))
        self.set_triangles(triangles)
        self.actor.VisibilityOn()

    def set_triangles(self, triangles: Ints) -> None:
        if triangles is not self._triangles:
            self._triangles = triangles
            cells = vtkCellArray()
            cells.SetData(3, numpy_to_vtk(triangles.astype(np.int64).ravel(), deep=True))
            self.mesh.SetPolys(cells)

    def set_image(self, pixels: NDArray[np.uint8]) -> None:
        """The (height, width, 4) texture that the shader calls `image`."""
        image = vtkImageData()
        image.SetDimensions(pixels.shape[1], pixels.shape[0], 1)
        image.GetPointData().SetScalars(numpy_to_vtk(pixels.reshape(-1, 4), deep=True))
        if self._texture is None:
            self._texture = vtkTexture()
            self._texture.SetColorModeToDirectScalars()
            self._texture.InterpolateOn()
            self._texture.SetWrap(vtkTexture.ClampToEdge)
            self.actor.GetProperty().SetTexture("image", self._texture)
        self._texture.SetInputData(image)

    def hide(self) -> None:
        self.actor.VisibilityOff()

    def _fill(self, name: str, values: NDArray[Any]) -> None:
        known = self._arrays.get(name)
        if known is not None and known[0].shape == values.shape:
            known[0][:] = values
            known[1].Modified()
            return
        store = np.array(values, dtype=np.float32, order="C")
        array = numpy_to_vtk(store)
        array.SetName(name)
        self._arrays[name] = (store, array)
        if name == "position":
            self.mesh.GetPoints().SetData(array)
            return
        self.mesh.GetPointData().AddArray(array)
        if known is None:
            self._mapper.MapDataArrayToVertexAttribute(name, name, vtkDataObject.FIELD_ASSOCIATION_POINTS, -1)


@cache
def _source(shader: str) -> tuple[str, str]:
    text = (files("mahalanobis_lab.assets") / "shaders" / f"{shader}.glsl").read_text(encoding="utf-8")
    vertex, fragment = text.split("// FRAGMENT")
    header = "//VTK::System::Dec\n//VTK::CustomUniforms::Dec\n"
    return (
        f"{header}in vec4 vertexMC;\nuniform mat4 MCDCMatrix;\n{vertex}",
        f"{header}//VTK::Output::Dec\n{fragment}",
    )


@lru_cache(maxsize=32)
def quads(count: int) -> Ints:
    """The triangles of `count` quads of four consecutive vertices."""
    return np.asarray((4 * np.arange(count)[:, None, None] + np.array([[0, 1, 2], [2, 1, 3]])).reshape(-1, 3))
