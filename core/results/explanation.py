"""Why a point gets its decisions: each class's score term by term, in a sentence and on a worksheet."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..base.arrays import Floats
from ..base.language import tr
from ..base.prose import Formula, Prose
from ..base.table import Cell, Table
from ..model.model import Model
from ..model.predictions import Predictions
from .common import scaling_note

_TIE = 1e-13  # a smaller share of a term is rounding error
_TERMS = {
    "−½D²": r"-\frac{1}{2} D^2",
    "−½ln|Σ|": r"-\frac{1}{2} \ln |\Sigma|",
    "ln P(ω)": r"\ln P(\omega)",
}


@dataclass(frozen=True)
class ScoreTerms:
    """Each class's Bayes score, ln p(x|ω)P(ω) + (d/2)·ln 2π, as three terms."""

    distance: Floats  # −½D²
    spread: Floats  # −½ln|Σ|
    prior: Floats  # ln P(ω)

    @staticmethod
    def of(predictions: Predictions, point: int) -> ScoreTerms:
        model = predictions.model
        measured = ~predictions.missing[point]
        spread = np.array([-gaussian.marginal(measured).log_det / 2 for gaussian in model.gaussians])
        return ScoreTerms(-predictions.squared[point] / 2, spread, model.log_priors)

    @property
    def total(self) -> Floats:
        return self.distance + self.spread + self.prior


@dataclass(frozen=True)
class ScoreMargins:
    """The winner's lead on each term over its rival: the nearest class or, if that won, the runner-up."""

    winner: int
    rival: int
    distance: float
    spread: float
    prior: float
    tied: bool

    @staticmethod
    def of(predictions: Predictions, point: int) -> ScoreMargins:
        terms, nearest = ScoreTerms.of(predictions, point), predictions.winners("mahalanobis", point)
        winner = predictions.winners("bayes", point)[0]
        runner_up = next(int(k) for k in np.argsort(-terms.total, kind="stable") if k != winner)
        rival = runner_up if winner in nearest else nearest[0]
        leads = (float(term[winner] - term[rival]) for term in (terms.distance, terms.spread, terms.prior))
        noise = _TIE * max(abs(terms.distance[winner]), abs(terms.spread[winner]), 1)
        distance, spread, prior = (0.0 if abs(lead) <= noise else lead for lead in leads)
        return ScoreMargins(
            winner, rival, distance, spread, prior, rival in predictions.winners("bayes", point)
        )

    @property
    def total(self) -> float:
        return 0.0 if self.tied else self.distance + self.spread + self.prior


def term_table(predictions: Predictions, point: int) -> Table:
    terms = ScoreTerms.of(predictions, point)
    numbers = np.array([terms.distance, terms.spread, terms.prior, terms.total]).T.tolist()
    rows = [[name, *row] for name, row in zip(predictions.model.names, numbers, strict=True)]
    header = (tr("Class"), *_TERMS, "g(x)")
    return Table(tr("The Bayes score, term by term"), header, rows, scaling_note(predictions.model))


def typeset_terms(text: str) -> Prose:
    """A sentence with the score's terms as formulas."""
    parts = re.split(f"({'|'.join(map(re.escape, _TERMS))})", text)
    return [Formula(_TERMS[part]) if part in _TERMS else part for part in parts if part]


