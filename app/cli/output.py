"""Results on standard output; warnings and progress on standard error."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress, no_progress
from mahalanobis_lab.core.base.table import Table, as_delimited, numeric_columns, shown
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.cautions import warnings_of
from mahalanobis_lab.core.scene.remedies import remedies
from mahalanobis_lab.core.scene.scene import Scene

from .streams import begin_csv

Format = Annotated[Literal["table", "csv", "json"], Parameter(help="How to print the results.")]


def emit(
    scene: Scene,
    model: Model,
    format: Format,
    tables: Callable[[], Sequence[Table]],
    flat: Callable[[], Table],
    record: Callable[[], dict[str, Any]],
) -> None:
    """Print a result as tables to read, as one flat CSV table or as JSON, after the scene's warnings."""
    for warning in warnings_of(scene, model):
        warn(warning)
    if format == "json":
        import msgspec

        print(msgspec.json.format(msgspec.json.encode(record()), indent=1).decode())  # NaN and ±∞ become null
    elif format == "csv":
        begin_csv()
        print(as_delimited(flat()), end="")
    else:
        print(
            _printable(
                tr("{name}; features: {features}", name=scene.data.name, features=", ".join(scene.features))
            )
        )
        for table in tables():
            print(f"\n{aligned(table)}")


def status_of(scene: Scene, model: Model) -> int:
    """1 where a rule is undefined."""
    if not model.is_singular:
        return 0
    warn(
        f"{tr('The Mahalanobis and Bayes rules are undefined, so the Euclidean rule stands in.')}{advice(scene, model)}"
    )
    return 1


def advice(scene: Scene, model: Model) -> str:
    """The options that cure a singular Σ, each on a new line."""
    options = [f"\n  {remedy.options}" for remedy in remedies(scene, model)]
    return " " + tr("Each of these gives every Σ an inverse:") + "".join(options) if options else ""


def warn(message: str) -> None:
    print(_printable(message), file=sys.stderr)


def aligned(table: Table) -> str:
    """Columns padded to line up. Nothing is cut or wrapped, however narrow the terminal."""
    from rich.cells import cell_len

    rows = [
        [_printable(shown(cell, 7)).replace("\n", " ") for cell in row] for row in (table.header, *table.rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["─" * width for width in widths])
    layout = list(zip(widths, numeric_columns(table), strict=True))

    def line(row: list[str]) -> str:
        pads = [
            (" " * (width - cell_len(text)), text, right)
            for text, (width, right) in zip(row, layout, strict=True)
        ]
        return "  ".join(pad + text if right else text + pad for pad, text, right in pads).rstrip()

    return "\n".join(filter(None, [_printable(table.title), *map(line, rows), _printable(table.note)]))


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(_printable(title), total=1.0)
        yield lambda fraction: bar.update(task, completed=fraction)


def _printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)


_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if code != ord("\n")}
