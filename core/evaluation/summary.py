"""The three error figures of each rule, together."""

from dataclasses import dataclass

import numpy as np

from ..language import tr
from ..model import Model
from ..progress import Progress, unwatched
from ..settings import rule_name
from .confusion import Confusions, training
from .held_out import leave_one_out
from .integration import ModelErrors, model_errors
from .work import part


@dataclass(frozen=True, eq=False)
class Evaluation:
    model: Model
    training: Confusions
    leave_one_out: Confusions
    model_errors: ModelErrors

    def explanation(self) -> str:
        """Why the figures differ, for Bayes or, where that is undefined, for the Euclidean rule."""
        rule = self.model.rules[-1]
        seen, unseen = self.training.rules[rule].rate, self.leave_one_out.rules[rule].rate
        if len(self.model.names) == 1:
            return tr("With one class, no rule can be wrong.")
        if seen is None:
            return tr("There are no samples to test, so only the error under the model is known.")
        if unseen is None:
            return tr("No sample can be left out, so nothing checks the training error, which runs low.")
        ideal, total = self.model_errors.rules[rule].error, self.leave_one_out.rules[rule].total
        figures = {"rule": rule_name(rule), "seen": percent(seen), "unseen": percent(unseen)}
        if all(sample.defined for sample in self.model.samples):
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
        return f"{fit} {self._about_model(ideal, unseen, 2 * _standard_error(ideal, total))}"

    def warnings(self) -> list[str]:
        """Where leaving a sample out leaves a rule undefined."""
        undecided = self.leave_one_out.rules[self.model.rules[-1]].undecided
        if not undecided.any():
            return []
        return [
            tr(
                "Leaving a sample out makes Σ singular for {count} of {total} samples (class {names}). "
                "They are undecided, and the error rate counts only the others.",
                count=int(undecided.sum()),
                total=sum(self.model.counts),
                names=", ".join(name for name, n in zip(self.model.names, undecided, strict=True) if n),
            )
        ]

    def _about_model(self, ideal: float, unseen: float, chance: float) -> str:
        shares = np.array(self.model.counts) / sum(self.model.counts)
        if np.abs(shares - self.model.priors).max() > 0.02:
            return tr(
                "The model's {ideal} weighs the classes by their priors, not by their samples.",
                ideal=percent(ideal),
            )
        if abs(unseen - ideal) <= chance:
            return tr(
                "The model's {ideal} takes these Gaussians as the truth, "
                "and the samples agree within chance.",
                ideal=percent(ideal),
            )
        return tr(
            "The model's {ideal} takes these Gaussians as the truth, "
            "but the samples are too few to fix them, or are not Gaussian.",
            ideal=percent(ideal),
        )


def evaluate(
    model: Model, progress: Progress = unwatched, seed: int = 0, previous: Evaluation | None = None
) -> Evaluation:
    """Each rule's training error, leave-one-out error and error under the model.

    With the `previous` result, a change of priors integrates Bayes alone again.
    """
    return Evaluation(
        model,
        training(model, part(progress, 0, 0.15)),
        leave_one_out(model, part(progress, 0.15, 0.7), seed),
        model_errors(model, part(progress, 0.7, 1), previous.model_errors if previous else None),
    )


def _standard_error(rate: float, total: int) -> float:
    """Of a rate of misses among `total` samples; never less than half a sample."""
    return max(float(np.sqrt(max(rate * (1 - rate), 0) / total)), 0.5 / total)


def percent(share: float) -> str:
    return f"{100 * share:.3g} %"
