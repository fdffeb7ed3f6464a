"""Every shader that the layers use is strict GLSL 1.50, which is all that some drivers accept."""

import shutil
import subprocess
import sys

import pytest

from mahalanobis_lab.app.common.style import Style
from mahalanobis_lab.app.drawing.batch import LOOPS, shader_source
from mahalanobis_lab.app.rendering.offscreen import offscreen_renderer

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" and not shutil.which("glslangValidator"),
    reason="Only Linux's set-up installs it.",
)


def validate(folder, stages):
    """With VTK's tags filled in as it fills them for a desktop context."""
    paths = [folder / "stage.vert", folder / "stage.frag"]
    for path, source in zip(paths, stages, strict=True):
        source = source.replace("//VTK::System::Dec", "#version 150")
        source = source.replace("//VTK::Output::Dec", "out vec4 output0;").replace(
            "gl_FragData[0]", "output0"
        )
        path.write_text(source)
    return subprocess.run(["glslangValidator", "-l", *paths], capture_output=True, text=True)


@pytest.mark.parametrize("loop", LOOPS.values())
def test_every_shader(display, tmp_path, loop):
    with offscreen_renderer((50, 50), Style()) as renderer:
        batches = [batch for layer in renderer.scene_renderer.layers for batch in layer.batches]
        used = {(batch.shader, variants) for batch in batches for variants in batch.variants}
    assert len(used) > 15
    for shader, variants in used:
        run = validate(tmp_path, shader_source(shader, (*variants, *loop)))
        assert run.returncode == 0, (shader, variants, run.stdout)


def test_the_validator_refuses_what_a_later_version_allows(tmp_path):
    vertex, fragment = shader_source("sheet", ("N_CORES 3",))
    assert validate(
        tmp_path, (vertex.replace("in vec2", "layout(location = 1) in vec2"), fragment)
    ).returncode
