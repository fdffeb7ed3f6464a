"""The tables and records of `evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..base.language import tr
from ..base.table import Cell, Table, percent
from ..evaluation.bounds import PairBounds
from ..evaluation.confusion import Confusion, Confusions
from ..evaluation.experiment import Experiment
from ..evaluation.roc import Roc, SampleRoc
from ..evaluation.summary import Evaluation
from ..model.model import Model
from ..model.rules import RULES, RuleKey, rule_name
from ..scene.cautions import warnings_of
from ..scene.scene import Scene
from .common import common_record
from .error_sentences import error_explanation, error_warnings


def method_name(confusions: Confusions) -> str:
    if confusions.method == "k_fold":
        return tr("{folds}-fold", folds=confusions.folds)
    return {"training": tr("Training"), "test": tr("Test")}.get(confusions.method, tr("Leave-one-out"))


def summary_table(evaluation: Evaluation) -> Table:
    """A row for each rule with its three error figures, as text to read."""
    rows: list[list[Cell]] = []
    for rule in evaluation.model.all_rules:
        counted = [found.rules.get(rule) for found in (evaluation.training, evaluation.leave_one_out)]
        cells = [
            f"{percent(c.rate)} ({c.errors}/{c.total})" if c and c.rate is not None else None for c in counted
        ]
        rows.append([rule_name(rule), *cells, _model_error_text(evaluation, rule)])
    if evaluation.model.settings.reject is not None and "risk" in evaluation.model.rules:
        rows.append(_rejected_row(evaluation))
    header = (tr("Rule"), tr("Training"), method_name(evaluation.leave_one_out), tr("Under the model"))
    notes = [error_explanation(evaluation)]
    if evaluation.leave_one_out.method == "k_fold":
        notes.append(tr("Leave-one-out has no closed form for these settings, so seeded folds stand in."))
    return Table(tr("Error rates"), header, rows, " ".join(notes))


def risk_table(evaluation: Evaluation) -> Table:
    """Each rule's mean loss."""
    model = evaluation.model
    rows: list[list[Cell]] = [
        [
            rule_name(rule),
            *(
                found.rules[rule].risk(model.losses)
                for found in (evaluation.training, evaluation.leave_one_out)
            ),
            _model_risk(evaluation, rule),
        ]
        for rule in model.rules
    ]
    header = (tr("Risk of"), tr("Training"), method_name(evaluation.leave_one_out), tr("Under the model"))
    return Table(tr("Risk: the mean loss"), header, rows)


def rate_table(evaluation: Evaluation) -> Table:
    """The same figures as plain numbers, for a spreadsheet."""
    counted = (evaluation.training, evaluation.leave_one_out)
    header = [tr("Rule")]
    for name in map(method_name, counted):
        header += [tr("{method} errors", method=name), tr("{method} samples", method=name)]
        header += [tr("{method} rate", method=name)]
    header += [tr("Model error"), tr("Uncertainty")]
    has_losses = evaluation.model.settings.has_losses
    for name in [*map(method_name, counted), tr("Model")] * has_losses:
        header += [tr("{method} rejected", method=name), tr("{method} risk", method=name)]
    rows: list[list[Cell]] = []
    for rule in evaluation.model.all_rules:
        cells: list[Cell] = [None] * (len(header) - 1)
        if ideal := evaluation.model_errors.rules.get(rule):
            confusions = [found.rules[rule] for found in counted]
            cells = [cell for c in confusions for cell in (c.errors if c.total else None, c.total, c.rate)]
            cells += [ideal.error, ideal.uncertainty]
            if has_losses:
                losses = evaluation.model.losses
                cells += [cell for c in confusions for cell in (int(c.rejected.sum()), c.risk(losses))]
                cells += [ideal.rejected, ideal.risk]
        rows.append([rule_name(rule), *cells])
    return Table(tr("Error rates"), tuple(header), rows)


