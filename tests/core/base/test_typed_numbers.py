import random

import numpy as np
import pytest

from mahalanobis_lab.core import LabError
from mahalanobis_lab.core.base.typed_numbers import looks_like_data, parse_number, parse_points
from mahalanobis_lab.core.model.priors import read_priors
from mahalanobis_lab.core.scene.levels import parse_levels

FEATURES = ("x1", "x2", "x3")
TWO = [(1, 2, 1), (5, 3, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "1,2,1",
        " 1 2  1 ",
        "(1, 2, 1)",
        "１，２，１",
        "1、2、1",
        "1;2;1",
        "[1;2;1]",
        "x = [1 2 1];",
        "1\t2\t1\r\n",
        "1,2,1,",
        "[1 2 1]'",
    ],
)
def test_one_point(text):
    assert parse_points(text, FEATURES) == [(1, 2, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "[1 2 1; 5 3 2]",
        "1,2,1;5,3,2",
        "(1,2,1), (5,3,2)",
        "[[1,2,1],[5,3,2]]",
        "1\t2\t1\n5\t3\t2\n",
        "1;2;1\n5;3;2",
        "x3\tx1\tx2\n1\t1\t2\n2\t5\t3",
        "Point\tx1\tx2\tx3\tBayes\nP1\t1\t2\t1\t2\nP2\t5\t3\t2\t3",
    ],
)
def test_several_points(text):
    assert parse_points(text, FEATURES) == TWO


@pytest.mark.parametrize(
    "text", ["−1.5, .25, 1e2", "-1,5;0,25;100", "-1,5\t0,25\t100", "-1,5 0,25 100", "－１．５ 1/4 +100"]
)
def test_signs_and_decimal_marks(text):
    assert parse_points(text, FEATURES) == [(-1.5, 0.25, 100)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2", "has 2"),
        ("1,2,3,4", "has 4"),
        ("1,b,3", "“b” is not a number"),
        ("?,?,?", "at least one value"),
        ("", "x1, x2, x3"),
        ("1 2 3\n4 5", "Point 2"),
        ("inf 1 1", "not a number"),
        ("1e999 1 1", "beyond"),
        ("1,234\t1\t1", "could mean"),
        ("10² 1 1", "not a number"),
        ("1 1 1\n" * 1001, "1000 test points"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(LabError, match=cause):
        parse_points(text, FEATURES)


def test_a_table_is_told_from_points_with_a_slip():
    assert looks_like_data("a,b,c,class\n" + "1,2,3,x\n" * 5, 3)
    assert looks_like_data("w1=[1 2;3 4]; w2=[5 6;7 8]", 3)
    assert not looks_like_data("1,2,3\n1,2\n4,5,6\n7,8,9", 3)


def test_any_text_gives_finite_numbers_or_a_refusal():
    chance, accepted = random.Random(0), 0
    pieces = [*"0123456789" * 2, *",,,;.-+e/ \t\n[]()%=−，²x", "x1", "1e308", "nan", "\x00", "٣"]
    readers = [
        parse_number,
        lambda t: np.nansum(parse_points(t, FEATURES)),
        lambda t: parse_levels(t, 3),
        lambda t: read_priors(t, "ab"),
    ]
    for _ in range(20_000):
        text = "".join(chance.choices(pieces, k=chance.randrange(12)))
        for read in readers:
            try:
                result = repr(read(text))
            except LabError:
                continue
            accepted += 1
            assert "nan" not in result and "inf" not in result, text
    assert accepted > 1000


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("\tx1\tx2\n0\t10\t20\n1\t11\t21", ("x1", "x2")),
        ("id\tx\ty\tw\n7\t10\t20\t30\n\t11\t21\t31", ("x", "y")),
        ("D\td\n20\t10\n21\t11", ("d", "D")),
        ("400,500\n10,20\n11,21", ("400", "500")),
        ('"a","b"\n"10","20"\n"11","21"\n,\n', ("a", "b")),
        ("Length (cm)\twidth (cm)\n10\t20\n11\t21", ("length (cm)", "width (cm)")),
    ],
)
def test_pasted_cells_are_taken_by_their_header(text, features):
    assert parse_points(text, features) == [(10, 20), (11, 21)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1,?,3", [[1, np.nan, 3]]),
        ("1，？，3", [[1, np.nan, 3]]),
        ("1,,3", [[1, np.nan, 3]]),
        ("[1 NaN 3; NA 2 3]", [[1, np.nan, 3], [np.nan, 2, 3]]),
        ("\t2\t3\r\n1\t\t\r\n", [[np.nan, 2, 3], [1, np.nan, np.nan]]),
        ("\t1 2 3", [[1, 2, 3]]),
        ("\t\t1,2,3", [[1, 2, 3]]),
    ],
)
def test_a_feature_that_was_not_measured(text, wanted):
    np.testing.assert_array_equal(parse_points(text, FEATURES), wanted)
