"""The tables, sentences and record of `check`."""

from dataclasses import asdict
from typing import Any

from ..base.language import tr
from ..base.listing import listed
from ..base.table import Cell, Table, percent
from ..evaluation.assumptions import Assumptions
from ..evaluation.features import FeatureReport
from ..scene.scene import Scene
from .common import common_record

LEVEL = 0.05
_FEW, _MANY = 20, 1000  # samples in a class


def assumption_tables(found: Assumptions) -> list[Table]:
    """Each note says what to do."""
    several = len(found.model.names) > 1
    return [mardia_table(found), *([box_table(found), wilks_table(found)] if several else [])]


def mardia_table(found: Assumptions) -> Table:
    rows: list[list[Cell]] = [
        [name, *([test.skewness, test.skewness_p, test.kurtosis, test.kurtosis_p, p] if test else [None] * 5)]
        for name, test, p in zip(found.model.names, found.mardia, _adjusted(found), strict=True)
    ]
    header = (tr("Class"), tr("Skewness χ²"), "p", tr("Kurtosis z"), "p", tr("Adjusted p"))
    note = tr("The adjusted p allows for the samples' size and the number of tests.") * any(found.mardia)
    return Table(
        tr("Is each class Gaussian? (Mardia)"), header, rows, f"{_about_mardia(found)} {note}".strip()
    )


def box_table(found: Assumptions) -> Table:
    test = found.box_m
    cells: list[Cell] = [test.statistic, test.chi2, test.df, test.p] if test else [None] * 4
    return Table(
        tr("Do the classes share one Σ? (Box's M)"), ("M", "χ²", tr("df"), "p"), [cells], _about_box(found)
    )


def wilks_table(found: Assumptions) -> Table:
    test = found.wilks
    cells: list[Cell] = (
        [test.statistic, test.f, f"{test.df[0]:.6g}, {test.df[1]:.6g}", test.p] if test else [None] * 4
    )
    return Table(
        tr("Do the means differ? (Wilks' Λ)"), ("Λ", "F", tr("df"), "p"), [cells], _about_wilks(found)
    )


def feature_table(report: FeatureReport) -> Table:
    model, total = report.model, sum(report.model.counts)
    without = report.errors_without or [None] * len(model.features)
    rows: list[list[Cell]] = [
        [name, f, p, None if errors is None else f"{percent(errors / total)} ({errors})"]
        for name, f, p, errors in zip(
            model.features, report.f.tolist(), report.p.tolist(), without, strict=True
        )
    ]
    note = tr("F judges a feature alone.")
    if report.errors is not None:
        note += " " + tr(
            "With every feature, Bayes misses {rate} ({count}) of the left-out samples; a feature without which it "
            "misses no more adds nothing to the others.",
            rate=percent(report.errors / total),
            count=report.errors,
        )
    return Table(tr("Features"), (tr("Feature"), "F", "p", tr("Error without it")), rows, note)


def discriminant_table(report: FeatureReport, coefficients: bool = False) -> Table:
    found = report.discriminants
    numbers = found.coefficients if coefficients else found.loadings
    names = (tr("Fisher {number}", number=i + 1) for i in range(len(found.shares)))
    rows: list[list[Cell]] = [[tr("Share"), *map(percent, found.shares.tolist())]]
    rows += [[name, *row] for name, row in zip(report.model.features, numbers.tolist(), strict=True)]
    if coefficients:
        title, note = (
            tr("Coefficients"),
            tr("In the data's own units. Each score has variance 1 within the classes."),
        )
    else:
        title, note = (
            tr("Loadings"),
            tr("Each feature's correlation with each discriminant, within the classes."),
        )
    return Table(title, (tr("Feature"), *names), rows, note)


