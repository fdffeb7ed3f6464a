"""Oversized data is refused before it is unpacked."""

import struct
import zipfile
import zlib

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from mahalanobis_lab.core.base import limits
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.reading.files import read_file


def test_features_and_classes_up_to_the_limits(preview):
    def text(features, classes):
        values = np.random.default_rng(0).normal(size=(2 * classes, features)).round(2)
        return pd.DataFrame(values).add_prefix("f").assign(label=list(range(classes)) * 2).to_csv(index=False)

    scene = preview(text(200, 50)).scene()
    assert (len(scene.features), len(scene.data.names)) == (200, 50)
    assert "201 features; the limit is 200" in str(preview(text(201, 2)).problem)
    assert "51 classes; the limit is 50" in str(preview(text(2, 51)).problem)
    assert preview(text(2, 51), classes=("1", "2")).problem is None


def test_rows(monkeypatch, sample, preview):
    with pytest.raises(LabError, match="more than 5,000,000 rows"):
        preview("1,2\n" * 5_001_000)
    monkeypatch.setattr(limits, "MAX_ROWS", 18)
    sample.check(preview(sample.text()))
    assert "more than 18 rows" in str(preview(sample.text() + "1,2,3,a").problem)


def test_a_far_cell_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(LabError, match="17,179,869,184 cells"):
        read_file(tmp_path / "far.xlsx")


def test_repeated_cells_in_ods(tmp_path):
    with zipfile.ZipFile(tmp_path / "many.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="1000000">'
            '<table:table-cell table:number-columns-repeated="1000" office:value="1"/>'
            "</table:table-row></table:table>",
        )
    with pytest.raises(LabError, match="1,000,000,000 cells"):
        read_file(tmp_path / "many.ods")


def test_an_array_that_claims_to_be_huge(tmp_path):
    with zipfile.ZipFile(tmp_path / "huge.npz", "w") as archive, archive.open("X.npy", "w") as stream:
        np.lib.format.write_array_header_1_0(
            stream, {"descr": "<f8", "fortran_order": False, "shape": (10**9, 9)}
        )
    with pytest.raises(LabError, match="9,000,000,000 cells"):
        read_file(tmp_path / "huge.npz")


@pytest.mark.parametrize("suffix", ["npz", "xlsx"])
def test_unpacked_size(suffix, tmp_path, monkeypatch):
    path, zeros = tmp_path / f"zeros.{suffix}", np.zeros((200, 5))
    {
        "npz": lambda: np.savez_compressed(path, X=zeros),
        "xlsx": lambda: pd.DataFrame(zeros).to_excel(path),
    }[suffix]()
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 5000)
    with pytest.raises(LabError, match="unpacks to more"):
        read_file(path)


def test_parquet_rows(tmp_path):
    pl.select(x=pl.repeat(True, 5_000_001)).write_parquet(tmp_path / "long.parquet")
    with pytest.raises(LabError, match="more than 5,000,000 rows"):
        read_file(tmp_path / "long.parquet")


def test_a_mat_file_that_unpacks_to_too_much(tmp_path):
    packed = zlib.compress(bytes(10**7))
    header = b"MATLAB 5.0".ljust(124, b"\0") + b"\0\1IM"
    (tmp_path / "zeros.mat").write_bytes(header + (struct.pack("<II", 15, len(packed)) + packed) * 100)
    with pytest.raises(LabError, match="unpacks to more than 600 MB"):
        read_file(tmp_path / "zeros.mat")
