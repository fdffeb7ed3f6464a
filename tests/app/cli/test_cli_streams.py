"""Standard output and files, as each platform handles them."""

import codecs
import subprocess
import sys

import pytest

from mahalanobis_lab.app.cli import main

COMMAND = [sys.executable, "-c", "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"]


def test_a_command_runs_without_a_console(monkeypatch, tmp_path):
    (tmp_path / "points.csv").write_text("x1,x2,x3\n1,2,1\n")
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (
        main(["classify", "--points", str(tmp_path / "points.csv"), "--out", str(tmp_path / "out.csv")]) == 0
    )
    assert "1,2,1" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_redirected_csv_has_a_byte_order_mark_on_windows_alone(tmp_path):
    with (tmp_path / "out.csv").open("wb") as file:
        subprocess.run([*COMMAND, "classify", "--format", "csv"], stdout=file, check=True)
    content = (tmp_path / "out.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8) == (sys.platform == "win32") and b"\r\r" not in content


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
def test_a_file_that_another_program_holds_is_named_and_kept(cli, tmp_path):
    (tmp_path / "points.csv").write_text("x1,x2,x3\n1,2,1\n")
    (out := tmp_path / "out.csv").write_text("old")
    with out.open():
        result = cli("classify", "--points", tmp_path / "points.csv", "--out", out)
    assert result.status == 2 and "another program has it open" in result.err and out.read_text() == "old"
