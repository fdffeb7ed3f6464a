"""The `evaluate` command."""

from typing import Any

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import part
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.evaluation.bounds import all_bounds
from mahalanobis_lab.core.evaluation.comparison import compare_models
from mahalanobis_lab.core.evaluation.confusion import decided
from mahalanobis_lab.core.evaluation.summary import evaluate as evaluate_model
from mahalanobis_lab.core.results import errors as error_results
from mahalanobis_lab.core.results.comparison import comparison_record, comparison_table
from mahalanobis_lab.core.results.error_sentences import error_warnings
from mahalanobis_lab.core.results.held_out import flat_held_out_table, held_out_record, held_out_tables
from mahalanobis_lab.core.scene.fitting import fit_scene
from mahalanobis_lab.core.scene.row_edits import held_out_points

from .extras import (
    ExperimentOptions,
    Extra,
    PairOptions,
    about_pair,
    about_rejecting,
    about_sizes,
    check_plots,
    write_plot,
)
from .held_out import HeldOutOptions, with_test_rows
from .options import ModelOptions, Source, UserPath, scene_from
from .output import Format, emit, progress_bar, status_of, warn
from .source import DataOptions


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
    scene = with_test_rows(scene_from(source, data, settings), held_out or HeldOutOptions(), data, seed)
    model, points = fit_scene(scene), held_out_points(scene)
    tested = None if points is None else decided(model, points, "test")
    pair, trial = pair or PairOptions(), trial or ExperimentOptions()
    check_plots(
        scene, [pair.roc_plot, pair.bounds_plot, pair.minimax_plot, trial.experiment_plot, reject_plot]
    )
    with progress_bar(tr("Evaluating")) as progress:
        extras = [] if pair == PairOptions() else about_pair(scene, model, pair, part(progress, 0, 0.05))
        if reject_plot or (
            model.settings.reject is not None
            and format == "json"
            and len(model.names) > 1
            and not model.is_singular
        ):
            extras.append(about_rejecting(model, reject_plot, part(progress, 0.05, 0.1)))
        if compare:
            candidates = compare_models(model, part(progress, 0.1, 0.2), seed)
            extras.append(Extra("models", comparison_record(candidates), comparison_table(candidates), {}))
        middle = 0.2 if trial == ExperimentOptions() else 0.6
        if trial != ExperimentOptions():
            extras.append(about_sizes(model, trial, seed, part(progress, 0.2, middle)))
        evaluation = evaluate_model(model, part(progress, middle, 0.9), seed)
        bounds = all_bounds(model, part(progress, 0.9, 1))
    for path, draw in (plot for extra in extras for plot in extra.plots.items() if plot[0]):
        write_plot(scene, path, draw)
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
