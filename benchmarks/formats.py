"""The other readers and scene files, each beside the usual library for that format."""

import gzip
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
from api import drawn
from geometry import scene_of
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file
from timing import OURS, Row, processes_in_turns, timed_in_turns

from mahalanobis_lab.core.reading.preview import open_data
from mahalanobis_lab.core.saving.archive import load, save
from mahalanobis_lab.core.scene.scene import Scene

_FIT = """
import json, sys
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
path = sys.argv[1]
{}
print(json.dumps(QuadraticDiscriminantAnalysis().fit(X, y).means_.tolist()))
"""
_SPLIT = "; X, y = t.drop(columns='label'), t['label']"
_ARFF = "@relation t\n@attribute x1 numeric\n@attribute x2 numeric\n@attribute x3 numeric\n@attribute label {0,1,2}\n@data\n"


def _arrays(table: Any) -> dict[str, Any]:
    return {"X": table.drop(columns="label").to_numpy(), "y": table["label"].to_numpy()}


def _write_scene(table: Any, path: Path) -> None:
    table.to_csv(path.with_suffix(".csv"), index=False)
    save(path, open_data(path.with_suffix(".csv")))
    np.savez(f"{path}.npz", **_arrays(table))


# Rows, the writer, the peer's library and its code.
_FORMATS: dict[str, tuple[int, Callable[[Any, Path], object], str, str]] = {
    "xlsx": (
        30_000,
        lambda t, p: t.to_excel(p, index=False),
        "pandas",
        f"import pandas; t = pandas.read_excel(path){_SPLIT}",
    ),
    "ods": (
        3_000,
        lambda t, p: t.to_excel(p, index=False),
        "pandas",
        f"import pandas; t = pandas.read_excel(path){_SPLIT}",
    ),
    "csv.gz": (
        300_000,
        lambda t, p: p.write_bytes(gzip.compress(t.to_csv(index=False).encode(), 1)),
        "pandas",
        f"import pandas; t = pandas.read_csv(path){_SPLIT}",
    ),
    "parquet": (
        1_000_000,
        lambda t, p: pl.DataFrame({name: t[name].to_numpy() for name in t}).write_parquet(p),
        "polars",
        "import polars; t = polars.read_parquet(path); X, y = t.drop('label'), t['label']",
    ),
    "arff": (
        300_000,
        lambda t, p: p.write_text(_ARFF + t.to_csv(index=False, header=False)),
        "SciPy",
        f"import pandas, scipy.io.arff as a; t = pandas.DataFrame(a.loadarff(path)[0]).astype(float){_SPLIT}",
    ),
    "sav": (300_000, pyreadstat.write_sav, "pandas", f"import pandas; t = pandas.read_spss(path){_SPLIT}"),
    "dta": (300_000, pyreadstat.write_dta, "pandas", f"import pandas; t = pandas.read_stata(path){_SPLIT}"),
    "npz": (
        1_000_000,
        lambda t, p: np.savez(p, **_arrays(t)),
        "NumPy",
        "import numpy; X, y = numpy.load(path).values()",
    ),
    "mat": (
        1_000_000,
        lambda t, p: savemat(p, _arrays(t)),
        "SciPy",
        "import scipy.io; t = scipy.io.loadmat(path); X, y = t['X'], t['y'].ravel()",
    ),
    "libsvm": (
        300_000,
        lambda t, p: dump_svmlight_file(*_arrays(t).values(), str(p), zero_based=False),
        "scikit-learn",
        "import sklearn.datasets as d; X, y = d.load_svmlight_file(path); X = X.toarray()",
    ),
    "mlab": (
        1_000_000,
        _write_scene,
        "NumPy's `.npz`",
        "import numpy; X, y = numpy.load(path + '.npz').values()",
    ),
}


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return [*(_describe(Path(folder), suffix) for suffix in _FORMATS), *_scene_file(Path(folder))]


def _describe(folder: Path, suffix: str) -> Row:
    count, write, library, reading = _FORMATS[suffix]
    path, (values, labels) = folder / f"table.{suffix}", drawn(count, 3, 3, 1)
    write(pd.DataFrame(values.round(6), columns=["x1", "x2", "x3"]).assign(label=labels), path)
    (ours, found), (theirs, wanted) = processes_in_turns(
        (OURS, "describe", path, "--format", "json"), (_FIT.format(reading), path), 3
    )
    means = [part["mean"] for part in json.loads(found)["classes"]]
    np.testing.assert_allclose(means, json.loads(wanted), atol=1e-9)
    return Row(f"`describe` of .{suffix}, {count:,} rows", ours, f"{library} + QDA", theirs, 2)


def _scene_file(folder: Path) -> list[Row]:
    """Both store the same arrays unpacked, but only ours waits until they are on the disk."""
    scene, ours, theirs = scene_of(10**6, 3, 3), folder / "scene.mlab", folder / "scene.npz"
    arrays = [array for part in scene.data.classes for array in (part.values, part.lines)]
    (saving, _), (saving_arrays, _) = timed_in_turns(
        lambda: save(ours, scene), lambda: np.savez(theirs, *arrays), 2
    )
    (opening, found), (opening_arrays, wanted) = timed_in_turns(
        lambda: load(ours), lambda: dict(np.load(theirs)), 2
    )
    assert isinstance(found, Scene)
    np.testing.assert_array_equal(found.data.classes[0].values, wanted["arr_0"])
    return [
        Row("Saving a scene of 1,000,000 rows", saving, "`numpy.savez`", saving_arrays, 0.5),
        Row("Opening it", opening, "`numpy.load`", opening_arrays, 0.5),
    ]
