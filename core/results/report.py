"""What a lab report says, as sections of sentences and tables."""

from dataclasses import replace

from ..base.language import tr
from ..base.progress import Progress, no_progress
from ..base.prose import Formula
from ..base.table import Cell, Table, shown
from ..evaluation.bounds import all_bounds
from ..evaluation.confusion import decided
from ..evaluation.far_points import far_points
from ..evaluation.summary import evaluate
from ..model.model import Model
from ..model.predictions import Predictions
from ..model.rules import RULES, RuleKey, rule_name
from ..model.settings import covariance_choices, estimator_choices, scale_choices
from ..scene.cautions import warnings_of
from ..scene.examples import data_description
from ..scene.fitting import fit_scene
from ..scene.row_edits import held_out_points
from ..scene.scene import Scene
from . import errors as error_results
from .command_line import reproduction
from .common import scaling_note
from .decisions import decision_table, distance_table, point_tables
from .description import class_table, parameter_table
from .error_sentences import error_warnings
from .explanation import explain, explain_euclidean, term_table, typeset_terms, worksheet
from .held_out import held_out_tables
from .risks import loss_table
from .sections import Command, Figure, Paragraph, Part, Section

_MAX_SAMPLES_LISTED = 200
_MAX_FEATURES_LISTED = 16
_MAX_CLASSES_COMPARED = 10
_MAX_EXPLAINED = 30


def report_sections(
    scene: Scene, model: Model, version: str, progress: Progress = no_progress, saved_as: str | None = None
) -> list[Section]:
    """`saved_as` names a scene file that has this data and these points."""
    predictions = Predictions.of(model, scene.coordinates)
    alone = len(model.names) == 1
    sections = [
        Section(tr("Data"), _data(scene, model)),
        Section(tr("Method"), _method(scene, model)),
        Section(tr("Means and covariances"), _parameters(scene, model)),
        Section(tr("Figures"), [*map(Figure, figure_titles(scene)), Figure(_scene_title(scene))]),
    ]
    if scene.points and alone:
        sections.append(Section(tr("Distances"), _worksheets(scene, predictions)))
    elif scene.points:
        tables = [_rule_table(scene, predictions, rule) for rule in model.rules]
        sections += [
            Section(tr("Decisions"), [decision_table(scene, predictions, far_points(predictions)), *tables]),
            Section(tr("Where the rules disagree"), _disagreements(scene, predictions)),
        ]
        if explained := point_tables(scene, predictions)[:_MAX_EXPLAINED]:
            sections.append(Section(tr("Point by point"), explained))
        if not model.is_singular:
            sections.append(Section(tr("Removing Σ⁻¹"), _without_inverse(scene, predictions)))
    if not alone:
        sections.append(Section(tr("Error rates"), _errors(scene, model, progress)))
    return [*sections, Section(tr("Reproducing this report"), _reproduction(scene, version, saved_as))]


def figure_titles(scene: Scene) -> list[str]:
    """Of the lab's figures."""
    return [tr("All samples"), *(tr("Class {name}", name=name) for name in scene.data.names)]


def _scene_title(scene: Scene) -> str:
    return tr("The scene, with its test points") if scene.points else tr("The scene")


def _worksheets(scene: Scene, predictions: Predictions) -> list[Part]:
    model = predictions.model
    parts: list[Part] = [distance_table(scene, predictions).only(0, 2, 3, 4)]
    shown_points = scene.points[: _MAX_EXPLAINED * (len(model.features) <= _MAX_FEATURES_LISTED)]
    for point, position in zip(shown_points, predictions.points, strict=False):
        parts.append(
            replace(worksheet(model, position, 0), title=tr("Worksheet for {name}", name=point.name))
        )
    return parts


def _without_inverse(scene: Scene, predictions: Predictions) -> list[Part]:
    """The lab's experiment, done by refitting with Σ = I."""
    plain = Predictions.of(
        fit_scene(scene.with_settings(covariance="identity", estimator="sample")), predictions.points
    )
    rows: list[list[Cell]] = [
        [
            point.name,
            *plain.distances[i].tolist(),
            plain.decision_text("mahalanobis", i),
            predictions.decision_text("mahalanobis", i),
        ]
        for i, point in enumerate(scene.points)
    ]
    classes = (tr("Class {name}", name=name) for name in scene.data.names)
    header = (tr("Point"), *classes, tr("Without Σ⁻¹"), tr("With Σ⁻¹"))
    return [
        tr("Without Σ⁻¹, which is to take Σ = I, the Mahalanobis distance becomes the Euclidean distance:"),
        Formula(r"D_i^2 = (\mathbf{x} - \mu_i)^t (\mathbf{x} - \mu_i) = \|\mathbf{x} - \mu_i\|^2"),
        Table(tr("D and the decision without Σ⁻¹"), header, rows, scaling_note(predictions.model)),
        tr(
            "The decision changes for {count} of the {total} test points.",
            count=sum(row[-1] != row[-2] for row in rows),
            total=len(rows),
        ),
    ]


