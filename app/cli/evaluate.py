"""The `evaluate` command."""

from dataclasses import dataclass

from cyclopts import Parameter

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.base.typed_numbers import split_list
from mahalanobis_lab.core.evaluation.bounds import all_bounds, pair_bounds
from mahalanobis_lab.core.evaluation.experiment import Experiment, experiment
from mahalanobis_lab.core.evaluation.roc import Roc, roc
from mahalanobis_lab.core.evaluation.summary import evaluate as evaluate_model
from mahalanobis_lab.core.evaluation.work import part
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.results import errors as error_results
from mahalanobis_lab.core.results.error_sentences import error_warnings
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style
from .options import ModelOptions, Source, UserPath, scene_from
from .output import Format, emit, progress_bar, status_of, warn
from .source import DataOptions


@Parameter(name="*", group="A pair of classes")
@dataclass(frozen=True)
class PairOptions:
    pair: str | None = None
    """Two class names, as in a,b: add the ROC of telling b from a. Plots default to the first two classes."""
    roc_plot: UserPath | None = None
    """Save the ROC curve as .png, .svg or .pdf."""
    bounds_plot: UserPath | None = None
    """Save the Chernoff bound against β."""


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


def evaluate(
    source: Source = "lab",
    /,
    *,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    pair: PairOptions | None = None,
    trial: ExperimentOptions | None = None,
    seed: int = 0,
    format: Format = "table",
) -> int:
    """Print each rule's training, leave-one-out and model error, and bounds for each pair of classes.

    CSV holds one table: the experiment if there is one, else the pair's, else the error rates.

    Parameters
    ----------
    seed
        Of the experiment, and of the folds where they stand in for leave-one-out.
    """
    scene = scene_from(source, data, settings)
    model = fit_scene(scene)
    pair, trial, fitted = pair or PairOptions(), trial or ExperimentOptions(), model
    paths = [path for path in (pair.roc_plot, pair.bounds_plot, trial.experiment_plot) if path]
    if paths:
        from ..plots import require_plot_path  # Matplotlib is slow to load

        for path in paths:
            require_plot_path(path)
            require_export_path(path, scene.data.files)
        if len({path.resolve() for path in paths}) < len(paths):
            raise LabError(tr("Give each plot a file of its own."))
    curve = result = None
    with progress_bar(tr("Evaluating")) as progress:
        if pair != PairOptions():
            curve = roc(fitted, *_read_pair(pair.pair, fitted.names), part(progress, 0, 0.05))
        middle = 0.05 if trial == ExperimentOptions() else 0.6
        if trial != ExperimentOptions():
            result = experiment(
                fitted, _read_sizes(trial.sizes), trial.repeats, seed, part(progress, 0.05, middle)
            )
        evaluation = evaluate_model(fitted, part(progress, middle, 0.9), seed)
        bounds = all_bounds(fitted, part(progress, 0.9, 1))
    if paths:
        _save_plots(scene, model, pair, curve, trial, result)
    asked = [error_results.operating_table(fitted, curve)] if curve else []
    asked += [error_results.experiment_table(result)] if result else []

    def tables() -> list[Table]:
        confusions = [
            error_results.confusion_table(fitted, found, rule)
            for rule in fitted.rules
            for found in (evaluation.training, evaluation.leave_one_out)
            if sum(fitted.counts)
        ]
        pairs = [error_results.bounds_table(fitted, bounds)] if bounds else []
        return [error_results.summary_table(evaluation), *confusions, *pairs, *asked]

    emit(
        scene,
        model,
        format,
        tables,
        flat=lambda: asked[-1] if asked else error_results.rate_table(evaluation),
        record=lambda: error_results.evaluate_record(scene, evaluation, bounds, curve, result),
    )
    for warning in error_warnings(evaluation):
        warn(warning)
    return status_of(scene, model)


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


def _save_plots(
    scene: Scene,
    model: Model,
    pair: PairOptions,
    curve: Roc | None,
    trial: ExperimentOptions,
    result: Experiment | None,
) -> None:
    from .. import plots

    names, colours = model.names, [Style().colour_of(data) for data in scene.data.classes]
    with plots.typeface(scene):
        if curve and pair.roc_plot:
            plots.draw_roc(axes := plots.new_axes(), curve, names, colours)
            plots.save_plot(axes, pair.roc_plot)
        if curve and pair.bounds_plot:
            bounds, error = pair_bounds(model, curve.first, curve.second), curve.points["bayes"].error
            plots.draw_chernoff(axes := plots.new_axes(), bounds, names, colours, bayes_error=error)
            plots.save_plot(axes, pair.bounds_plot)
        if result and trial.experiment_plot:
            plots.draw_learning_curve(axes := plots.new_axes(), result)
            plots.save_plot(axes, trial.experiment_plot)
