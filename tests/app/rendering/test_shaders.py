"""Every shader that the layers use is GLSL 1.50, which is all that some drivers accept."""

import subprocess
import sys

import pytest
from PyQt6.QtGui import QOffscreenSurface, QOpenGLContext
from PyQt6.QtOpenGL import QOpenGLShader, QOpenGLShaderProgram

from mahalanobis_lab.app.common.style import Style
from mahalanobis_lab.app.drawing.batch import LOOPS, shader_source
from mahalanobis_lab.app.rendering.offscreen import offscreen_renderer

# Linux's set-up installs the strict reference compiler. Elsewhere the system's own driver judges.
STRICT = sys.platform == "linux"


def reference_errors(folder, stages):
    paths = [folder / "stage.vert", folder / "stage.frag"]
    for path, source in zip(paths, stages, strict=True):
        path.write_text(source)
    run = subprocess.run(["glslangValidator", "-l", *paths], capture_output=True, text=True)
    return run.stdout if run.returncode else None


def driver_errors(stages):
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    assert context.create() and context.makeCurrent(surface)
    program, kinds = QOpenGLShaderProgram(), QOpenGLShader.ShaderTypeBit
    compiled = all(map(program.addShaderFromSourceCode, (kinds.Vertex, kinds.Fragment), stages, strict=True))
    found = None if compiled and program.link() else program.log()
    del program  # while its context is current
    context.doneCurrent()
    return found


def errors(folder, stages):
    """With VTK's tags filled in as it fills them for a desktop context."""
    stages = [
        source.replace("//VTK::System::Dec", "#version 150")
        .replace("//VTK::Output::Dec", "out vec4 output0;")
        .replace("gl_FragData[0]", "output0")
        for source in stages
    ]
    return reference_errors(folder, stages) if STRICT else driver_errors(stages)


@pytest.mark.parametrize("loop", LOOPS.values())
def test_every_shader(display, tmp_path, loop):
    with offscreen_renderer((50, 50), Style()) as renderer:
        batches = [batch for layer in renderer.scene_renderer.layers for batch in layer.batches]
        used = {(batch.shader, variants) for batch in batches for variants in batch.variants}
    assert len(used) > 15
    for shader, variants in used:
        assert errors(tmp_path, shader_source(shader, (*variants, *loop))) is None, (shader, variants)


@pytest.mark.qt_log_ignore(".*")  # Qt prints the driver's complaint
def test_a_fault_is_found(display, tmp_path):
    vertex, fragment = shader_source("sheet", ("N_CORES 3",))
    fault = "layout(location = 1) in vec2" if STRICT else "in vec9"  # the first is right in later versions
    assert errors(tmp_path, (vertex.replace("in vec2", fault), fragment)) is not None
