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
