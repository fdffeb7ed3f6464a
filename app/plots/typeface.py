"""Fonts for plots, so that Chinese and users' names have their glyphs."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.scene import Scene

from ..common.fonts import families_for
from ..common.formulas import MATPLOTLIB_LOCK


@contextmanager
def typeface(scene: Scene) -> Iterator[None]:
    """Draw and save a plot of this scene inside."""
    text = "".join([*scene.data.names, *scene.features, tr("Bayes")])
    with MATPLOTLIB_LOCK, matplotlib.rc_context({"font.family": families_for(text)}):
        yield
