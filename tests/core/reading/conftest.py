"""One small table, and ways to open what a test writes."""

from dataclasses import dataclass

import numpy as np
import pytest

from mahalanobis_lab.core.reading.choices import Choices, Layout
from mahalanobis_lab.core.reading.files import read_file
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.scene.fitting import fit_scene


@dataclass
class Sample:
    X = np.random.default_rng(1).normal(0, 3, (18, 3)).round(2)
    y = np.repeat(["a", "b", "c"], 6)

    def lines(self, separator=",", header=True):
        rows = [[*map(str, row), label] for row, label in zip(self.X.tolist(), self.y, strict=True)]
        return [separator.join(row) for row in [["x1", "x2", "x3", "class"]] * header + rows]

    def text(self, separator=",", header=True):
        return "\n".join(self.lines(separator, header)) + "\n"

    def check(self, preview, names=("a", "b", "c"), features=("x1", "x2", "x3")):
        scene = preview.scene()
        assert (scene.data.names, scene.features) == (tuple(names), tuple(features))
        for index, found in enumerate(fit_scene(scene).samples):
            np.testing.assert_array_equal(found.values, self.X[6 * index : 6 * index + 6])


@pytest.fixture
def sample():
    return Sample()


@pytest.fixture
def preview(tmp_path):
    """Preview a path, or a file with the given text or bytes."""

    def open_(content, label=None, features=None, classes=None, **layout):
        if isinstance(content, str | bytes):
            (tmp_path / "data.csv").write_bytes(content.encode() if isinstance(content, str) else content)
            content = tmp_path / "data.csv"
        return Preview(read_file(content), Choices(Layout(**layout), label, features, classes))

    return open_
