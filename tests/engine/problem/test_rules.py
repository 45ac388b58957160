import random

import numpy as np
import pytest

from engine.column import Column
from engine.maths.rules import Rule
from engine.messages import InputError
from engine.problem.rules import is_possible, read_rule, rows_meeting, rule_text

COLUMNS = (
    Column("year"),
    Column("Sex", ("female", "male", "<=50K")),
    Column("year>79"),
    Column("rate", unit="%"),
    Column("Größe", decimal=","),
)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("year>79", (0, ">", 79)),
        (" YEAR >= -1.5e2 ", (0, "≥", -150)),
        ("year＜＝1,500", (0, "≤", 1500)),
        ("1 == 3", (0, "=", 3)),
        ("year>79=1", (2, "=", 1)),
        ("sex != 'Male'", (1, "≠", 1)),
        ("sex=<=50K", (1, "=", 2)),
        ("rate<5%", (3, "<", 0.05)),
        ("rate<0.05", (3, "<", 0.05)),
        ("größe>1,500", (4, ">", 1.5)),
        ("größe>1.500", (4, ">", 1.5)),
    ],
)
def test_a_rule_is_read(text, rule):
    assert read_rule(text, COLUMNS) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("year", "no rule"),
        ("year>", "no rule"),
        ("yaer>1", "called “yaer”"),
        ("year>1+1", "“year” holds numbers"),
        ("year>nan", "“year” holds numbers"),
        ("year>1e999", "“year” holds numbers"),
        ("sex>male", "“Sex” holds text"),
        ("sex=mail", "female, male"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rule(text, COLUMNS)


def test_a_missing_value_meets_no_rule():
    assert Rule(0, "≠", 1).holds(np.array([1, 2, np.nan])).tolist() == [False, True, False]


def test_a_rule_that_no_row_meets_names_the_range():
    with pytest.raises(InputError, match=r"year > 2000\. “year” runs from 70 to 82"):
        rows_meeting(Rule(0, ">", 2000), np.array([[70, np.nan, 82]]), COLUMNS)


def test_any_text_is_refused_or_is_a_rule_that_reads_back():
    chance, read = random.Random(0), 0
    names = ["year", "sex", "rate", "year>79", "2", "", "\0", "(", "größe"]
    signs = ["=", "<", ">", "!", "≥", " ", "＝"]
    values = ["1", "-", ".", ",", "e9", "%", "male", "'", "<=50K", "{", "9" * 30]
    for _ in range(3000):
        parts = (
            chance.choices(each, k=chance.choice([1, 1, 2])) for each in (names, signs, values)
        )
        try:
            rule = read_rule("".join(map("".join, parts)), COLUMNS)
        except InputError:
            continue
        read += 1
        assert is_possible(rule, COLUMNS)
        assert read_rule(rule_text(rule, COLUMNS), COLUMNS) == rule
    assert read > 50
