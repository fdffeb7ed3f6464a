"""The options that give `evaluate` rows to test on."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.typed_numbers import parse_share
from mahalanobis_lab.core.reading.choices import DecimalMark, Samples
from mahalanobis_lab.core.scene.row_edits import split_rows
from mahalanobis_lab.core.scene.scene import Scene

from .options import UserPath
from .output import progress_bar, warn
from .source import DataOptions, naming_options, worded


@Parameter(name="*", group="Rows to test on")
@dataclass(frozen=True)
class HeldOutOptions:
    split: str | None = None
    """Hold out this share of each class, such as 0.3 or 30%, and fit the rest."""
    test: UserPath | None = None
    """A file of labelled rows. Its columns are matched by name."""
    test_label: str | None = None
    """As --label, for that file."""
    test_sheet: str | None = None
    """As --sheet."""
    test_header: int | None = None
    """As --header."""
    test_samples: Samples | None = None
    """As --samples."""
    test_side_by_side: int | None = None
    """As --side-by-side."""
    test_decimal: DecimalMark | None = None
    """As --decimal."""
    test_separator: str | None = None
    """As --separator."""
    test_encoding: str | None = None
    """As --encoding."""
    test_missing: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """As --missing, which is its default."""


def with_test_rows(scene: Scene, options: HeldOutOptions, data: DataOptions | None, seed: int) -> Scene:
    if options.split is not None and options.test is not None:
        raise LabError(tr("Give --test or --split, not both."))
    if options.test is None:
        return scene if options.split is None else split_rows(scene, parse_share(options.split), seed)
    from mahalanobis_lab.core.reading.labelled_rows import with_test_file  # loads polars

    own = (data or DataOptions()).of_other_file(options, "test_")
    with progress_bar(tr("Reading {name}", name=options.test.name)) as progress, naming_options("test-"):
        scene, notes = with_test_file(
            scene, own.read(options.test, progress), own.choices().layout, own.label
        )
    for note in notes:
        warn(f"{options.test.name}: {worded(note, 'test-')}")
    return scene
