import re

import pytest

from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.base.prose import Formula, as_text
from mahalanobis_lab.core.lessons.built_in import built_in_lesson, lesson_titles
from mahalanobis_lab.core.lessons.captions import Captions
from mahalanobis_lab.core.scene.data_edits import rename_class
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.lesson import Step
from mahalanobis_lab.core.scene.point_edits import rename_point


def filled(*arguments, **options):
    return as_text(Captions().filled(*arguments, **options))


def captions(number):
    lesson = built_in_lesson(list(lesson_titles())[number - 1])
    return " ".join(filled(step, step.scene, fit_scene(step.scene)) for step in lesson.steps)


@pytest.mark.parametrize(
    ("number", "figures"),
    [
        (1, ["D = 1.026", "D = 4.472", "3, 3, 2, 2", "says 1, 3, 1, 1"]),
        (2, ["(−2, 40, 4)", "(−9.996, −0.1325, 3.441)", "D = 5.335", "3e−06", "0.21"]),
        (3, ["220, 245 and 85.3", "class 1 because it is more compact", "2, 3, 1, 1 by Bayes"]),
        (4, ["68.3 %, 95.4 % and 99.7 %", "39.3 %, 86.5 % and 98.9 %", "19.9 %, 73.9 % and 97.1 %"]),
        (5, ["Boundary: plane", "Boundary: hyperboloid", "gives P class 2", "now gets class 1"]),
        (6, ["misses 30 %", "47.4 %", "falls to 46 %", "drops to 15 %", "is 65 %"]),
        (7, ["flagged is 0", "flagged is 10", "P now has D"]),
    ],
)
def test_each_lessons_captions_tell_their_story(number, figures):
    text = captions(number)
    assert [figure for figure in figures if figure not in text] == [] and not re.search(
        "[{}—]", re.sub(r"\$.*?\$", "", text)
    )


def test_a_caption_follows_the_scene_and_keeps_other_text(lab):
    step = Step(lab, "{decision P1 bayes} {prior 1} {D P9 1} {x y} {0.__class__} {training bayes}")
    assert filled(step, lab, fit_scene(lab)) == "2 0.33 — {x y} {0.__class__} 20 %"
    other = lab.with_settings(priors=(0.8, 0.1, 0.1))
    assert filled(step, other, fit_scene(other), hurried=True) == "1 0.8 — {x y} {0.__class__} …"
    assert filled(step, other, fit_scene(other), concealed=True) == "? 0.8 ? {x y} {0.__class__} ?"


def test_facts_take_names_with_spaces_and_bad_ones_are_listed(lab):
    scene = rename_point(rename_class(lab, 0, "0 red class"), 0, "my point")
    step = Step(scene, "{D my point 0 red class} {D P9 2} {Dee P2 2} {D P2} {decisions bayes}")
    assert filled(step, scene, fit_scene(scene)).startswith("1.015 —")
    assert Captions().bad_facts(step, scene, fit_scene(scene)) == ["{D P9 2}", "{Dee P2 2}", "{D P2}"]


def test_only_the_captions_own_dollars_make_formulas(lab):
    scene = rename_class(lab, 1, "2$x$")
    step = Step(scene, r"From $5 to $10, $\frac{D}{2}$ {decision P1 bayes}")
    assert Captions().filled(step, scene, fit_scene(scene)) == [
        "From $5 to $10, ",
        Formula(r"\frac{D}{2}"),
        " 2$x$",
    ]


@pytest.mark.parametrize(("opened", "shown", "word"), [("en", "zh", "五"), ("zh", "en", "Five")])
def test_captions_follow_a_change_of_language(opened, shown, word):
    set_language(opened)
    steps = built_in_lesson("2-one-distance-by-hand").steps
    set_language(shown)
    text = " ".join(filled(step, step.scene, fit_scene(step.scene)) for step in steps)
    assert word in text and "5.335" in text and "—" not in text
