"""Tests of what the model assumes. They use the samples' plain moments, whatever the settings."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ..base.arrays import Floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.linalg import joined_root
from ..base.progress import Progress, no_progress, part
from ..model.gaussian import Gaussian
from ..model.model import Model

_BLOCK_CELLS = 1 << 17


@dataclass(frozen=True)
class BoxM:
    statistic: float
    chi2: float
    df: int
    p: float


@dataclass(frozen=True)
class Wilks:
    statistic: float  # Λ
    f: float  # Rao's
    df: tuple[float, float]
    p: float


@dataclass(frozen=True)
class Mardia:
    """With Σ over n."""

    skewness: float  # χ²
    skewness_p: float
    kurtosis: float  # z
    kurtosis_p: float
    # With Mardia's corrections for small samples.
    corrected_skewness_p: float
    corrected_kurtosis_p: float


@dataclass(frozen=True, eq=False)
class Assumptions:
    """None where a test is undefined: with one class, or a scatter that has no inverse."""

    model: Model
    box_m: BoxM | None
    wilks: Wilks | None
    mardia: list[Mardia | None]


def check(model: Model, progress: Progress = no_progress) -> Assumptions:
    """Box's M, Wilks' Λ, and Mardia's tests of each class.

    Parameters
    ----------
    model
        A model from `fit`.
    progress
        Called with the fraction done.
    """
    if min(model.counts) == 0:
        raise LabError(tr("These tests need samples of every class."))
    moments = [sample.moments for sample in model.samples]
    own = [_over(m.mean, m.root, m.count, m.count - 1, m.noise) for m in moments]
    whole, count = model.overall, len(moments)
    within = _over(
        whole.mean, joined_root([m.root for m in moments]), whole.count, whole.count - count, whole.noise
    )
    mardia = [
        _mardia(sample.values, gaussian, part(progress, k / count, (k + 1) / count)) if gaussian else None
        for k, (sample, gaussian) in enumerate(zip(model.samples, own, strict=True))
    ]
    if count == 1 or within is None:
        return Assumptions(model, None, None, mardia)
    total = Gaussian.from_root(whole.mean, whole.root / math.sqrt(whole.count))
    log_dets = [gaussian.log_det for gaussian in own if gaussian]
    box_m = _box_m(model, np.array(log_dets), within.log_det) if len(log_dets) == count else None
    return Assumptions(model, box_m, _wilks(model, within.log_det - total.log_det), mardia)


def _over(mean: Floats, root: Floats, count: int, degrees: int, noise: Floats) -> Gaussian | None:
    """With the scatter over `count`, unless it has no inverse."""
    gaussian = Gaussian.from_root(mean, root / math.sqrt(count), noise)
    return None if degrees < len(mean) or gaussian.singularity else gaussian


def _box_m(model: Model, log_dets: Floats, within_log_det: float) -> BoxM:
    """The determinants are those of the scatters over their counts."""
    counts, (k, d) = np.array(model.counts), model.means.shape
    degrees = counts - 1
    pooled = within_log_det + d * math.log(counts.sum() / degrees.sum())
    statistic = max(float(degrees @ (pooled - log_dets - d * np.log(counts / degrees))), 0.0)
    excess = ((1 / degrees).sum() - 1 / degrees.sum()) * (2 * d**2 + 3 * d - 1) / (6 * (d + 1) * (k - 1))
    chi2, df = float(statistic * (1 - excess)), d * (d + 1) * (k - 1) // 2
    return BoxM(statistic, chi2, df, float(special.chdtrc(df, chi2)))


def _wilks(model: Model, log_lambda: float) -> Wilks:
    k, d = model.means.shape
    power = math.sqrt((d**2 * (k - 1) ** 2 - 4) / (d**2 + (k - 1) ** 2 - 5)) if d * (k - 1) > 2 else 1.0
    df = float(d * (k - 1)), power * (sum(model.counts) - 1 - (d + k) / 2) - (d * (k - 1) - 2) / 2
    f = math.expm1(min(max(-log_lambda, 0.0) / power, 700)) * df[1] / df[0]
    return Wilks(math.exp(min(log_lambda, 0.0)), f, df, float(special.fdtrc(*df, f)))


def _mardia(values: Floats, gaussian: Gaussian, progress: Progress) -> Mardia | None:
    """The skewness is the sum of the squared third moments of the whitened samples, which needs no pairs of them."""
    n, d = values.shape
    if n < d + 2 or n < 4:  # every sample then has the same D
        return None
    thirds, fourth, step = [np.zeros((d - i, d - i)) for i in range(d)], 0.0, max(_BLOCK_CELLS // d, 1024)
    for start in range(0, n, step):
        progress(start / n)
        whitened = gaussian.whitener.T @ (values[start : start + step] - gaussian.mean).T
        fourth += float(np.square(np.square(whitened).sum(axis=0)).sum())
        for i, moments in enumerate(thirds):  # those whose least index is i
            moments += (whitened[i:] * whitened[i]) @ whitened[i:].T
    # Each stands for all the orders of its three indices.
    squares = sum(
        3 * np.square(m[1:, 1:]).sum() + 3 * np.square(m[0, 1:]).sum() + m[0, 0] ** 2 for m in thirds
    )
    skewness, df, normal = float(squares) / n / 6, d * (d + 1) * (d + 2) / 6, d * (d + 2)
    kurtosis = (fourth / n - normal) / math.sqrt(8 * normal / n)
    factor = (d + 1) * (n + 1) * (n + 3) / (n * ((n + 1) * (d + 1) - 6))
    variance = 8 * normal * (n - 3) * (n - d - 1) * (n - d + 1) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    corrected = (fourth / n - normal * (n - 1) / (n + 1)) / math.sqrt(variance)
    skewness_ps = special.chdtrc(df, [skewness, factor * skewness]).tolist()
    kurtosis_ps = special.erfc(np.abs([kurtosis, corrected]) / math.sqrt(2)).tolist()
    return Mardia(skewness, skewness_ps[0], kurtosis, kurtosis_ps[0], skewness_ps[1], kurtosis_ps[1])