def explain(predictions: Predictions, point: int) -> str:
    """One sentence that names the term that decided for Bayes."""
    model = predictions.model
    if model.is_singular:
        return tr("Only the Euclidean rule is defined, so it stands in.") + " " + model.problems()[0]
    distances = predictions.distances[point]
    if len(model.names) == 1:
        return tr("There is one group, and the point lies at D = {d:.5g} from its mean.", d=distances[0])
    winner, *tied = predictions.winners("bayes", point)
    if tied:
        names = ", ".join(model.names[k] for k in (winner, *tied))
        return tr("Classes {names} have the same score: a tie, which goes to the first.", names=names)
    margins, nearest = ScoreMargins.of(predictions, point), predictions.winners("mahalanobis", point)
    words = {"winner": model.names[winner], "rival": model.names[margins.rival]}
    if model.priors[margins.rival] == 0:
        return tr(
            "Bayes chooses class {winner}: class {rival} has prior 0, so its ln P(ω) rules it out.", **words
        )
    distance, spread, prior = margins.distance, margins.spread, margins.prior
    if winner not in nearest:
        return _upset(words, -distance, spread, prior)
    if distance >= max(spread, prior):
        return tr(
            "Bayes chooses class {winner} mainly because its D is least: it leads class {rival} by {lead:.3g} on −½D².",
            lead=distance,
            **words,
        )
    if spread >= prior:
        return tr(
            "Bayes chooses class {winner} mainly because it is more compact: "
            "it leads class {rival} by {lead:.3g} on −½ln|Σ|.",
            lead=spread,
            **words,
        )
    return tr(
        "Bayes chooses class {winner} mainly because of its prior: it leads class {rival} by {lead:.3g} on ln P(ω).",
        lead=prior,
        **words,
    )


def explain_euclidean(predictions: Predictions, point: int) -> str:
    """Why the Euclidean rule differs from the Mahalanobis rule, or nothing where they agree."""
    by_euclid, by_shells = predictions.winners("euclidean", point), predictions.winners("mahalanobis", point)
    if not by_shells or by_euclid[0] == by_shells[0]:
        return ""
    near, wide = by_euclid[0], by_shells[0]
    return tr(
        "Class {near}'s mean is closest by Euclid, but class {wide} spreads further in this direction: "
        "D is {small:.3g} against {large:.3g}.",
        near=predictions.model.names[near],
        wide=predictions.model.names[wide],
        small=predictions.distances[point, wide],
        large=predictions.distances[point, near],
    )


def worksheet(model: Model, point: Floats, index: int) -> Table:
    """The steps from a point to its D from one class, to check other code against."""
    whole, scaled, measured = model.gaussians[index], model.scaled(point[None])[0], ~np.isnan(point)
    gaussian, features = whole.marginal(measured), list(compress(model.scaling.names, measured))
    offset = scaled[measured] - gaussian.mean
    steps = {
        "x": list(compress(model.positions(scaled, True), measured)),
        "μ": list(compress(model.positions(whole.mean, True), measured)),
        "x − μ": offset.tolist(),
    }
    rows: list[list[Cell]] = [[name, *values] for name, values in steps.items()]
    if whole.singularity is None:
        whitened = offset @ gaussian.whitener
        # Σ⁻¹ is formed here for display alone.
        inverse = (gaussian.whitener @ gaussian.whitener.T).tolist()
        rows += [[f"Σ⁻¹ {feature}", *row] for feature, row in zip(features, inverse, strict=True)]
        rows.append(["(x − μ)·Σ⁻¹", *(gaussian.whitener @ whitened).tolist()])
        squared, blanks = (
            float(gaussian.squared_distances(scaled[None, measured])[0]),
            [""] * (len(features) - 1),
        )
        rows += [["D²", squared, *blanks], ["D", squared**0.5, *blanks]]
    title = tr("Worksheet for class {name}", name=model.names[index])
    return Table(title, (tr("Step"), *features), rows, model.problem(index) or scaling_note(model))


def _upset(words: dict[str, str], loss: float, spread: float, prior: float) -> str:
    """Bayes overrules the nearest class: by which term?"""
    if spread > loss and spread >= prior:
        return tr(
            "Class {rival} is nearer, but Bayes chooses class {winner} because it is more compact: "
            "it gains {gain:.3g} on −½ln|Σ| and loses only {loss:.3g} on −½D².",
            gain=spread,
            loss=loss,
            **words,
        )
    if prior > loss:
        return tr(
            "Class {rival} is nearer, but Bayes chooses class {winner} because of its prior: "
            "it gains {gain:.3g} on ln P(ω) and loses only {loss:.3g} on −½D².",
            gain=prior,
            loss=loss,
            **words,
        )
    return tr(
        "Class {rival} is nearer, but Bayes chooses class {winner} by two terms together: "
        "it gains {spread:.3g} on −½ln|Σ| and {prior:.3g} on ln P(ω), and loses only {loss:.3g} on −½D².",
        spread=spread,
        prior=prior,
        loss=loss,
        **words,
    )