def confusion_table(model: Model, confusions: Confusions, rule: RuleKey) -> Table:
    """Row k, column j + 1 counts class k's samples given to class j. Any rejected and undecided ones follow."""
    confusion = confusions.rules[rule]
    header = (tr("True class"), *model.names)
    rows = [[name, *row] for name, row in zip(model.names, confusion.matrix.tolist(), strict=True)]
    if RULES[rule].can_reject and model.settings.reject is not None:
        header += (tr("Rejected"),)
        rows = [[*row, count] for row, count in zip(rows, confusion.rejected.tolist(), strict=True)]
    if confusion.undecided.any():
        header += (tr("Undecided"),)
        rows = [[*row, count] for row, count in zip(rows, confusion.undecided.tolist(), strict=True)]
    return Table(tr("{rule}: {method}", rule=rule_name(rule), method=method_name(confusions)), header, rows)


def bounds_table(model: Model, pairs: Sequence[PairBounds]) -> Table:
    rows: list[list[Cell]] = [
        [
            model.names[p.first],
            model.names[p.second],
            p.distance,
            p.bhattacharyya,
            p.chernoff,
            round(p.beta, 4),
        ]
        for p in pairs
    ]
    header = (tr("Class"), tr("Against"), "k(½)", tr("Bhattacharyya"), tr("Chernoff"), "β")
    note = tr("Each pair alone, with its two priors rescaled to add up to 1.") + " " + _under_the_model()
    return Table(tr("Upper bounds on the Bayes error"), header, rows, note)


def pair_table(bounds: PairBounds, curve: Roc) -> Table:
    """One pair's Bayes error beside its bounds and its ROC figures, which with losses are the minimum-risk rule's."""
    point = curve.points.get("risk", curve.points["bayes"])
    figures = {
        tr("Bayes error"): curve.points["bayes"].error,
        tr("Chernoff"): bounds.chernoff,
        tr("Bhattacharyya"): bounds.bhattacharyya,
        tr("False alarms"): point.false_alarm,
        tr("Hits"): point.hit,
    }
    return Table(tr("Bounds and ROC"), tuple(figures), [list(figures.values())], _under_the_model())


def operating_table(model: Model, curve: Roc) -> Table:
    rows: list[list[Cell]] = [
        [rule_name(rule), point.false_alarm, point.hit, point.error] for rule, point in curve.points.items()
    ]
    return Table(
        tr("Telling {second} from {first}", first=model.names[curve.first], second=model.names[curve.second]),
        (tr("Rule"), tr("False alarms"), tr("Hits"), tr("Error")),
        rows,
        tr("The area under the ROC curve is {area:.3f}.", area=curve.area) + " " + _under_the_model(),
    )


def experiment_table(result: Experiment) -> Table:
    header = [tr("Samples a class")]
    header += [tr("{rule} test", rule=rule_name(rule)) for rule in result.curves]
    header += [tr("{rule} training", rule=rule_name(rule)) for rule in result.curves]
    columns = [result.curves[rule].test for rule in result.curves] + [
        result.curves[rule].training for rule in result.curves
    ]
    rows = list(zip(result.sizes.tolist(), *(column.tolist() for column in columns), strict=True))
    note = tr(
        "Means of {repeats} repeats with seed {seed}. The Bayes error is {error}; "
        "Chernoff's bound is {chernoff} and Bhattacharyya's {bhattacharyya}.",
        repeats=result.repeats,
        seed=result.seed,
        error=percent(result.bayes_error),
        chernoff=percent(result.chernoff),
        bhattacharyya=percent(result.bhattacharyya),
    )
    return Table(tr("Error against sample size"), tuple(header), rows, note)


