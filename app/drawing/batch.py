"""One actor with its own small shader. All of VTK's plumbing for drawing lives here."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkInformation, vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkDataObject, vtkImageData, vtkPolyData
from vtkmodules.vtkRenderingCore import vtkActor, vtkTexture
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLActor, vtkOpenGLPolyDataMapper

from mahalanobis_lab.core.base.arrays import Ints

# Up to this many dense shells, loops over them have a fixed length. Without a graphics card that is far quicker.
UNROLLED_CORES = 3
LOOPS = {True: (f"N_CORES {UNROLLED_CORES}",), False: ("N_CORES int(nCores)", "MANY")}
_FLAT_UNIFORMS = ("halfViewport", "pixelRatio", "background")  # all that a batch without depth reads

Uniforms = Mapping[str, NDArray[np.float64]]
FirstPass = Literal["THROUGH", "DEPTH"]


class Batch:
    """Triangles with named vertex attributes, blended in their layers' order.

    VTK's general shaders, its depth peeling and multisampling cost many times as much on a machine without
    a graphics card, so each batch shades and smooths its own edges and works out what covers it.
    """

    def __init__(
        self,
        shader: str,
        variants: tuple[str, ...] = (),
        writes_depth: bool = False,
        first_pass: FirstPass | None = None,
    ) -> None:
        """THROUGH first draws it veiled, wherever a batch that `writes_depth` may cover it. DEPTH first marks
        what it hides of itself, when there are many dense shells."""
        self.mesh = vtkPolyData()
        self.mesh.SetPoints(vtkPoints())
        self.shader, self._first_pass = shader, first_pass
        self._is_flat = "FLAT" in variants
        self._reads_cores = not self._is_flat  # if not, one shader serves any number of them
        self._unrolled: bool | None = None
        self.actor = _actor(self.mesh, writes_depth)
        self.actors, self.variants = [self.actor], [variants]
        if first_pass:
            self.actors.insert(0, _actor(self.mesh, first_pass == "DEPTH"))
            self.variants.insert(0, (*variants, first_pass))
        self.on_top = "PINNED" in variants  # of every batch that is not
        self._arrays: dict[str, tuple[NDArray[np.float32], Any]] = {}
        self._triangles: Ints | None = None
        self._texture: Any = None
        self._uniforms: dict[object, object] = {}

    def prepare(self, uniforms: Uniforms, has_surfaces: bool) -> None:
        """Just before a frame. The uniforms are those of common.glsl, and one that is the same object is kept."""
        visible = self.actor.GetVisibility()
        unrolled = not self._reads_cores or len(uniforms["cores"]) == UNROLLED_CORES
        twice = has_surfaces if self._first_pass == "THROUGH" else not unrolled
        for actor in self.actors[:-1]:
            actor.SetVisibility(visible and twice)
        if not visible:
            return
        if unrolled != self._unrolled:
            self._unrolled = unrolled
            for actor, variants in zip(self.actors, self.variants, strict=True):
                vertex, fragment = shader_source(self.shader, (*variants, *LOOPS[unrolled]))
                actor.GetShaderProperty().SetVertexShaderCode(vertex)
                actor.GetShaderProperty().SetFragmentShaderCode(fragment)
        for actor in self.actors if twice else [self.actor]:
            for name in _FLAT_UNIFORMS if self._is_flat else uniforms:
                if self._uniforms.get((id(actor), name)) is not uniforms[name]:
                    self._uniforms[id(actor), name] = uniforms[name]
                    _set_uniform(actor.GetShaderProperty().GetFragmentCustomUniforms(), name, uniforms[name])

    def show(self, positions: ArrayLike, triangles: Ints, **attributes: NDArray[Any]) -> None:
        if len(triangles) == 0:
            self.hide()
            return
        self._fill("position", np.asarray(positions).reshape(-1, 3))
        for name, values in attributes.items():
            self._fill(name, values)
        self.set_triangles(triangles)
        self.actor.VisibilityOn()

    def set_triangles(self, triangles: Ints) -> None:
        if triangles is not self._triangles:
            self._triangles = triangles
            cells = vtkCellArray()
            cells.SetData(3, numpy_to_vtk(triangles.astype(np.int32).ravel(), deep=True))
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
            for actor in self.actors:
                actor.GetProperty().SetTexture("image", self._texture)
        self._texture.SetInputData(image)

    def hide(self) -> None:
        self.actor.VisibilityOff()

    def _fill(self, name: str, values: NDArray[Any]) -> None:
        """The last axis holds one vertex's numbers."""
        known = self._arrays.get(name)
        if known is not None and known[0].shape == values.shape:
            known[0][...] = values
            known[1].Modified()
            return
        store = np.array(values, dtype=np.float32, order="C")
        array = numpy_to_vtk(store.reshape(-1, store.shape[-1]))
        array.SetName(name)
        self._arrays[name] = (store, array)
        if name == "position":
            self.mesh.GetPoints().SetData(array)
            return
        self.mesh.GetPointData().AddArray(array)
        for actor in self.actors if known is None else ():
            actor.GetMapper().MapDataArrayToVertexAttribute(
                name, name, vtkDataObject.FIELD_ASSOCIATION_POINTS, -1
            )


def _set_uniform(uniforms: Any, name: str, values: NDArray[np.float64]) -> None:
    """A float, a vector, or 4 × 4 matrices whose rows become the shader's columns."""
    numbers = values.ravel().tolist()
    if values.ndim > 1:
        uniforms.SetUniformMatrix4x4v(name, len(numbers) // 16, numbers)
    elif len(numbers) == 1:
        uniforms.SetUniformf(name, numbers[0])
    else:
        getattr(uniforms, f"SetUniform{len(numbers)}f")(name, numbers)


def _actor(mesh: Any, writes_depth: bool) -> Any:
    mapper = vtkOpenGLPolyDataMapper()
    mapper.SetInputData(mesh)
    mapper.ScalarVisibilityOff()
    mapper.StaticOn()
    mapper.SetVBOShiftScaleMethod(0)  # the shaders read positions as they are given
    actor = vtkActor()
    actor.SetMapper(mapper)
    actor.ForceTranslucentOn()
    actor.VisibilityOff()
    actor.GetProperty().LightingOff()
    if writes_depth:
        keys = vtkInformation()
        keys.Set(vtkOpenGLActor.GLDepthMaskOverride(), 1)
        actor.SetPropertyKeys(keys)
    return actor


@cache
def shader_source(shader: str, variants: tuple[str, ...]) -> tuple[str, str]:
    """The vertex and fragment stages. VTK fills in its two tags."""
    folder = files("mahalanobis_lab.assets") / "shaders"
    common, camera, shared, vertex, fragment = (
        (folder / name).read_text(encoding="utf-8")
        for name in ("common.glsl", "common.vert", "common.frag", f"{shader}.vert", f"{shader}.frag")
    )
    header = "".join(["//VTK::System::Dec\n", *(f"#define {name}\n" for name in variants), common])
    return (
        f"{header}{camera}{vertex}",
        f"{header}//VTK::Output::Dec\n{shared}{fragment}",
    )


@lru_cache(maxsize=32)
def quads(count: int) -> Ints:
    """The triangles of `count` quads of four consecutive vertices."""
    return np.asarray((4 * np.arange(count)[:, None, None] + np.array([[0, 1, 2], [2, 1, 3]])).reshape(-1, 3))
