import json
import os
import random
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import assert_same_scene

from mahalanobis_lab.core import LabError
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.model.settings import Settings
from mahalanobis_lab.core.reading.preview import open_data
from mahalanobis_lab.core.saving import is_saved_file
from mahalanobis_lab.core.saving.archive import load, save
from mahalanobis_lab.core.scene.data_edits import move_sample, remove_class
from mahalanobis_lab.core.scene.examples import data_description
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.lesson import Lesson, Panel, Step
from mahalanobis_lab.core.scene.scene import Camera, Point, View

VERSION_1 = Path(__file__).parents[2] / "data" / "version-1.mlab"


def test_the_version_1_scene_opens_whole():
    scene = load(VERSION_1)
    assert (scene.data.name, scene.data.columns, scene.data.names) == (
        "花.csv",
        ("长度", "b", "c", "unused"),
        ("2", "10", "é"),
    )
    assert (scene.data.description, scene.data.notes, scene.columns) == (
        "About",
        ("Line 3: c is missing.",),
        (2, 0, 1),
    )
    assert scene.settings == Settings((0.5, 0.3, 0.2), "pooled", "mle", "none", (("b", 10.0),))
    assert (scene.points, scene.selected) == (
        (Point("P1", (1, 2, 1, 0)), Point("点", (0.1, -0.2, 0.3, 4))),
        1,
    )
    assert scene.camera == Camera(10, 20, 1.5, (0.1, -0.2), (30, 40))
    assert scene.view == View(
        boundary_classes=(),
        levels=(1, 2.5),
        hidden_levels=(1,),
        hidden_classes=("10",),
        equal_axes=True,
        rule="mahalanobis",
        boundaries=True,
        slice="camera",
        regions=False,
        compare=True,
        mean_lines=True,
        point_shells=True,
        principal_axes=True,
        whitened_class="2",
        whitening=0.5,
        projection="fisher",
        shown_columns=(1, 0, 2),
    )
    first, second, stated = scene.data.classes
    assert first.values[0].tolist() == [-5.01, -8.12, -3.68, 0] and np.isnan(first.values[1, 2])
    assert (first.lines.tolist(), first.style, second.colour) == (list(range(2, 12)), 1, "#123456")
    assert (stated.definition.mean.tolist(), stated.definition.seed, stated.definition.exact) == (
        [1, 2, 3, 4],
        7,
        True,
    )
    assert_allclose(stated.definition.covariance, np.diag([1, 2, 3, 4]))
    assert fit_scene(scene).counts == [9, 10, 0]


def test_the_version_1_lesson_opens_whole():
    lesson = load(VERSION_1.with_suffix(".mlesson"))
    assert [lesson.title, *((step.caption, step.panel.tab) for step in lesson.steps)] == [
        "课",
        ("First {D P1 2}", "why"),
        ("Second", "errors"),
    ]
    assert_same_scene(lesson.steps[0].scene, load(VERSION_1))


def test_scenes_and_lessons_round_trip(tmp_path, lab):
    rich = load(VERSION_1)
    save(tmp_path / "renamed", rich)
    assert is_saved_file(tmp_path / "renamed") and not is_saved_file(Path(__file__))
    assert_same_scene(load(tmp_path / "renamed"), rich)
    save(
        tmp_path / "l.mlesson",
        Lesson(
            "t",
            (
                Step(lab, "a"),
                Step(rich, "b", Panel("why", "worksheet", True, (1,), None, ((0, 1),))),
                Step(lab.with_view(slice="x")),
            ),
        ),
    )
    steps = load(tmp_path / "l.mlesson").steps
    assert_same_scene(steps[2].scene, lab.with_view(slice="x"))
    assert steps[0].scene.data is steps[2].scene.data


def rewritten(path, change, original=VERSION_1):
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        record = json.loads(old.read("scene.json"))
        change(record)
        for name in old.namelist():
            new.writestr(name, json.dumps(record) if name == "scene.json" else old.read(name))
    return path


def test_version_1_guesses_become_unmeasured_unless_a_decision_rests_on_them(tmp_path):
    old = rewritten(tmp_path / "g.mlab", lambda r: r["scenes"][0]["points"][0].update(guessed=[1, 3]))
    assert [point.coordinates for point in load(old).points] == [(1, 2, 1, None), (0.1, -0.2, 0.3, 4)]


