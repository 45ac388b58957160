"""Weka's ARFF files."""

import pytest

from engine.messages import InputError
from engine.tables import ColumnChoice, parse_text, select
from tests.engine.tables.reading import feature_names, points

HEADER = """% Weka's comments hold "stray quotes
@RELATION 'a table'
@attribute 'body mass' NUMERIC % in kg
@attribute grade {1, 2,3}
@attribute place{'far away',"it\\'s, near"}
@attribute class { no, yes }

@data
"""
DENSE = """1.5,1,'far away',no
% between rows
0, 3, "it\\'s, near", yes % after a row
?,2,'far away',no
4\t2\t'far away'\tyes
"""
SPARSE = """{0 1.5}
{1 3, 2 "it\\'s, near", 3 yes}
{0 ?,1 2}
{0 4, 1 2, 3 yes}
"""


@pytest.mark.parametrize("rows", [DENSE, SPARSE])
def test_names_levels_and_rows(rows):
    chosen = select(parse_text(HEADER + rows), ColumnChoice(("body mass", "grade", "place")))
    assert feature_names(chosen) == ("body mass", "grade", "place")
    assert points(chosen) == [[1.5, 0, 4], [1, 3, 2], [0, 1, 0]]
    assert (chosen.levels[2], chosen.categories) == (("far away", "it's, near"), (1,))
    assert (chosen.y.tolist(), chosen.rows_dropped) == ([False, True, False, True], 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "No table"),
        (HEADER + "{9 1}\n", "Line 9"),
        (HEADER + "{0 1, 3}\n", "Line 9"),
        ("@relation r\n@attribute bag relational\n", "Line 2"),
        ("@relation r\n" + "@attribute a real\n" * 2001, "too large"),
        ("@relation r\n" + "@attribute a real\n" * 2000 + "@data\n" + "{}\n" * 50_000, "too large"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read(text, message):
    with pytest.raises(InputError, match=message):
        parse_text(text)


@pytest.mark.parametrize(
    "rows",
    [
        "1,1,'far away',no,{3}\n2,1,'far away',yes\n3,1,'far away',yes, {0}\n",
        "1 1 'far away' no {3.0} % {4}\n2,1,'far away',yes % {2}\n",
        "{0 1}, {3}\n{0 2, 3 yes}\n",
    ],
)
def test_a_whole_weight_is_a_count(rows):
    chosen = select(parse_text(HEADER + rows), ColumnChoice(("body mass",)))
    assert (points(chosen), chosen.y.tolist()) == ([[1, 1, 1, 2]], [False, False, False, True])


@pytest.mark.parametrize(
    ("weight", "message"),
    [("0.5", "line 9 has the weight 0.5"), ("-1", "weight -1"), ("1e9", "too large")],
)
def test_other_weights_are_refused(weight, message):
    with pytest.raises(InputError, match=message):
        parse_text(HEADER + f"1,1,'far away',no,{{{weight}}}\n")


@pytest.mark.parametrize("levels", [("AS", "EU", "NA"), ("1", "2", "none"), ("AA", "Aa", "aa")])
def test_every_declared_level_is_one(levels):
    rows = "".join(f"{level},{row % 2}\n" for row, level in enumerate([*levels, "?"]))
    header = "@relation r\n@attribute k {{{},{},{}}}\n@attribute y real\n@data\n".format(*levels)
    chosen = select(parse_text(header + rows))
    assert (chosen.levels, points(chosen), chosen.rows_dropped) == ((levels,), [[0, 1, 2]], 1)
