"""A second table, read in the columns of the first."""

from types import SimpleNamespace

import numpy as np
import pytest

from engine.messages import InputError
from engine.tables import Layout, read_cases

NAN = np.nan
NAMED = [
    SimpleNamespace(name="max HR", levels=()),
    SimpleNamespace(name="spare", levels=()),
    SimpleNamespace(name="sex", levels=("female", "male")),
]
NUMBERED = [SimpleNamespace(name=name, levels=()) for name in ("x₁", "x₂", "x₃")]


def test_columns_match_by_name_and_every_row_stays():
    text = "New cases\nSEX;note;max hr\nMale;a;1,50\nother;b;2\nfemale;c;\nfemale;d;99\nmale;7\n"
    cases = read_cases(text, NAMED, [0, 2], Layout(missing=("99",)))
    expected = [[1.5, 2, NAN, NAN, NAN], [NAN] * 5, [1, NAN, 0, 0, NAN]]
    np.testing.assert_array_equal(cases.x, expected)
    assert cases.names == ["SEX", "note", "max hr"]
    assert next(cases.rows()) == ("Male", "a", "1,50")
    assert "The model cannot use “other” in the column “SEX” on line 4." in cases.notes


def test_a_full_stop_makes_no_new_level():
    cases = read_cases("sex,max HR\nmale.,1\nFemale。,2\n", NAMED, [0, 2])
    assert (cases.x[2].tolist(), cases.notes) == ([1, 0], ())


@pytest.mark.parametrize(
    ("text", "column", "values"),
    [
        ("max HR\n1.5", 0, [1.5]),
        ("max HR\n1,5\n2,25\n", 0, [1.5, 2.25]),
        ("sex\nmale\n", 2, [1]),
        ("name,sex\nTotal,male\n", 2, [1]),
        ('"max HR"\n"1" 7\n"2" 8\n', 0, [7, 8]),
    ],
)
def test_one_row_or_one_column_is_a_table(text, column, values):
    assert read_cases(text, NAMED, [column]).x[column].tolist() == values


@pytest.mark.parametrize(
    ("text", "label_position"),
    [("1,2,3", None), ("1 2 3 0", None), ("0,1,2,3", 0), ("3,1", None), ("X3,x1\n3,1", None)],
)
def test_without_a_header_columns_match_by_position(text, label_position):
    cases = read_cases(text, NUMBERED, [2, 0], label_position=label_position)
    np.testing.assert_array_equal(cases.x, [[1], [NAN], [3]])


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("sex,age\nmale,1\n", NAMED, "lacks these columns: max HR"),
        ("a,b\n1,2\n", NAMED, "lacks these columns: max HR, sex"),
        ("150,male\n", NAMED, "needs a header"),
        ("sex,max HR,sex\nmale,1,female\n", NAMED, "several columns called “sex”"),
        ("sex,max HR\n", NAMED, "no data rows"),
        ("1\n2\n", NUMBERED, "has 1 columns"),
        ("1,2,3,4,5,6\n", NUMBERED, "has 6 columns"),
    ],
)
def test_a_table_that_does_not_match(text, columns, message):
    with pytest.raises(InputError, match=message):
        read_cases(text, columns, [0, 2])
