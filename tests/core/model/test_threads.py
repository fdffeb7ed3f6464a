import os
import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from mahalanobis_lab.core import fit


def table(n_rows, n_features):
    random = np.random.default_rng(1)
    return random.normal(size=(n_rows, n_features)) @ random.normal(size=(n_features,) * 2), np.arange(
        n_rows
    ) % 2


@pytest.mark.parametrize(
    "shape", [(200_000, 3), (40_000, 30), (9000, 50), (3000, 97), (6000, 150), (900, 300)]
)
@pytest.mark.parametrize("covariance", ["class", "pooled"])
def test_a_fit_has_the_same_bits_on_any_number_of_threads(shape, covariance, monkeypatch):
    values, labels = table(*shape)
    found = set()
    for n_threads in (1, 2, 5):
        monkeypatch.setattr(os, "process_cpu_count", lambda n=n_threads: n)
        with threadpool_limits(n_threads):
            model = fit(values, labels, covariance=covariance)
            found.add((model.means.tobytes(), model.covariances.tobytes()))
    assert len(found) == 1


def test_a_call_leaves_the_blas_threads_of_others_alone():
    values, labels = table(400_000, 10)
    seen = set()
    with threadpool_limits(2):
        worker = threading.Thread(target=lambda: [fit(values, labels).predict(values) for _ in range(3)])
        worker.start()
        while worker.is_alive():
            seen |= {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}
    assert seen <= {2}