def test_the_version_2_scene_opens_whole():
    scene = load(VERSION_1.with_name("version-2.mlab"))
    assert (scene.settings.loss, scene.settings.reject) == (((0, 1, 1), (1, 0, 1), (4, 4, 0)), 0.69)
    assert (scene.points[-1], scene.view.rule) == (Point("P5", (1, None, 1)), "risk")
    assert (scene.view.curves, scene.view.hills) == ("ratio", True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r.update(version=3), "Update Mahalanobis Lab"),
        (lambda r: r["scenes"][0].update(selected=9), "selected"),
        (lambda r: r["scenes"][0]["points"][0].update(guessed=[4]), "guessed"),
        (lambda r: r["scenes"][0]["points"][0].update(guessed=[-1]), "guessed"),
        (lambda r: r["scenes"][0]["settings"].update(loss=[[0, 1], [1, 0]]), "loss"),
        (lambda r: r["scenes"][0]["settings"].update(reject=-1), "cost of rejecting"),
        (lambda r: r["scenes"][0].update(points=[3]), "damaged"),
        (lambda r: r["scenes"][0]["view"].update(shown_columns=[9]), "shown_columns"),
        (lambda r: r["scenes"][0]["settings"].update(priors=[0.5, 0.5]), "priors"),
        (lambda r: r["datasets"][0].update(origin={"label": None, "columns": [9]}), "origin"),
        (lambda r: r["scenes"][0].update(columns=[0, 7]), "columns"),
        (lambda r: r["datasets"][0]["classes"][0].update(rows=11), "0.values"),
        (
            lambda r: (
                r["datasets"][0].update(columns=["x"] * 2000)
                or r["datasets"][0]["classes"][0].update(rows=5_000_000)
            ),
            "limit",
        ),
    ],
)
def test_a_file_that_does_not_add_up_is_refused(tmp_path, change, cause):
    with pytest.raises(LabError, match=cause):
        load(rewritten(tmp_path / "bad.mlab", change))


def test_damage_gives_a_refusal_or_a_scene_that_works(tmp_path):
    chance, original, refused = random.Random(0), VERSION_1.read_bytes(), 0

    def garble(node):
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and chance.random() < 0.85:
            garble(node[key])
        else:
            node[key] = chance.choice([None, -1, 0, 2, 1e300, "", "x", [], [1], [[]], {}, True])

    for trial in range(1500):
        path = tmp_path / "damaged.mlab"
        if trial % 3:
            rewritten(path, garble)
        else:
            place = chance.randrange(len(original))
            path.write_bytes(
                original[:place] + chance.randbytes(2) + chance.choice([b"", original[place + 2 :]])
            )
        try:
            scene = opened.steps[0].scene if isinstance(opened := load(path), Lesson) else opened
            assert Predictions.of(fit_scene(scene), scene.coordinates).euclidean.shape[0] == len(scene.points)
            assert np.isfinite(Space.of(scene, fit_scene(scene)).forward).all()
        except LabError:
            refused += 1
    assert 1000 < refused < 1500


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_old_file(tmp_path, lab):
    path = tmp_path / "kept.mlab"
    save(path, lab)
    before = path.read_bytes()
    code = (
        "import resource, signal, sys; from pathlib import Path; from mahalanobis_lab.core.saving.archive import *\n"
        "signal.signal(signal.SIGXFSZ, signal.SIG_IGN); resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))\n"
        "save(Path(sys.argv[1]), load(Path(sys.argv[2])))"
    )
    run = subprocess.run([sys.executable, "-B", "-c", code, path, VERSION_1], capture_output=True, text=True)
    assert "LabError: Cannot write" in run.stderr
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_kill_during_a_save_leaves_the_old_file(tmp_path, lab):
    path = tmp_path / "kept.mlab"
    save(path, lab)
    code = (
        "import os, sys; from pathlib import Path; from mahalanobis_lab.core.saving.archive import *\n"
        "save(Path(sys.argv[1]), load(Path(sys.argv[2])), lambda done: done and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", code, path, VERSION_1]).returncode in (9, -9)
    assert_same_scene(load(path), lab)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX users and modes")
def test_a_read_only_folder_or_file_is_refused(tmp_path, lab, monkeypatch):
    save(tmp_path / "old.mlab", lab)
    (tmp_path / "old.mlab").chmod(0o444)
    tmp_path.chmod(0o555)
    monkeypatch.chdir(tmp_path)
    user = os.geteuid()
    os.seteuid(user or 65534)  # root may write anywhere
    try:
        for name in ("old.mlab", "new.mlab"):
            with pytest.raises(LabError, match="Cannot write"):
                save(Path(name), replace(lab, points=(), selected=None))
    finally:
        os.seteuid(user)
        tmp_path.chmod(0o755)
    assert_same_scene(load(tmp_path / "old.mlab"), lab)


@pytest.mark.parametrize("edited", [False, True])
def test_an_older_file_of_a_built_in_shows_whether_it_was_edited(edited, tmp_path, lab):
    save(tmp_path / "new.mlab", move_sample(lab, (0, 0), np.zeros(3)) if edited else remove_class(lab, 0))
    older = rewritten(tmp_path / "old.mlab", lambda r: r["datasets"][0].pop("edited"), tmp_path / "new.mlab")
    assert load(older).data.edited == edited != ("Duda" in data_description(load(older).data))


def test_a_scene_file_names_no_path(tmp_path):
    (tmp_path / "a.csv").write_text("x,class\n1,a\n2,a\n")
    save(tmp_path / "a.mlab", open_data(tmp_path / "a.csv"))
    assert tmp_path.name.encode() not in (tmp_path / "a.mlab").read_bytes()
    assert [c.role for c in load(tmp_path / "a.mlab").data.origin.roles] == ["feature", "label"]
