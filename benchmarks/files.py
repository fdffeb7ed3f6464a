"""Reading and scoring files, beside a script with pandas and scikit-learn. Both run as whole processes."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

PEER = "pandas + scikit-learn QDA"

_OURS = "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"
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

Result = tuple[str, float, str, float, float]


def measure() -> list[Result]:
    """(work, our seconds, peer, the peer's seconds, how many times faster we aim to be)."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = _write(folder / "large.csv", 1_000_000, 3)
        return [
            _describe("describe 150 rows × 4", _write(folder / "small.csv", 150, 4), 1.0),
            _describe("describe 1,000,000 rows × 3", large, 2.0),
            _describe("describe 20,000 rows × 200", _write(folder / "wide.csv", 20_000, 200), 1.0),
            _describe("describe 300,000 dirty rows × 3", _write(folder / "dirty.csv", 300_000, 3, True), 1.0),
            _score("score 1,000,000 rows to CSV", large, 1.0),
        ]


def _write(path: Path, rows: int, features: int, dirty: bool = False) -> Path:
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


def _run(script: str, *arguments: object, repeats: int = 2) -> tuple[float, str]:
    command, times = [sys.executable, "-c", script, *map(str, arguments)], []
    for _ in range(repeats):
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
        times.append(time.perf_counter() - start)
    return min(times), output


def _describe(work: str, path: Path, target: float) -> Result:
    ours, output = _run(_OURS, "describe", path, "--estimator", "mle", "--format", "json")
    peer, expected = _run(_PEER, path, "dirty" * (path.stem == "dirty"))
    classes, answer = json.loads(output)["classes"], json.loads(expected)
    np.testing.assert_allclose([c["mean"] for c in classes], answer["means"], atol=1e-9)
    np.testing.assert_allclose([c["covariance"] for c in classes], answer["covariances"], atol=1e-9)
    return work, ours, PEER, peer, target


def _score(work: str, path: Path, target: float) -> Result:
    mine, theirs = path.with_name("ours.csv"), path.with_name("peer.csv")
    ours, _ = _run(_OURS, "classify", path, "--estimator", "mle", "--points", path, "--out", mine, repeats=1)
    peer, _ = _run(_PEER, path, "", path, theirs, repeats=1)
    found, expected = (pl.read_csv(file, columns=["Bayes", "Posterior a"]) for file in (mine, theirs))
    np.testing.assert_array_equal(found["Bayes"], expected["Bayes"])
    np.testing.assert_allclose(found["Posterior a"], expected["Posterior a"], atol=1e-9)
    return work, ours, PEER, peer, target


if __name__ == "__main__":
    for work, ours, peer_name, peer, target in measure():
        print(f"{work}: {ours:.2f} s; {peer_name}: {peer:.2f} s; {peer / ours:.1f}× (target {target:g}×)")
