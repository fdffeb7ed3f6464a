"""A lesson on paper: each step's caption, picture, chart and table."""

from dataclasses import replace

from ..base.language import tr
from ..base.progress import Progress, no_progress
from ..evaluation.assumptions import check
from ..evaluation.bounds import all_bounds
from ..evaluation.comparison import compare_models
from ..evaluation.confusion import decided
from ..evaluation.far_points import far_points
from ..evaluation.features import feature_report
from ..evaluation.screening import outliers
from ..evaluation.summary import evaluate
from ..geometry.equations import equation_of
from ..model.model import Model
from ..model.predictions import Predictions
from ..results.assumptions import assumption_tables, discriminant_table, feature_table
from ..results.comparison import comparison_table
from ..results.decisions import decision_table, distance_table
from ..results.description import class_table, parameter_table
from ..results.errors import bounds_table, risk_table, summary_table
from ..results.explanation import term_table, worksheet
from ..results.held_out import held_out_tables
from ..results.missing_features import explain_missing, filling_table
from ..results.outliers import cutoff_table
from ..results.risks import explain_risk, loss_table, risk_terms
from ..results.sections import Figure, Paragraph, Part, Section
from ..scene.fitting import fit_scene
from ..scene.lesson import CHARTS, Lesson, Step, exhibit_names
from ..scene.row_edits import held_out_points
from .captions import Captions


def handout_sections(lesson: Lesson, progress: Progress = no_progress) -> list[Section]:
    sections, model = [], None
    for number, step in enumerate(lesson.steps, 1):
        model = fit_scene(step.scene, model)
        title, caption = tr("Step {number}", number=number), Captions().filled(step, step.scene, model)
        charts = [Figure(f"{title} · {exhibit_names()[step.panel.shown]}")] * has_chart(step, model)
        sections.append(Section("", [Figure(title), Paragraph(caption), *charts, *_exhibit(step, model)]))
        progress(number / len(lesson.steps))
    return sections


def has_chart(step: Step, model: Model) -> bool:
    enough = len(model.names) > 1 or step.panel.shown == "quantiles"
    return step.panel.shown in CHARTS and enough and not model.is_singular


def _exhibit(step: Step, model: Model) -> list[Part]:
    scene, panel, several = step.scene, step.panel, len(model.names) > 1
    classes = [k for k in panel.classes if k < len(model.names)]
    first, point, predictions = (
        next(iter(classes), 0),
        scene.selected,
        Predictions.of(model, scene.coordinates),
    )
    match panel.shown:
        case "distances" if point is not None:
            decisions = [decision_table(scene, predictions, far_points(predictions))] * several
            return [*decisions, distance_table(scene, predictions, only=point)]
        case "risks" if point is not None and "risk" in model.rules:
            return [replace(risk_terms(predictions, point), note=explain_risk(predictions, point))]
        case "missing" if point is not None and (note := explain_missing(predictions, point)):
            return [replace(filling_table(predictions, point), note=note)]
        case "losses":
            decisions = [decision_table(scene, predictions, far_points(predictions))] * bool(scene.points)
            return [loss_table(model), *decisions]
        case "scores" if point is not None and several and not model.is_singular:
            return [term_table(predictions, point)]
        case "worksheet" if point is not None:
            return [worksheet(model, predictions.points[point], first)]
        case "equation" if several:
            equation = equation_of(scene, model, *panel.pair(len(model.names)))
            return [str(equation) if equation.terms else equation.kind]
        case "parameters":
            return [parameter_table(model, first)]
        case "volumes" | "priors":
            return [class_table(model)]
        case "errors" | "confusion" if several:
            found = evaluate(model)
            return [summary_table(found), *[risk_table(found)] * model.settings.has_losses]
        case "test" if (points := held_out_points(scene)) is not None:
            return [*held_out_tables(model, decided(model, points, "test"))]
        case "models" if several and min(model.counts):
            return [comparison_table(compare_models(model))]
        case "features" if several and min(model.counts):
            return [feature_table(report := feature_report(model)), discriminant_table(report)]
        case "assumptions" if min(model.counts):
            return [*assumption_tables(check(model))]
        case "roc" | "chernoff" if pairs := all_bounds(model):
            return [bounds_table(model, pairs)]
        case "quantiles" | "outliers" if not model.is_singular:
            return [cutoff_table(outliers(model))]
    return []
