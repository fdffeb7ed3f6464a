"""Workbooks, Parquet, ARFF, NumPy, MAT and MATLAB source."""

import gzip

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyreadstat
import pytest
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from mahalanobis_lab.core.base import limits
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.reading.files import TextOptions, read_paths
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.scene.fitting import fit_scene


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(suffix, tmp_path, sample, preview):
    path = tmp_path / f"book.{suffix}"
    frame = pd.DataFrame(sample.X, columns=["x1", "x2", "x3"]).assign(label=sample.y)
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["Measured in May"]}).to_excel(book, sheet_name="Cover", index=False)
        frame.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
        frame[:12].to_excel(book, sheet_name="Fewer", index=False)
    shown = preview(path)
    sample.check(shown)
    assert shown.rows()[0].line == 4
    assert shown.notes[0].setting == "sheet" and "Fewer" in shown.notes[0].text
    assert preview(path, sheet="fewer").scene().data.names == ("a", "b")
    assert preview(path, label="6").label == 4


def test_workbook_numbers_keep_every_digit(tmp_path, preview):
    book = openpyxl.Workbook()
    for row in (["x", "class"], [0.1234567890123456, 1], [1e-12, 1], ["2,5", 1], ["#DIV/0!", 1], [True, 1]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    shown = preview(tmp_path / "book.xlsx")
    assert fit_scene(shown.scene()).samples[0].values[:, 0].tolist() == [0.1234567890123456, 1e-12, 2.5]
    assert [row.line for row in shown.skipped] == [5, 6]


def test_parquet(tmp_path, sample, preview):
    frame = pl.DataFrame(sample.X, schema=["x1", "x2", "x3"]).with_columns(
        kind=pl.Series(sample.y, dtype=pl.Categorical),
        day=pl.date(2024, 1, pl.int_range(1, 19)),
        more=pl.lit([1]),
    )
    frame.write_parquet(tmp_path / "data [1].parquet")
    sample.check(preview(tmp_path / "data [1].parquet"))


def test_arff(sample, preview):
    header = "% about\n@RELATION r\n@attribute 'leaf size' real\n@attribute x2 numeric\n@attribute x3 real\n"
    body = sample.text(header=False).replace(",c", ",'é, f'")
    shown = preview(f"{header}@attribute k{{a,b,'é, f'}}\n@data\n% it's a comment\n{body}?,1,2,a\n")
    sample.check(shown, ("a", "b", "é, f"), ("leaf size", "x2", "x3"))
    assert list(shown.skipped) == [(27, "leaf size is missing.")]
    with pytest.raises(LabError, match="Sparse"):
        preview(f"{header}@data\n{{0 1, 2 3}}\n")


CODES = np.repeat([1.0, 2, 3], 6)
LAYOUTS = {
    "labels": (lambda X, y: {"X": X, "y": y}, "abc"),
    "samples in columns": (lambda X, y: {"data": X.T, "g": CODES}, "123"),
    "label in the matrix": (lambda X, y: {"data": np.c_[X, CODES]}, "123"),
    "label in the last row": (lambda X, y: {"data": np.c_[X, CODES].T}, "123"),
    "a matrix a class": (lambda X, y: dict(zip("abc", np.split(X, 3), strict=True)), "abc"),
    "with test points": (
        lambda X, y: {"w1": X[:6].T, "w2": X[6:12].T, "w3": X[12:].T, "x": np.ones((4, 3)), "p": np.ones(3)},
        ("w1", "w2", "w3"),
    ),
    "vectors": (lambda X, y: {"x1": X[:, 0], "x2": X[:, 1], "x3": X[:, 2], "label": y}, "abc"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("suffix", ["npz", "mat"])
def test_arrays(layout, suffix, tmp_path, sample, preview):
    make, names = LAYOUTS[layout]
    path, arrays = tmp_path / f"data.{suffix}", make(sample.X, sample.y)
    savemat(path, arrays, do_compression=True) if suffix == "mat" else np.savez(path, **arrays)
    sample.check(preview(path), names)


def test_mat_structs_cells_and_pages(tmp_path, sample, preview):
    path = tmp_path / "data.mat"
    names = np.array(["p", "q", "r"], dtype=object)
    savemat(path, {"s": {"meas": sample.X, "species": sample.y.astype(object), "feature_names": names}})
    sample.check(preview(path), features="pqr")
    savemat(path, {"w": np.dstack(np.split(sample.X, 3))})
    sample.check(preview(path), ("w1", "w2", "w3"))


def test_npy(tmp_path, sample, preview):
    path = tmp_path / "data.npy"
    np.save(path, np.rec.fromarrays([*sample.X.T, sample.y], names="x1,x2,x3,class"))
    sample.check(preview(path))
    np.save(path, sample.X[:2])
    assert fit_scene(preview(path, samples="rows").scene()).counts == [2]
    assert fit_scene(preview(path, samples="columns").scene()).counts == [3]


def test_pickles_are_never_loaded(tmp_path, sample, preview):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    np.savez(tmp_path / "data.npz", X=sample.X, y=np.array([Marker()]))
    with pytest.raises(LabError, match="y holds pickled"):
        preview(tmp_path / "data.npz")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "write",
    [
        lambda k, w: f"w{k}=[" + "; ".join(" ".join(map(str, row)) for row in w.tolist()) + "]; ",
        lambda k, w: (
            f"w{k} = [ % it's class {k}\n" + "\n".join(str(row)[1:-1] for row in w.tolist()) + "\n];\n"
        ),
        lambda k, w: f"w(:,:,{k}) = [" + "; ...\n".join(str(row)[1:-1] for row in w.T.tolist()) + "]';\n",
        lambda k, w: f"w{k} = np.array({w.tolist()})\n",
    ],
)
def test_source_code(write, sample, preview):
    matrices = "".join(write(k, w) for k, w in enumerate(np.split(sample.X, 3), 1)).replace("-", "−")
    sample.check(preview(f"clear; clc\n{matrices}\nall = [w1; w2];\nx = [1 2 1];\n"), ("w1", "w2", "w3"))


@pytest.mark.parametrize(
    ("text", "message"), [("w=[1 2; 3]", "Row 2 of w has 1"), ("w=[1 2; 3 4", "no closing")]
)
def test_faults_in_source_code(text, message, preview):
    with pytest.raises(LabError, match=message):
        preview(text)


def test_a_list_in_a_preamble_is_not_source_code(sample, preview):
    sample.check(preview("range = [0 10]\n" + sample.text()))


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"PAR1", b"\x93NUMPY", b"MATLAB 5.0", b"\xd0\xcf\x11\xe0"])
def test_damaged_files(start, preview):
    with pytest.raises(LabError, match="Cannot read"):
        preview(start + bytes(range(200)))


