"""What `evaluate` adds on request: a pair of classes, rejecting, the experiment, and their plots."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cyclopts import Parameter

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.base.typed_numbers import parse_share, split_list
from mahalanobis_lab.core.evaluation.bounds import pair_bounds
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.evaluation.ratio_tests import minimax, neyman_pearson
from mahalanobis_lab.core.evaluation.rejection import rejection
from mahalanobis_lab.core.evaluation.roc import roc, sample_roc
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results import errors as error_results
from mahalanobis_lab.core.results import thresholds
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.row_edits import held_out_points
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style
from .options import UserPath


@Parameter(name="*", group="A pair of classes")
@dataclass(frozen=True)
class PairOptions:
    pair: str | None = None
    """Two class names, as in a,b: add the ROC of telling b from a. Plots default to the first two classes."""
    roc_plot: UserPath | None = None
    """Save the ROC curve as .png, .svg or .pdf."""
    bounds_plot: UserPath | None = None
    """Save the Chernoff bound against β."""
    false_alarm: str | None = None
    """Add the Neyman–Pearson test that calls this share of the first class the second, such as 0.05 or 5%."""
    minimax: bool = False
    """Add the test whose risk does not depend on the priors."""
    minimax_plot: UserPath | None = None
    """Save the risk against the prior."""


@Parameter(name="*", group="Experiment")
@dataclass(frozen=True)
class ExperimentOptions:
    experiment: bool = False
    """Draw n samples a class from the model, fit and test, for a range of n."""
    sizes: str | None = None
    """The values of n, as in 5,10,100."""
    repeats: int | None = None
    """How often each n is drawn; 40 by default, and fewer where fits are costly."""
    experiment_plot: UserPath | None = None
    """Save the errors against n as .png, .svg or .pdf."""


class Extra(NamedTuple):
    """What an option adds. A plot is drawn by the `plots` package on some axes."""

    key: str
    record: dict[str, Any]
    table: Table | None
    plots: dict[Path | None, Callable[[Any, Any], object]]


def about_pair(scene: Scene, model: Model, options: PairOptions, progress: Progress) -> list[Extra]:
    pair, colours = _read_pair(options.pair, model.names), [Style().colour_of(c) for c in scene.data.classes]
    curve, samples = roc(model, *pair, progress), sample_roc(model, *pair, held_out_points(scene))
    drawings = {
        options.roc_plot: lambda plots, axes: plots.draw_roc(
            axes, curve, model.names, colours, samples=samples
        ),
        options.bounds_plot: lambda plots, axes: plots.draw_chernoff(
            axes, pair_bounds(model, *pair), model.names, colours, bayes_error=curve.points["bayes"].error
        ),
    }
    extras = [
        Extra(
            "roc",
            error_results.roc_record(model, curve, samples),
            error_results.operating_table(model, curve),
            drawings,
        )
    ]
    if options.false_alarm is not None:
        test = neyman_pearson(model, *pair, parse_share(options.false_alarm))
        extras.append(
            Extra(
                "neyman_pearson",
                thresholds.ratio_test_record(model, test),
                thresholds.neyman_pearson_table(model, test),
                {},
            )
        )
    if options.minimax or options.minimax_plot:
        plain = model.with_losses(model.settings.loss)
        found = minimax(plain, *pair)
        drawings = {
            options.minimax_plot: lambda plots, axes: plots.draw_minimax(
                axes, plain, roc(plain, *pair), found
            )
        }
        extras.append(
            Extra(
                "minimax",
                thresholds.minimax_record(plain, found),
                thresholds.minimax_table(plain, found),
                drawings,
            )
        )
    return extras


def about_rejecting(model: Model, path: Path | None, progress: Progress) -> Extra:
    found = rejection(model, progress)
    return Extra(
        "rejection",
        thresholds.rejection_record(found),
        None,
        {path: lambda plots, axes: plots.draw_rejection(axes, found, model.settings.reject)},
    )


def about_sizes(model: Model, options: ExperimentOptions, seed: int, progress: Progress) -> Extra:
    result = experiment(model, _read_sizes(options.sizes), options.repeats, seed, progress)
    return Extra(
        "experiment",
        error_results.experiment_record(result),
        error_results.experiment_table(result),
        {options.experiment_plot: lambda plots, axes: plots.draw_learning_curve(axes, result)},
    )


def _read_pair(text: str | None, names: tuple[str, ...]) -> tuple[int, int]:
    if len(names) < 2:
        raise LabError(tr("A pair needs two classes, and there is only one."))
    if text is None:
        return 0, 1
    # A name may itself hold a comma, so each comma is tried as the divider.
    for index in (index for index, mark in enumerate(text) if mark in ",，"):
        first, second = text[:index].strip(), text[index + 1 :].strip()
        if first in names and second in names:
            return names.index(first), names.index(second)
    raise LabError(
        tr("Give --pair two class names, as in a,b. The classes are: {names}.", names=", ".join(names))
    )


def _read_sizes(text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(size) for size in split_list(text)]
    except ValueError as error:
        raise LabError(tr("Give --sizes whole numbers, as in 5,10,100.")) from error


def check_plots(scene: Scene, wanted: list[Path | None]) -> None:
    paths = [path for path in wanted if path]
    for path in paths:
        from ..plots import require_plot_path  # Matplotlib is slow to load

        require_plot_path(path)
        require_export_path(path, scene.data.files)
    if len({path.resolve() for path in paths}) < len(paths):
        raise LabError(tr("Give each plot a file of its own."))


def write_plot(scene: Scene, path: Any, draw: Callable[[Any, Any], object]) -> None:
    from .. import plots

    with plots.typeface(scene):
        draw(plots, axes := plots.new_axes())
        plots.save_plot(axes, path)
