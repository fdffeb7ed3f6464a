"""Why a rule's error figures differ, in words."""

import numpy as np

from ..base.language import tr
from ..base.table import percent
from ..evaluation.summary import Evaluation
from ..model.rules import rule_name


def error_explanation(evaluation: Evaluation) -> str:
    """Why the figures differ, for Bayes or, where that is undefined, for the Euclidean rule."""
    rule = evaluation.model.rule_or_fallback()
    seen, unseen = evaluation.training.rules[rule].rate, evaluation.leave_one_out.rules[rule].rate
    if len(evaluation.model.names) == 1:
        return tr("With one class, no rule can be wrong.")
    if seen is None:
        return tr("There are no samples to test, so only the error under the model is known.")
    if unseen is None:
        return tr("No sample can be left out, so nothing checks the training error, which runs low.")
    ideal, total = evaluation.model_errors.rules[rule].error, evaluation.leave_one_out.rules[rule].total
    figures = {"rule": rule_name(rule), "seen": percent(seen), "unseen": percent(unseen)}
    if all(sample.defined for sample in evaluation.model.samples):
        fit = tr(
            "{rule} misses {seen} of the samples; μ and Σ are stated, so nothing is learnt from them.",
            **figures,
        )
    elif unseen - seen > _standard_error(unseen, total):
        fit = tr(
            "{rule} misses {seen} of the samples it was fitted to but {unseen} of those it has not seen: "
            "the fit has learnt their noise.",
            **figures,
        )
    else:
        fit = tr(
            "{rule} misses {seen} of the samples it was fitted to and {unseen} of those it has not seen, "
            "so the fit has learnt little of their noise.",
            **figures,
        )
    return f"{fit} {_about_model(evaluation, ideal, unseen, 2 * _standard_error(ideal, total))}"


def error_warnings(evaluation: Evaluation) -> list[str]:
    """Where leaving a sample out leaves a rule undefined."""
    undecided = evaluation.leave_one_out.rules[evaluation.model.rule_or_fallback()].undecided
    if not undecided.any():
        return []
    return [
        tr(
            "Leaving a sample out makes Σ singular for {count} of {total} samples (class {names}). "
            "They are undecided, and the error rate counts only the others.",
            count=int(undecided.sum()),
            total=sum(evaluation.model.counts),
            names=", ".join(name for name, n in zip(evaluation.model.names, undecided, strict=True) if n),
        )
    ]


def _about_model(evaluation: Evaluation, ideal: float, unseen: float, chance: float) -> str:
    shares = np.array(evaluation.model.counts) / sum(evaluation.model.counts)
    if np.abs(shares - evaluation.model.priors).max() > 0.02:
        return tr(
            "The model's {ideal} weighs the classes by their priors, not by their samples.",
            ideal=percent(ideal),
        )
    if abs(unseen - ideal) <= chance:
        return tr(
            "The model's {ideal} takes these Gaussians as the truth, and the samples agree within chance.",
            ideal=percent(ideal),
        )
    return tr(
        "The model's {ideal} takes these Gaussians as the truth, "
        "but the samples are too few to fix them, or are not Gaussian.",
        ideal=percent(ideal),
    )


def _standard_error(rate: float, total: int) -> float:
    """Of a rate of misses among `total` samples; never less than half a sample."""
    return max(float(np.sqrt(max(rate * (1 - rate), 0) / total)), 0.5 / total)