def check_record(scene: Scene, found: Assumptions, report: FeatureReport | None) -> dict[str, Any]:
    wilks, fisher = found.wilks, report and report.discriminants
    return {
        "classes": found.model.names,
        **common_record(scene, found.model),
        "box_m": found.box_m and asdict(found.box_m),
        "wilks": wilks and {"lambda": wilks.statistic, "f": wilks.f, "df": wilks.df, "p": wilks.p},
        "mardia": [test and asdict(test) for test in found.mardia],
        "advice": [table.note for table in assumption_tables(found)],
        "discriminant_shares": fisher and fisher.shares.tolist(),
        "discriminant_coefficients": fisher and fisher.coefficients.T.tolist(),
        "discriminant_loadings": fisher and fisher.loadings.T.tolist(),
        "feature_f": report and report.f.tolist(),
        "feature_p": report and report.p.tolist(),
        "errors_without_feature": report and report.errors_without,
    }


def check_row(found: Assumptions) -> Table:
    """Every test in one table, for a spreadsheet."""
    rows: list[list[Cell]] = []
    for name, test in zip(found.model.names, found.mardia, strict=True):
        if test:
            rows.append([tr("Skewness χ²"), name, test.skewness, test.skewness_p])
            rows.append([tr("Kurtosis z"), name, test.kurtosis, test.kurtosis_p])
    pairs = (("Box's M", found.box_m), ("Wilks' Λ", found.wilks))
    rows += [[name, "", test.statistic, test.p] for name, test in pairs if test]
    return Table("", (tr("Test"), tr("Class"), tr("Statistic"), "p"), rows)


def _adjusted(found: Assumptions) -> list[float]:
    """Each class's lesser corrected p, times the number of tests."""
    n_tests = 2 * sum(test is not None for test in found.mardia)
    return [
        min(n_tests * min(test.corrected_skewness_p, test.corrected_kurtosis_p), 1.0) if test else 1.0
        for test in found.mardia
    ]


def _not_gaussian(found: Assumptions) -> list[str]:
    return [name for name, p in zip(found.model.names, _adjusted(found), strict=True) if p < LEVEL]


def _are_few(found: Assumptions) -> bool:
    return min(found.model.counts) < max(_FEW, 3 * len(found.model.features))


def _about_mardia(found: Assumptions) -> str:
    names = _not_gaussian(found)
    if not any(found.mardia):
        return tr(
            "No class has the samples for this test, or its features are dependent: use fewer features."
        )
    if not names and _are_few(found):
        return tr(
            "Nothing speaks against it, but so few samples could hide almost any shape: look at the Q–Q plot too."
        )
    if not names:
        return tr(
            "Nothing speaks against it, so the posteriors and tail probabilities can be used as they are."
        )
    advice = tr(
        "Not Gaussian: {names}. Look for outliers or try logarithms, and trust the left-out error more than the posteriors.",
        names=listed(names),
    )
    return f"{advice} {_about_size(found)}".strip()


def _about_box(found: Assumptions) -> str:
    if found.box_m is None:
        return tr("A class's Σ has no inverse, so there is no test: pool or shrink Σ.")
    if found.box_m.p >= LEVEL and _are_few(found):
        return tr(
            "No difference shows, but the samples are too few to show one; they also favour a pooled Σ (LDA)."
        )
    if found.box_m.p >= LEVEL:
        return tr("No difference shows, so a pooled Σ (LDA) is a fair choice.")
    if _not_gaussian(found):
        return tr(
            "They seem to differ, but this test also fires on data that is not Gaussian, as here: choose by left-out error."
        )
    advice = tr("They differ, which speaks for a Σ for each class (QDA), if the left-out error agrees.")
    return f"{advice} {_about_size(found)}".strip()


def _about_wilks(found: Assumptions) -> str:
    if found.wilks is None:
        return tr("The pooled Σ has no inverse, so there is no test: use fewer features.")
    if found.wilks.p < LEVEL:
        advice = tr("They differ, so there is something to classify by; the left-out error says how much.")
    else:
        advice = tr(
            "No difference shows, so expect little from LDA: only a difference in Σ could tell the classes apart."
        )
    unequal = found.box_m is not None and found.box_m.p < LEVEL
    return f"{advice} {tr('The test assumes one Σ, so its p is rough here.') * unequal}".strip()


def _about_size(found: Assumptions) -> str:
    if _are_few(found):
        return tr("With so few samples, p is rough.")
    return tr("With so many samples, even a harmless departure shows.") * (min(found.model.counts) > _MANY)
