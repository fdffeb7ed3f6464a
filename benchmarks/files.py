"""Reading and scoring files, beside a script with pandas and scikit-learn. Both run as whole processes."""

import json
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from timing import OURS, Row, processes_in_turns, timed_process

PEER = "pandas + scikit-learn QDA"

_PEER = """
import json, sys
import pandas as pd
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

path, dirty, *scoring = sys.argv[1:]
table = pd.read_csv(path, **({"sep": ";", "skiprows": 2, "low_memory": False} if dirty else {}))
features = list(table.columns.drop("class"))
if dirty:
    for name in features:
        table[name] = pd.to_numeric(table[name].str.replace(",", "."), errors="coerce")
    table = table.dropna()
model = QuadraticDiscriminantAnalysis(store_covariance=True).fit(table[features], table["class"])
if scoring:
    points = pd.read_csv(scoring[0])
    posteriors = model.predict_proba(points[features])
    points["Bayes"] = model.classes_[posteriors.argmax(axis=1)]
    points[[f"Posterior {name}" for name in model.classes_]] = posteriors
    points.to_csv(scoring[1], index=False)
print(json.dumps({"means": model.means_.tolist(), "covariances": [c.tolist() for c in model.covariance_]}))
"""


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = write_table(folder / "large.csv", 1_000_000, 3)
        return [
            _describe("`describe`, 150 rows × 4", write_table(folder / "small.csv", 150, 4), 2.0),
            _describe("`describe`, 1,000,000 rows × 3", large, 2.0),
            _describe("`describe`, 20,000 rows × 200", write_table(folder / "wide.csv", 20_000, 200), 2.0),
            _describe(
                "`describe`, 300,000 dirty rows × 3", write_table(folder / "dirty.csv", 300_000, 3, True), 2.0
            ),
            _score("`classify --points`, 1,000,000 rows to CSV", large, 2.0),
        ]


def write_table(path: Path, rows: int, features: int, dirty: bool = False) -> Path:
    """A dirty file has a title, semicolons, decimal commas and a bad cell in one row of a hundred."""
    random = np.random.default_rng(0)
    codes = np.arange(rows) % 3
    values = (random.normal(size=(rows, features)) + codes[:, None]).round(6)
    table = pl.DataFrame(values, schema=[f"x{number}" for number in range(1, features + 1)])
    if dirty:
        spelled = pl.all().cast(pl.String).str.replace(".", ",", literal=True)
        table = table.select(pl.when(pl.int_range(rows) % 100 != 7).then(spelled).otherwise(pl.lit("error")))
    table = table.with_columns(pl.Series("class", ["a", "b", "c"]).gather(codes))
    path.write_text("Measurements\n\n" * dirty + table.write_csv(separator=";" if dirty else ","))
    return path


def _describe(work: str, path: Path, target: float) -> Row:
    (ours, output), (peer, expected) = processes_in_turns(
        (OURS, "describe", path, "--estimator", "mle", "--format", "json"),
        (_PEER, path, "dirty" * (path.stem == "dirty")),
    )
    classes, answer = json.loads(output)["classes"], json.loads(expected)
    np.testing.assert_allclose([c["mean"] for c in classes], answer["means"], atol=1e-9)
    np.testing.assert_allclose([c["covariance"] for c in classes], answer["covariances"], atol=1e-9)
    return Row(work, ours, PEER, peer, target)


def _score(work: str, path: Path, target: float) -> Row:
    mine, theirs = path.with_name("ours.csv"), path.with_name("peer.csv")
    ours, _ = timed_process(
        OURS, "classify", path, "--estimator", "mle", "--points", path, "--out", mine, repeats=1
    )
    peer, _ = timed_process(_PEER, path, "", path, theirs, repeats=1)
    found, expected = (pl.read_csv(file, columns=["Bayes", "Posterior a"]) for file in (mine, theirs))
    np.testing.assert_array_equal(found["Bayes"], expected["Bayes"])
    np.testing.assert_allclose(found["Posterior a"], expected["Posterior a"], atol=1e-9)
    return Row(work, ours, PEER, peer, target)