def evaluate_record(scene: Scene, evaluation: Evaluation, pairs: Sequence[PairBounds]) -> dict[str, Any]:
    model = evaluation.model
    record = {
        "classes": model.names,
        **common_record(scene, model),
        "explanation": error_explanation(evaluation),
    }
    record["warnings"] = [*warnings_of(scene, model), *error_warnings(evaluation)]
    record["rules"] = {
        rule: _rule_record(evaluation, rule) if rule in model.rules else None
        for rule in evaluation.model.all_rules
    }
    record["bounds"] = [
        {
            "classes": [model.names[pair.first], model.names[pair.second]],
            "bhattacharyya_distance": pair.distance,
            "bhattacharyya": pair.bhattacharyya,
            "chernoff": pair.chernoff,
            "beta": pair.beta,
        }
        for pair in pairs
    ]
    return record


def roc_record(model: Model, curve: Roc, samples: SampleRoc | None) -> dict[str, Any]:
    return {
        "classes": [model.names[curve.first], model.names[curve.second]],
        "area": curve.area,
        "operating_points": {rule: asdict(point) for rule, point in curve.points.items()},
        "false_alarms": curve.false_alarms.tolist(),
        "hits": curve.hits.tolist(),
        "samples": samples
        and {
            "held_out": samples.held_out,
            "area": samples.area,
            "false_alarms": samples.false_alarms.tolist(),
            "hits": samples.hits.tolist(),
        },
    }


def experiment_record(result: Experiment) -> dict[str, Any]:
    return asdict(result) | {
        "sizes": result.sizes.tolist(),
        "curves": {r: {k: v.tolist() for k, v in vars(c).items()} for r, c in result.curves.items()},
    }


def _under_the_model() -> str:
    return tr("These figures describe the fitted Gaussians, not the samples. Real errors can be higher.")


def counts_record(model: Model, confusion: Confusion) -> dict[str, Any]:
    record = {
        "errors": confusion.errors if confusion.total else None,
        "samples": confusion.total,
        "rate": confusion.rate,
        "confusion": confusion.matrix.tolist(),
    }
    if model.settings.has_losses:
        record |= {"rejected": int(confusion.rejected.sum()), "risk": confusion.risk(model.losses)}
    return record


def _rule_record(evaluation: Evaluation, rule: RuleKey) -> dict[str, Any]:
    model, lossy = evaluation.model, evaluation.model.settings.has_losses
    unseen, ideal = evaluation.leave_one_out, evaluation.model_errors.rules[rule]
    method = {"method": unseen.method, "folds": unseen.folds or None}
    return {
        "training": counts_record(model, evaluation.training.rules[rule]),
        "leave_one_out": counts_record(model, unseen.rules[rule])
        | method
        | {"undecided": unseen.rules[rule].undecided.tolist()},
        "model_error": ideal.error,
        "model_error_uncertainty": ideal.uncertainty,
        "model_error_by_class": ideal.by_class.tolist(),
    } | ({"model_rejected": ideal.rejected, "model_risk": ideal.risk} if lossy else {})


def _rejected_row(evaluation: Evaluation) -> list[Cell]:
    counted = (found.rules["risk"] for found in (evaluation.training, evaluation.leave_one_out))
    pairs = ((int(c.rejected.sum()), c.total) for c in counted)
    cells = (f"{percent(count / total)} ({count}/{total})" if total else None for count, total in pairs)
    return [tr("… rejected"), *cells, f"{100 * evaluation.model_errors.rules['risk'].rejected:.2f} %"]


def _model_risk(evaluation: Evaluation, rule: RuleKey) -> float:
    """With the digits that the integration holds."""
    return float(f"{evaluation.model_errors.rules[rule].risk:.4g}")


def _model_error_text(evaluation: Evaluation, rule: RuleKey) -> str | None:
    found = evaluation.model_errors.rules.get(rule)
    if found is None:
        return None
    if found.uncertainty == 0 or (len(evaluation.model.features) <= 3 and found.uncertainty <= 1e-4):
        return f"{100 * found.error:.2f} %"
    return f"{100 * found.error:.2f} ± {max(100 * found.uncertainty, 0.01):.2f} %"
