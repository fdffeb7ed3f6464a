import numpy as np
import pytest
import scipy.linalg

from mahalanobis_lab.core.base.linalg import cholesky_root, joined_root, triangular_inverses
from mahalanobis_lab.core.base.parallel import serial_product


@pytest.mark.parametrize("n_features", [1, 5, 96, 97, 150])
def test_factors_agree_with_scipy(n_features):
    values = np.random.default_rng(n_features).normal(size=(400, n_features))
    scatter = values.T @ values
    reference = scipy.linalg.cholesky(scatter)
    joined = joined_root([values[:70], values[70:]])
    np.testing.assert_allclose(joined * np.sign(np.diag(joined))[:, None], reference, atol=1e-11)
    np.testing.assert_allclose(cholesky_root(scatter), reference, atol=1e-11)
    np.testing.assert_allclose(
        triangular_inverses(reference[None])[0], scipy.linalg.inv(reference), atol=1e-13
    )


@pytest.mark.parametrize("seed", range(4))
def test_wide_triangles_of_any_height_are_joined(seed):
    random = np.random.default_rng(seed)
    roots = [np.triu(random.normal(size=(random.integers(1, 120), 120)), shift) for shift in (0, 0, 9, 60)]
    joined = joined_root(roots[seed:])
    assert not np.tril(joined, -1).any()
    np.testing.assert_allclose(joined.T @ joined, sum(root.T @ root for root in roots[seed:]), atol=1e-11)


def test_a_wide_root_with_an_empty_column():
    values = np.random.default_rng(0).normal(size=(20, 120))
    values[:, 3] = 0
    root = joined_root([values])
    np.testing.assert_allclose(root.T @ root, values.T @ values, atol=1e-11)


@pytest.mark.parametrize("n_columns", [1, 288, 289, 5000])
def test_a_product_in_pieces(n_columns):
    random = np.random.default_rng(n_columns)
    matrices, columns = random.normal(size=(3, 30, 30)), random.normal(size=(3, 30, n_columns))
    np.testing.assert_allclose(serial_product(matrices, columns), matrices @ columns, atol=1e-12)
