"""The tables and record of rows that were not fitted."""

from typing import Any

from ..base.language import tr
from ..base.table import Cell, Table, percent
from ..evaluation.confusion import Confusions
from ..model.model import Model
from ..model.rules import RuleKey, rule_name
from .errors import confusion_table, counts_record


def held_out_table(model: Model, found: Confusions) -> Table:
    rows: list[list[Cell]] = []
    for rule, confusion in found.rules.items():
        rate, interval = confusion.rate, confusion.interval
        cells: list[Cell] = [None, None]
        if rate is not None and interval is not None:
            cells = [
                f"{percent(rate)} ({confusion.errors}/{confusion.total})",
                f"{100 * interval[0]:.1f} – {100 * interval[1]:.1f} %",
            ]
        rows.append([rule_name(rule), *cells, *[confusion.risk(model.losses)] * model.settings.has_losses])
    header = (tr("Rule"), tr("Test error"), tr("95 % interval"), *[tr("Risk")] * model.settings.has_losses)
    return Table(tr("Errors on the test rows"), header, rows)


def sensitivity_table(model: Model, found: Confusions, rule: RuleKey) -> Table:
    """The confusion matrix, and then each class's two rates."""
    table, confusion = confusion_table(model, found, rule), found.rules[rule]
    rates = zip(table.rows, confusion.sensitivities.tolist(), confusion.specificities.tolist(), strict=True)
    rows = [[*row, *shares] for row, *shares in rates]
    return Table(table.title, (*table.header, tr("Sensitivity"), tr("Specificity")), rows)


def held_out_tables(model: Model, found: Confusions) -> list[Table]:
    return [held_out_table(model, found), *(sensitivity_table(model, found, rule) for rule in found.rules)]


def flat_held_out_table(found: Confusions) -> Table:
    rows: list[list[Cell]] = [
        [rule_name(rule), c.errors, c.total, c.rate, *(c.interval or (None, None))]
        for rule, c in found.rules.items()
    ]
    return Table("", (tr("Rule"), tr("Errors"), tr("Samples"), tr("Test error"), tr("Low"), tr("High")), rows)


def held_out_record(model: Model, found: Confusions, rule: RuleKey) -> dict[str, Any]:
    confusion = found.rules[rule]
    return counts_record(model, confusion) | {
        "interval": confusion.interval,
        "sensitivity": confusion.sensitivities.tolist(),
        "specificity": confusion.specificities.tolist(),
    }
