"""The process that draws exports."""

import os
import pickle
from functools import partial
from io import BytesIO

import numpy as np
import psutil
import pytest
from PIL import Image

from mahalanobis_lab.app.cli.source import DataOptions, open_source
from mahalanobis_lab.app.common.mode import Highlight, Mode
from mahalanobis_lab.app.common.style import Style
from mahalanobis_lab.app.rendering import worker as module
from mahalanobis_lab.app.rendering.slides import slide_png
from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.base.progress import no_progress
from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_specs
from mahalanobis_lab.core.lessons.handout import handout_sections
from mahalanobis_lab.core.results.report import report_sections
from mahalanobis_lab.core.scene.fitting import fit_scene


class Expression:
    """Work that pickles although the other process cannot import this file."""

    def __init__(self, code):
        self.code = code

    def __reduce__(self):
        return eval, (f"lambda progress: {self.code}", {})


@pytest.fixture
def worker(display):
    made = module.Worker()
    yield made
    made.stop()


def pid_of(worker):
    return worker.run(Expression("__import__('os').getpid()"), no_progress)


def has_ended(pid):
    return not psutil.wait_procs([p for p in psutil.process_iter() if p.pid == pid], 20)[1]


def test_it_draws_what_this_process_would(worker, tmp_path):
    rows = np.random.default_rng(0).normal(size=(40, 3))
    lines = [f"sample {n},{x},{y},{z},{'ab'[n % 2]}" for n, (x, y, z) in enumerate(rows)]
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y,z,class", *lines]))
    scene = open_source(str(tmp_path / "t.csv"), DataOptions())
    model = fit_scene(scene)
    assert scene.data.texts
    set_language("zh")
    mode = Mode(highlight=Highlight.of(model, [(0, 1)]))
    draw = partial(slide_png, scene, model, mode, (400, 300), Style(), False, None)
    there, here = (Image.open(BytesIO(png)) for png in (worker.run(draw, no_progress), draw(no_progress)))
    assert np.array_equal(there, here)


def test_errors_and_prints_leave_it_serving(worker):
    first = pid_of(worker)
    with pytest.raises(ZeroDivisionError):
        worker.run(Expression("print('noise', flush=True) or 1 / 0"), no_progress)
    assert pid_of(worker) == first != os.getpid()


def test_cancelling_ends_the_process_and_the_next_work_gets_another(worker):
    def cancel_half_way(fraction):
        if fraction == 0.5:
            raise Cancelled

    first = pid_of(worker)
    with pytest.raises(Cancelled):
        worker.run(Expression("progress(0.5) or __import__('time').sleep(600)"), cancel_half_way)
    assert has_ended(first) and pid_of(worker) != first


def test_a_crash_is_reported(worker):
    with pytest.raises(LabError, match="ended unexpectedly"):
        worker.run(Expression("__import__('os')._exit(3)"), no_progress)
    assert pid_of(worker)


def test_it_ends_when_idle_but_not_at_work(worker, monkeypatch):
    monkeypatch.setattr(module, "_IDLE_SECONDS", 0.3)
    assert has_ended(
        worker.run(Expression("__import__('time').sleep(1) or __import__('os').getpid()"), no_progress)
    )


def test_the_sections_of_every_lesson_can_be_sent():
    for lesson in map(built_in_lesson, lesson_specs()):
        scene = lesson.steps[-1].scene
        sections = [*handout_sections(lesson), *report_sections(scene, fit_scene(scene), "1")]
        assert repr(pickle.loads(pickle.dumps((lesson, sections)))[1]) == repr(sections)
