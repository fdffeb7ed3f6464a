"""A rule that is only registered, and has no quadric form, appears everywhere."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mahalanobis_lab.core.geometry.boundaries import boundaries
from mahalanobis_lab.core.geometry.slices import regions
from mahalanobis_lab.core.model.rules import RULES, Rule


class CityBlock(Rule):
    key, symbol, needs_inverse, uses_priors = "cityblock", "L1", False, False

    def name(self):
        return "City block"

    def hint(self):
        return "Chooses the least sum of absolute differences."

    def costs(self, model, points):
        return np.abs(points[:, None] - model.means).sum(axis=2)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(RULES, "cityblock", CityBlock())


def distances(lab, points):
    return cdist(points, [data.values.mean(axis=0) for data in lab.data.classes], "cityblock")


def test_the_panel(app, lab):
    model = app.window.side.points.table.model()
    expected = [str(k + 1) for k in distances(lab, lab.coordinates).argmin(axis=1)]
    assert [row[model.columnCount() - 2] for row in app.results()[:4]] == expected
    assert any("City block" in text for text in app.table_texts())
    app.tab("errors")
    app.rest()
    assert any("City block" in text for text in app.table_texts(app.window.side.page("errors")))


def test_the_slice_and_the_surfaces(app, lab):
    app.open(lab.with_view(rule="bayes", boundaries=True, slice="y"))
    before = app.picture()
    app.open(lab.with_view(rule="cityblock", boundaries=True, slice="y"))
    assert (app.picture() != before).any(axis=2).mean() > 0.05
    frame = app.frame
    found = boundaries(frame.costs, frame.space.half)
    on_surface = np.sort(distances(lab, frame.space.to_data(found.vertices, frame.anchor)), axis=1)
    assert len(on_surface) > 1000 and np.quantile(on_surface[:, 1] - on_surface[:, 0], 0.99) < 0.01
    line = (np.arange(50) + 0.5) / 25 - 1
    pixels = frame.plane.to_world(np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2))
    expected = distances(lab, frame.space.to_data(pixels, frame.anchor)).argmin(axis=1)
    assert (regions(frame.costs, frame.plane, 50).ravel() == expected).mean() > 0.99


def test_the_commands(cli, lab, tmp_path):
    points = cli("classify", "--format", "json").json["points"]
    np.testing.assert_allclose(
        [point["cityblock"]["costs"] for point in points], distances(lab, lab.coordinates)
    )
    rates = cli("evaluate", "--format", "json").json["rules"]["cityblock"]
    values, labels = np.vstack([data.values for data in lab.data.classes]), np.arange(30) // 10
    assert rates["training"]["errors"] == (distances(lab, values).argmin(axis=1) != labels).sum()
    random = np.random.default_rng(0)
    drawn = [
        random.multivariate_normal(c.values.mean(axis=0), np.cov(c.values.T), 50_000)
        for c in lab.data.classes
    ]
    missed = np.mean([distances(lab, part).argmin(axis=1) != k for k, part in enumerate(drawn)])
    assert rates["model_error"] == pytest.approx(missed, abs=0.01)


def test_the_report(cli, display, tmp_path):
    assert cli("report", "--out", tmp_path / "report.html").status == 0
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("City block") > 3
