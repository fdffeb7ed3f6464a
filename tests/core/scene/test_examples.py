import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets

from mahalanobis_lab.core.scene.examples import example


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_the_shipped_tables_are_the_published_ones(name):
    values, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
    for k, shipped in enumerate(example(name).data.classes):
        np.testing.assert_array_equal(shipped.values, values[labels == k])


def test_the_commands_need_no_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; from mahalanobis_lab.app.cli import main; main()"
    command = [sys.executable, "-P", "-c", code, "evaluate", "iris", "--estimator", "robust"]
    assert "Bayes" in subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
