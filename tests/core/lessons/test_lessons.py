import re

import pytest

from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_titles
from mahalanobis_lab.core.lessons.captions import Captions
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.lesson import Step


def captions(number):
    lesson = built_in_lesson(list(lesson_titles())[number - 1])
    return " ".join(Captions().filled(step, step.scene, fit_scene(step.scene)) for step in lesson.steps)


@pytest.mark.parametrize(
    ("number", "figures"),
    [
        (1, ["D² = 1.0526", "D² = 20", "3, 3, 2, 2", "says 1, 3, 1, 1"]),
        (2, ["(−2, 40, 4)", "(−9.9964, −0.13251, 3.4413)", "D = 5.3345", "3e−06", "0.21"]),
        (3, ["220, 245 and 85.3", "class 1 because it is more compact", "2, 3, 1, 1 by Bayes"]),
        (4, ["68.3 %, 95.4 % and 99.7 %", "39.3 %, 86.5 % and 98.9 %", "19.9 %, 73.9 % and 97.1 %"]),
        (5, ["Boundary: plane", "Boundary: hyperboloid", "gives P class 2", "now gets class 1"]),
        (6, ["misses 30 %", "47.4 %", "is 45 %", "drops to 15 %", "41.2 %"]),
        (7, ["flagged is 0", "flagged is 10", "P now has D"]),
    ],
)
def test_each_lessons_captions_tell_their_story(number, figures):
    text = captions(number)
    assert [figure for figure in figures if figure not in text] == [] and not re.search("[{}—]", text)


def test_a_caption_follows_the_scene_and_keeps_other_text(lab):
    step = Step(lab, "{decision P1 bayes} {prior 1} {D P9 1} {x y} {0.__class__} {training bayes}")
    assert Captions().filled(step, lab, fit_scene(lab)) == "2 0.33 — {x y} {0.__class__} 20 %"
    other = lab.with_settings(priors=(0.8, 0.1, 0.1))
    assert Captions().filled(step, other, fit_scene(other), hurried=True) == "1 0.8 — {x y} {0.__class__} …"
    assert Captions().filled(step, other, fit_scene(other), concealed=True) == "? 0.8 ? {x y} {0.__class__} ?"
