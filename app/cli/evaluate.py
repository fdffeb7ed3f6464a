"""The `evaluate` command."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from cyclopts import Parameter

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.base.typed_numbers import parse_share, split_list
from mahalanobis_lab.core.evaluation.bounds import all_bounds, pair_bounds
from mahalanobis_lab.core.evaluation.comparison import compare_models
from mahalanobis_lab.core.evaluation.confusion import decided
from mahalanobis_lab.core.evaluation.experiment import experiment
from mahalanobis_lab.core.evaluation.ratio_tests import minimax, neyman_pearson
from mahalanobis_lab.core.evaluation.rejection import rejection
from mahalanobis_lab.core.evaluation.roc import roc, sample_roc
from mahalanobis_lab.core.evaluation.summary import evaluate as evaluate_model
from mahalanobis_lab.core.evaluation.work import part
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.reading.choices import DecimalMark, Samples
from mahalanobis_lab.core.results import errors as error_results
from mahalanobis_lab.core.results import thresholds
from mahalanobis_lab.core.results.comparison import comparison_record, comparison_table
from mahalanobis_lab.core.results.error_sentences import error_warnings
from mahalanobis_lab.core.results.held_out import flat_held_out_table, held_out_record, held_out_tables
from mahalanobis_lab.core.saving.exports import require_export_path
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.row_edits import held_out_points, split_rows
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style
from .options import ModelOptions, Source, UserPath, scene_from
from .output import Format, emit, progress_bar, status_of, warn
from .source import DataOptions, naming_options, worded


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


@Parameter(name="*", group="Rows to test on")
@dataclass(frozen=True)
class HeldOutOptions:
    split: str | None = None
    """Hold out this share of each class, such as 0.3 or 30%, and fit the rest."""
    test: UserPath | None = None
    """A file of labelled rows. Its columns are matched by name."""
    test_label: str | None = None
    """As --label, for that file."""
    test_sheet: str | None = None
    """As --sheet."""
    test_header: int | None = None
    """As --header."""
    test_samples: Samples | None = None
    """As --samples."""
    test_side_by_side: int | None = None
    """As --side-by-side."""
    test_decimal: DecimalMark | None = None
    """As --decimal."""
    test_separator: str | None = None
    """As --separator."""
    test_encoding: str | None = None
    """As --encoding."""
    test_missing: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """As --missing, which is its default."""


def evaluate(
    source: Source = "lab",
    /,
    *,
    data: DataOptions | None = None,
    settings: ModelOptions | None = None,
    held_out: HeldOutOptions | None = None,
    compare: bool = False,
    pair: PairOptions | None = None,
    trial: ExperimentOptions | None = None,
    reject_plot: UserPath | None = None,
    seed: int = 0,
    format: Format = "table",
) -> int:
    """Print each rule's training, leave-one-out and model error, and bounds for each pair of classes.

    CSV holds one table: the last that an option adds, or else the error rates.

    Parameters
    ----------
    compare
        Add the left-out errors of QDA, shrunk QDA, LDA, naive Bayes and the nearest mean.
    reject_plot
        Save the error against the rejected share as .png, .svg or .pdf.
    seed
        Of the split, of the experiment, and of the folds where they stand in for leave-one-out.
    """
    scene = _with_test_rows(scene_from(source, data, settings), held_out or HeldOutOptions(), data, seed)
    model, points = fit_scene(scene), held_out_points(scene)
    tested = None if points is None else decided(model, points, "test")
    pair, trial = pair or PairOptions(), trial or ExperimentOptions()
    _check_plots(
        scene, [pair.roc_plot, pair.bounds_plot, pair.minimax_plot, trial.experiment_plot, reject_plot]
    )
    with progress_bar(tr("Evaluating")) as progress:
        extras = [] if pair == PairOptions() else _about_pair(scene, model, pair, part(progress, 0, 0.05))
        if reject_plot or (
            model.settings.reject is not None
            and format == "json"
            and len(model.names) > 1
            and not model.is_singular
        ):
            extras.append(_about_rejecting(model, reject_plot, part(progress, 0.05, 0.1)))
        if compare:
            candidates = compare_models(model, part(progress, 0.1, 0.2), seed)
            extras.append(_Extra("models", comparison_record(candidates), comparison_table(candidates), {}))
        middle = 0.2 if trial == ExperimentOptions() else 0.6
        if trial != ExperimentOptions():
            extras.append(_about_sizes(model, trial, seed, part(progress, 0.2, middle)))
        evaluation = evaluate_model(model, part(progress, middle, 0.9), seed)
        bounds = all_bounds(model, part(progress, 0.9, 1))
    for path, draw in (plot for extra in extras for plot in extra.plots.items() if plot[0]):
        _save_plot(scene, path, draw)
    asked = [extra.table for extra in extras if extra.table]

    def tables() -> list[Table]:
        confusions = [
            error_results.confusion_table(model, found, rule)
            for rule in model.rules
            for found in (evaluation.training, evaluation.leave_one_out)
            if sum(model.counts)
        ]
        risks = [error_results.risk_table(evaluation)] * model.settings.has_losses
        pairs = [error_results.bounds_table(model, bounds)] if bounds else []
        return [
            error_results.summary_table(evaluation),
            *risks,
            *confusions,
            *pairs,
            *(held_out_tables(model, tested) if tested else ()),
            *asked,
        ]

    def record() -> dict[str, Any]:
        found = error_results.evaluate_record(scene, evaluation, bounds)
        for rule in tested.rules if tested else ():
            found["rules"][rule]["test"] = tested and held_out_record(model, tested, rule)
        return found | {extra.key: extra.record for extra in extras}

    emit(
        scene,
        model,
        format,
        tables,
        flat=lambda: (
            asked[-1]
            if asked
            else flat_held_out_table(tested)
            if tested
            else error_results.rate_table(evaluation)
        ),
        record=record,
    )
    for warning in error_warnings(evaluation):
        warn(warning)
    return status_of(scene, model)


def _with_test_rows(scene: Scene, options: HeldOutOptions, data: DataOptions | None, seed: int) -> Scene:
    if options.split is not None and options.test is not None:
        raise LabError(tr("Give --test or --split, not both."))
    if options.test is None:
        return scene if options.split is None else split_rows(scene, parse_share(options.split), seed)
    from mahalanobis_lab.core.reading.labelled_rows import with_test_file  # loads polars

    own = (data or DataOptions()).of_other_file(options, "test_")
    with progress_bar(tr("Reading {name}", name=options.test.name)) as progress, naming_options("test-"):
        scene, notes = with_test_file(
            scene, own.read(options.test, progress), own.choices().layout, own.label
        )
    for note in notes:
        warn(f"{options.test.name}: {worded(note, 'test-')}")
    return scene


class _Extra(NamedTuple):
    """What an option adds. A plot is drawn by the `plots` package on some axes."""

    key: str
    record: dict[str, Any]
    table: Table | None
    plots: dict[Path | None, Callable[[Any, Any], object]]


def _about_pair(scene: Scene, model: Model, options: PairOptions, progress: Progress) -> list[_Extra]:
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
        _Extra(
            "roc",
            error_results.roc_record(model, curve, samples),
            error_results.operating_table(model, curve),
            drawings,
        )
    ]
    if options.false_alarm is not None:
        test = neyman_pearson(model, *pair, parse_share(options.false_alarm))
        extras.append(
            _Extra(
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
            _Extra(
                "minimax",
                thresholds.minimax_record(plain, found),
                thresholds.minimax_table(plain, found),
                drawings,
            )
        )
    return extras


def _about_rejecting(model: Model, path: Path | None, progress: Progress) -> _Extra:
    found = rejection(model, progress)
    return _Extra(
        "rejection",
        thresholds.rejection_record(found),
        None,
        {path: lambda plots, axes: plots.draw_rejection(axes, found, model.settings.reject)},
    )


def _about_sizes(model: Model, options: ExperimentOptions, seed: int, progress: Progress) -> _Extra:
    result = experiment(model, _read_sizes(options.sizes), options.repeats, seed, progress)
    return _Extra(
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


def _check_plots(scene: Scene, wanted: list[Path | None]) -> None:
    paths = [path for path in wanted if path]
    for path in paths:
        from ..plots import require_plot_path  # Matplotlib is slow to load

        require_plot_path(path)
        require_export_path(path, scene.data.files)
    if len({path.resolve() for path in paths}) < len(paths):
        raise LabError(tr("Give each plot a file of its own."))


def _save_plot(scene: Scene, path: Any, draw: Callable[[Any, Any], object]) -> None:
    from .. import plots

    with plots.typeface(scene):
        draw(plots, axes := plots.new_axes())
        plots.save_plot(axes, path)
