"""Any table survives a round trip, and any input gives a result or a refusal."""

import csv
import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.limits import MAX_COORDINATE
from engine.messages import InputError
from engine.tables import Choice, Layout, parse_text, read_table, select, suggest
from engine.tables.cells import JOINT, to_number
from engine.tables.numbers import to_numbers

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

separators = st.sampled_from(",;\t| ")
numbers = st.floats(-MAX_COORDINATE, MAX_COORDINATE)
odd_cells = st.sampled_from(
    [
        *("0", "1", "0", "1", "2", "1.5", "2,5", "1.234", "1,234", "1e30", "1e999", "-", "NA"),
        *("", " ", "a", "yes", "是", "#", "# a", '"', '"a,b"', "\0", "\ufeff", "\r", "{x}"),
    ]
)
odd_tables = st.builds(
    lambda rows, separator: "\n".join(separator.join(row) for row in rows),
    st.lists(st.lists(odd_cells, min_size=1, max_size=4), max_size=10),
    separators,
)
layouts = st.builds(
    Layout,
    separator=st.none() | separators,
    header=st.none() | st.booleans(),
    decimal=st.none() | st.sampled_from(".,"),
)


def check_result_or_refusal(read):
    try:
        table = read()
    except InputError:
        return
    assert all(len(row) == len(table.columns) for row in table.preview)
    for choice in Choice(), suggest(table), Choice((0,), 1, "1", "0"):
        with suppress(InputError):
            chosen = select(table, choice)
            assert chosen.x.shape == (len(chosen.feature_names), len(chosen.y))
            assert (np.abs(chosen.x) <= MAX_COORDINATE).all()
            assert set(chosen.y.tolist()) == {False, True}
            assert len(chosen.y) + chosen.rows_dropped == table.row_count + len(table.misfit_lines)


@seeded
@given(st.lists(st.tuples(numbers, numbers), min_size=1), separators, st.booleans(), st.booleans())
def test_a_written_table_reads_back_exactly(points, separator, has_header, decimal_comma):
    points = [(0.5, 0.25), *points]
    mark = "," if decimal_comma else "."
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    if has_header:
        writer.writerow(["first", "second", "label"])
    for row, point in enumerate(points):
        writer.writerow([*(repr(value).replace(".", mark) for value in point), row % 2])
    chosen = select(parse_text(text.getvalue()))
    assert chosen.x.T.tolist() == [list(point) for point in points]
    assert chosen.y.tolist() == [row % 2 == 1 for row in range(len(points))]


@seeded
@given(st.lists(st.text("0123456789.,e-+_ []", max_size=6), min_size=1), st.sampled_from(".,"))
def test_the_fast_ways_to_numbers_agree_with_the_plain_one(cells, decimal):
    expected = [to_number(cell, decimal) for cell in cells]
    np.testing.assert_array_equal(to_numbers(JOINT.join(cells), decimal), expected)


@seeded
@given(odd_tables | st.text(), layouts)
def test_any_text(text, layout):
    check_result_or_refusal(lambda: parse_text(text, layout))


@seeded
@given(st.sampled_from([b"", b"a,y\n1,0\n2,1\n", b"\xff\xfe", b"PK\x03\x04"]), st.binary())
def test_any_bytes(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    path.write_bytes(start + rest)
    check_result_or_refusal(lambda: read_table(path))
