import numpy as np
import pytest

from mahalanobis_lab.core.base.language import set_language, source_text
from mahalanobis_lab.core.base.ordering import natural_key
from mahalanobis_lab.core.geometry.equations import equation_of
from mahalanobis_lab.core.geometry.handles import handles_of, reshaping
from mahalanobis_lab.core.geometry.shells import unit_ellipsoid
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.results.explanation import ScoreMargins
from mahalanobis_lab.core.scene.data_edits import define_class, reshape_class, suggested_definition
from mahalanobis_lab.core.scene.examples import EXAMPLES, example
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.names import local_names, localised
from mahalanobis_lab.core.scene.problems import problems


@pytest.mark.parametrize(
    ("n_features", "kinds"),
    [
        (1, "one threshold, two thresholds"),
        (2, "line, line, ellipse, parabola, hyperbola, two crossing lines, two parallel lines"),
        (
            3,
            "plane, plane, ellipsoid, elliptic paraboloid, hyperbolic paraboloid, hyperboloid of one sheet, "
            "hyperboloid of two sheets, cone, elliptic cylinder, parabolic cylinder, hyperbolic cylinder, "
            "two crossing planes, two parallel planes",
        ),
    ],
)
def test_the_gallery_has_every_kind_of_boundary(n_features, kinds):
    assert ", ".join(equation_of(s, fit_scene(s), 0, 1).kind for _, s in problems(n_features)) == kinds


@pytest.mark.parametrize("n_features", [1, 2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_handle_takes_its_axis_along_and_keeps_the_others_lengths(n_features, seed):
    scene = problems(n_features)[1][1]
    model = fit_scene(scene)
    space = Space.of(scene, model)
    shell = unit_ellipsoid(model, space, 1)
    start = handles_of(shell, n_features)[seed % n_features] - shell.centre
    end = np.random.default_rng(seed).normal(size=3) * (np.arange(3) < n_features)
    reshaped = fit_scene(reshape_class(scene, 1, reshaping(space, start, end)))
    lengths = np.linalg.norm(shell.axes, axis=1)
    lengths[seed % n_features] = np.linalg.norm(end) / 2
    after = unit_ellipsoid(reshaped, space, 1)
    np.testing.assert_allclose(np.linalg.norm(after.axes, axis=1), np.sort(lengths)[::-1], atol=1e-12)
    assert after.distances(shell.centre + end) == pytest.approx(2)
    np.testing.assert_allclose(
        reshaped.distances(reshaped.samples[1].values)[:, 1], model.distances(model.samples[1].values)[:, 1]
    )


def test_drawing_samples_does_not_move_the_priors(lab):
    stated = suggested_definition(lab, fit_scene(lab), 0)
    np.testing.assert_allclose(fit_scene(define_class(lab, 0, "1", stated, 500)).priors, 1 / 3)
    np.testing.assert_allclose(fit_scene(define_class(lab, None, "4", stated, 500)).priors, 1 / 4)


def test_a_tie_reads_as_zero():
    scene = problems(3)[1][1]
    margins = ScoreMargins.of(Predictions.of(fit_scene(scene), np.zeros((1, 3))), 0)
    assert (margins.tied, margins.distance, margins.spread, margins.total) == (True, 0, 0, 0)


def test_translated_names_keep_their_order_and_lead_back():
    set_language("zh")
    assert [name for name, local in local_names().items() if source_text(local) != name] == []
    for name in EXAMPLES:
        data = localised(example(name)).data
        assert list(data.names) == sorted(data.names, key=natural_key)
        assert name in ("lab", "textbook") or not any(text.isascii() for text in (*data.names, *data.columns))