def _data(scene: Scene, model: Model) -> list[str | Table]:
    counts = {"rows": sum(model.counts), "features": len(model.features), "classes": len(model.names)}
    parts: list[str | Table] = [
        data_description(scene.data),
        tr("Samples: {rows:,} · Features: {features} · Classes: {classes}", **counts),
    ]
    parts += [
        tr("The features used are: {features}.", features=", ".join(scene.features)),
        *warnings_of(scene, model),
    ]
    if sum(model.counts) > _MAX_SAMPLES_LISTED or len(model.features) > _MAX_FEATURES_LISTED:
        return [*parts, tr("The samples are too many to list here.")]
    samples = [[model.positions(row) for row in sample.values] for sample in model.samples]
    if len(model.names) * len(model.features) <= 9:  # side by side, as the textbook prints them
        header = ("", *(f"{feature} ({name})" for name in model.names for feature in scene.features))
        blank: list[Cell] = [""] * len(model.features)
        rows = [
            [i + 1, *(cell for part in samples for cell in (part[i] if i < len(part) else blank))]
            for i in range(max(model.counts))
        ]
    else:
        header = (tr("Class"), *scene.features)
        rows = [[name, *row] for name, part in zip(model.names, samples, strict=True) for row in part]
    return [*parts, Table(tr("Samples"), header, rows)] if rows else parts


def _method(scene: Scene, model: Model) -> list[Part]:
    methods = [RULES[key].method() for key in model.all_rules]
    divisor = "n" if scene.settings.estimator == "mle" else "n - 1"
    if len(model.names) == 1:  # there is nothing to decide
        methods = [
            (tr("The Mahalanobis distance D of a point x is given by:"), RULES["mahalanobis"].method()[1])
        ]
    return [
        tr(
            "Each class is modelled by one Gaussian. Its mean μ and its covariance Σ come from its n samples:"
        ),
        Formula(
            r"\mu = \frac{1}{n} \sum_k \mathbf{x}_k, \qquad "
            rf"\Sigma = \frac{{1}}{{{divisor}}} \sum_k (\mathbf{{x}}_k - \mu)(\mathbf{{x}}_k - \mu)^t"
        ),
        *(
            f"{name}: {hint}"
            for value, name, hint in (
                *covariance_choices()[1:],
                *estimator_choices()[2:],
                *scale_choices()[1:],
            )
            if value in (scene.settings.covariance, scene.settings.estimator, scene.settings.scale)
        ),
        *(
            tr("Class {name} has a stated μ and Σ instead.", name=name)
            for name, sample in zip(scene.data.names, model.samples, strict=True)
            if sample.defined
        ),
        *(part for sentence, formula in methods for part in (sentence, Formula(formula) if formula else "")),
        *[loss_table(model)] * (model.settings.has_losses and len(model.names) > 1),
        tr("A shell is the surface on which D has one value. A tie goes to the first class."),
    ]


def _parameters(scene: Scene, model: Model) -> list[str | Table]:
    if len(model.features) > _MAX_FEATURES_LISTED:
        return [
            class_table(model),
            tr("μ and Σ are too large to list here; the describe command prints them."),
        ]
    return [class_table(model), *(parameter_table(model, k) for k in range(len(model.names)))]


def _rule_table(scene: Scene, predictions: Predictions, rule: RuleKey) -> Table:
    symbol, numbers = RULES[rule].symbol, RULES[rule].cells(predictions)
    rows = [
        [point.name, *numbers[i], predictions.decision_text(rule, i)] for i, point in enumerate(scene.points)
    ]
    header = (
        tr("Point"),
        *(tr("Class {name}", name=name) for name in predictions.model.names),
        tr("Decision"),
    )
    return Table(f"{rule_name(rule)}: {symbol}", header, rows, scaling_note(predictions.model))


def _disagreements(scene: Scene, predictions: Predictions) -> list[Part]:
    disputed = [index for index in range(len(scene.points)) if predictions.disagree(index)]
    if predictions.model.is_singular:
        return [explain(predictions, 0)]
    parts: list[Part] = [] if disputed else [tr("The rules agree on every test point.")]
    for index in disputed[:_MAX_EXPLAINED]:
        name, position = (
            scene.points[index].name,
            ", ".join(map(shown, predictions.model.positions(predictions.points[index]))),
        )
        lead = f"{name} = ({position}). {explain_euclidean(predictions, index)} "
        parts.append(Paragraph([lead, *typeset_terms(explain(predictions, index))]))
        parts.append(
            replace(
                term_table(predictions, index), title=tr("The Bayes score of {name}, term by term", name=name)
            )
        )
    if len(disputed) > _MAX_EXPLAINED:
        parts.append(
            tr("The rules also disagree on {count} more points.", count=len(disputed) - _MAX_EXPLAINED)
        )
    return parts


def _errors(scene: Scene, model: Model, progress: Progress) -> list[str | Table]:
    found = evaluate(model, progress)
    parts: list[str | Table] = [error_results.summary_table(found), *error_warnings(found)]
    parts += [error_results.risk_table(found)] * model.settings.has_losses
    if (points := held_out_points(scene)) is not None:
        tables = held_out_tables(model, decided(model, points, "test"))
        parts += tables if len(model.names) <= _MAX_CLASSES_COMPARED else tables[:1]
    if len(model.names) <= _MAX_CLASSES_COMPARED:
        methods = (found.training, found.leave_one_out) if sum(model.counts) else ()
        parts += [
            error_results.confusion_table(model, method, rule) for rule in model.rules for method in methods
        ]
        parts += [error_results.bounds_table(model, pairs)] if (pairs := all_bounds(model)) else []
    return parts


def _reproduction(scene: Scene, version: str, saved_as: str | None) -> list[Part]:
    instruction, command = reproduction(scene, saved_as)
    return [f"{tr('Made with Mahalanobis Lab {version}.', version=version)} {instruction}", Command(command)]
