import csv
import io

from mahalanobis_lab.core.base.table import Table, as_delimited, as_latex, as_markdown

TABLE = Table(
    "t", ("=name", "|Σ|"), [["=SUM(A1)", -0.1 - 0.2], ["-1", None], [' @x\t"y"', 3], ["a_b & 5%", 2.0]]
)


def test_delimited_text_keeps_every_digit_and_runs_no_formula():
    for delimiter in ",\t":
        rows = list(csv.reader(io.StringIO(as_delimited(TABLE, delimiter)), delimiter=delimiter))
        assert rows == [
            ["'=name", "|Σ|"],
            ["'=SUM(A1)", "-0.30000000000000004"],
            ["-1", ""],
            ['\' @x\t"y"', "3"],
            ["a_b & 5%", "2"],
        ]


def test_markdown_and_latex_escape_text():
    assert as_markdown(TABLE).splitlines()[:2] == ["| =name | \\|Σ\\| |", "|---|---:|"]
    assert "a\\_b \\& 5\\% & 2 \\\\" in as_latex(TABLE) and "$|$$\\Sigma$$|$" in as_latex(TABLE)
