"""A second table, read in the columns of the first."""

import numpy as np
import pytest

from engine.column import Column
from engine.files.loading import from_table
from engine.files.opening import open_saved
from engine.files.predicting import read_cases_for
from engine.files.saving import save
from engine.messages import InputError
from engine.tables import Layout, parse_text, read_cases, select

NAN = np.nan
NAMED = [Column("max HR"), Column("spare"), Column("sex", ("female", "male"))]
NUMBERED = [Column(name) for name in ("x₁", "x₂", "x₃")]


def test_columns_match_by_name_and_every_row_stays():
    text = "New cases\nSEX;note;max hr\nMale;a;1,50\nother;b;2\nfemale;c;\nfemale;d;99\nmale;7\n"
    cases = read_cases(text, NAMED, [0, 2], Layout(missing=("99",)))
    expected = [[1.5, 2, NAN, NAN, NAN], [NAN] * 5, [1, NAN, 0, 0, NAN]]
    np.testing.assert_array_equal(cases.x, expected)
    assert cases.names == ["SEX", "note", "max hr"]
    assert [column[0] for column in next(cases.blocks())] == ["Male", "a", "1,50"]
    assert "The model cannot use “other” in the column “SEX” on line 4." in cases.notes


def test_a_full_stop_makes_no_new_level():
    cases = read_cases("sex,max HR\nmale.,1\nFemale。,2\n", NAMED, [0, 2])
    assert (cases.x[2].tolist(), cases.notes) == ([1, 0], ())


@pytest.mark.parametrize(
    ("text", "column", "values"),
    [
        ("max HR\n1.5", 0, [1.5]),
        ("max HR\n1,5\n2,25\n", 0, [1.5, 2.25]),
        ("max HR,spare\nAnn,7,1\nBo,8,1\n", 0, [7, 8]),
        ("max HR,spare\n" + "".join(f"{n + 1},7,8\n" for n in range(20)), 0, [7] * 20),
        ("max HR\n7 kg\n8 kg\n", 0, [7, 8]),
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
        ("max HR,sex\n1,male,0\n2,female,1\n", NAMED, "2 names, but the rows have 3 cells"),
        ("sex,max HR\nmale,70,0\nfemale,80,1\n", NAMED, "2 names"),
        ("name,max HR,sex\nAnn,70,female,0\n", NAMED, "3 names"),
        ('"max HR","sex"\n"70","male","1"\n', NAMED, "2 names"),
        ("sex,max HR\n", NAMED, "no data rows"),
        ("1\n2\n", NUMBERED, "has 1 columns"),
        ("1,2,3,4,5,6\n", NUMBERED, "has 6 columns"),
    ],
)
def test_a_table_that_does_not_match(text, columns, message):
    with pytest.raises(InputError, match=message):
        read_cases(text, columns, [0, 2])


@pytest.fixture
def read_after(tmp_path):
    """The first feature of a second table, for work that was saved and opened again."""

    def read(training, new, **layout):
        loaded = from_table(select(parse_text(training, Layout(**layout))))
        save(loaded.workspace, tmp_path / "work.logitlab")
        (tmp_path / "new.csv").write_text(new, "utf-8")
        return read_cases_for(
            open_saved(tmp_path / "work.logitlab").run.problem, tmp_path / "new.csv"
        )

    return read


def trained_on(first, second):
    return f"a\ty\n{first}\t0\n{second}\t1\n"


@pytest.mark.parametrize(
    ("training", "cells", "values"),
    [
        (("3 kg", "4 kg"), ("6.6 lb", "7 lb", "6.6 kg", "5"), [NAN, NAN, 6.6, 5]),
        (("$10", "$20"), ("¥90",), [NAN]),
        (("24", "56"), ("24%", "56%"), [NAN, NAN]),
        (("24%", "56%"), ("24", "0.3", "30%"), [NAN, NAN, 0.3]),
        (("1.200,5", "850"), ("2.500",), [2500]),
        (("1,200.5", "850"), ("2,500",), [2500]),
        (("1,25", "8"), ("2,500",), [2.5]),
        (("1.25", "8"), ("1.050", "850"), [1.05, 850]),
        (("1,25", "8"), ("2.5", "1.125"), [2.5, 1.125]),
    ],
)
def test_numbers_are_read_as_the_first_table_wrote_them(read_after, training, cells, values):
    cases = read_after(trained_on(*training), "a\tnote\n" + "".join(f"{c}\tx\n" for c in cells))
    np.testing.assert_array_equal(cases.x[0], values)
    assert ("was trained in" in " ".join(cases.notes)) == np.isnan(values).any()


def test_whole_numbers_settle_no_decimal_mark(read_after):
    with pytest.raises(InputError, match="--decimal"):
        read_after(trained_on(1, 8), "a\tnote\n2,500\tx\n")


def test_missing_codes_and_the_place_of_the_label_are_kept(read_after):
    cases = read_after("0,1.5\n1,2.5\n1,3.5\n", "1,99\n0,4\n", missing=("99",))
    np.testing.assert_array_equal(cases.x[0], [NAN, 4])


def test_levels_that_were_kept_apart_stay_apart():
    cases = read_cases("gene\nAa\naa\naA\nbb\n", [Column("gene", ("AA", "Aa", "aa", "BB"))], [0])
    np.testing.assert_array_equal(cases.x[0], [1, 2, NAN, 3])


@pytest.mark.parametrize(
    ("rows", "values"),
    [
        ("text,(bpm),\n", [70]),
        (",beats,\n", [70]),
        ("d,c,c\nmeta,,class\n", [70]),
        ("Ann,absent,\n", [NAN, 70]),
        ("Ann,,\n", [NAN, 70]),
    ],
)
def test_a_row_of_units_is_no_case(rows, values):
    cases = read_cases(f"name,max HR,age\n{rows}Bo,70,30\n", NAMED, [0])
    np.testing.assert_array_equal(cases.x[0], values)


def test_rows_of_units_are_compared(read_after):
    training = "a,y\nkg,\n3,0\n4,1\n"
    assert read_after(training, "a\n(kg)\n5\n6 kg\n").x.tolist() == [[5, 6]]
    with pytest.raises(InputError, match="in lb, but the model was trained in kg"):
        read_after(training, "a\nlb\n5\n")