def test_a_mat_file_with_an_unknown_number_type(tmp_path, sample, preview):
    savemat(tmp_path / "data.mat", {"X": sample.X})
    data = bytearray((tmp_path / "data.mat").read_bytes())
    data[176:178] = b"\xff\xff"  # SciPy uses the type as an index without checking it
    with pytest.raises(LabError, match="damaged"):
        preview(bytes(data))


@pytest.mark.parametrize("writer", ["write_sav", "write_dta", "write_xport"])
def test_spss_stata_and_sas(writer, tmp_path, sample, preview):
    frame = pl.DataFrame(sample.X, schema=["x1", "x2", "x3"]).with_columns(kind=pl.Series(CODES))
    named = {} if writer == "write_xport" else {"variable_value_labels": {"kind": {1: "a", 2: "b", 3: "c"}}}
    getattr(pyreadstat, writer)(frame, str(tmp_path / "data"), **named)
    sample.check(preview((tmp_path / "data").rename(tmp_path / "数据.bin")), "abc" if named else "123")
    with pytest.raises(LabError, match="damaged"):
        preview((tmp_path / "数据.bin").read_bytes()[:150])


def test_gzip(tmp_path, sample, preview, monkeypatch):
    sample.check(preview(gzip.compress(sample.text().encode())))
    np.savez(tmp_path / "a.npz", X=sample.X, y=sample.y)
    sample.check(preview(gzip.compress((tmp_path / "a.npz").read_bytes())))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(LabError, match="unpacks to more than"):
        preview(gzip.compress(b"1,2\n" * 10**6))


def test_libsvm(tmp_path, sample, preview):
    values = np.where(np.abs(sample.X) < 1, 0, sample.X)
    dump_svmlight_file(values, CODES, str(tmp_path / "data"), zero_based=False)
    scene = preview(tmp_path / "data").scene()
    assert scene.data.names == ("1", "2", "3")
    np.testing.assert_allclose(np.concatenate([c.values for c in scene.data.classes]), values)
    with pytest.raises(LabError, match="Line 19 is not in LIBSVM"):
        preview((tmp_path / "data").read_text() + "1 2:oops\n")


def test_a_file_for_each_class(tmp_path, sample, preview):
    a, b, c = np.split(sample.X, 3)
    np.savetxt(tmp_path / "a.txt", a, header="x1 x2 x3", comments="")
    pl.DataFrame({"X3": b[:, 2], "x1": b[:, 0], "x2": b[:, 1]}).write_csv(tmp_path / "b.csv")
    np.save(tmp_path / "c.npy", c)
    for name in ("README.txt", ".DS_Store", "plot.png"):
        (tmp_path / name).write_text("1 2 3")
    shown = preview(tmp_path)
    sample.check(shown)
    assert "README.txt" in shown.notes[0].text and "plot.png" in shown.notes[0].text
    files = [tmp_path / name for name in ("c.npy", "a.txt", "b.csv")]
    sample.check(Preview(read_paths(files, TextOptions())))
    (tmp_path / "d.csv").write_text("x1,x2,x3\n1,2,3\n1,oops,3\n")
    assert list(preview(tmp_path).skipped) == [(3, "x2 is “oops”, not a number. (d)")]
    (tmp_path / "d.csv").write_text("x1,x2\n1,2\n")
    assert "a.txt has x1, x2, x3 and d.csv has x1, x2" in str(preview(tmp_path).problem)
