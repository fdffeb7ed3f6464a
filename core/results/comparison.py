"""The table and record that set the covariance choices side by side."""

from collections.abc import Sequence
from typing import Any

from ..base.language import tr
from ..base.listing import listed
from ..base.table import Cell, Table, percent
from ..evaluation.comparison import NOISE_LEVEL, Candidate, ModelName
from .errors import method_name


def model_names() -> dict[ModelName, str]:
    return {
        "qda": "QDA",
        "shrunk": tr("Shrunk QDA"),
        "lda": "LDA",
        "naive_bayes": tr("Naive Bayes"),
        "nearest_mean": tr("Nearest mean"),
    }


def comparison_table(candidates: Sequence[Candidate]) -> Table:
    least = min(c.errors for c in candidates if c.errors is not None)
    rows: list[list[Cell]] = []
    for c in candidates:
        rate = None if c.missed is None else f"{percent(c.missed.mean())} ({c.errors}/{len(c.missed)})"
        close = tr("within noise") if c.p >= NOISE_LEVEL else tr("worse")
        verdict = tr("undefined") if c.missed is None else tr("best") if c.errors == least else close
        rows.append([model_names()[c.name], c.n_parameters, rate, verdict])
    header = (tr("Model"), tr("Parameters"), tr("Left-out error"), tr("Verdict"))
    return Table(tr("Which model?"), header, rows, " ".join(_notes(candidates)))


def comparison_record(candidates: Sequence[Candidate]) -> dict[str, Any]:
    return {
        c.name: {
            "errors": c.errors,
            "method": c.left_out.method,
            "parameters": c.n_parameters,
            "p": None if c.missed is None else c.p,
            "within_noise": c.missed is not None and c.p >= NOISE_LEVEL,
        }
        for c in candidates
    }


def _notes(candidates: Sequence[Candidate]) -> list[str]:
    names, defined = model_names(), [c for c in candidates if c.missed is not None]
    close = [c for c in defined if c.p >= NOISE_LEVEL]
    simplest = names[min(close, key=lambda c: (c.n_parameters, c.errors)).name]
    notes = [
        tr(
            "The samples cannot tell {names} apart: their differences are within the noise. {simplest} is the simplest.",
            names=listed([names[c.name] for c in close]),
            simplest=simplest,
        )
        if len(close) > 1
        else tr("{name} beats every other by more than the noise.", name=simplest),
        tr("The best of several errors runs a little low."),
    ]
    for c in defined:
        if c.left_out.method == "k_fold":
            notes.append(
                tr("For {name}, {method} stands in.", name=names[c.name], method=method_name(c.left_out))
            )
        if c.left_out.rules[c.rule].undecided.any():
            notes.append(
                tr(
                    "For {name}, a sample without which Σ has no inverse counts as a miss.",
                    name=names[c.name],
                )
            )
    return notes
