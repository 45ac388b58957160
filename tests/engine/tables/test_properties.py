"""Any table survives a round trip, and any input gives a result or a refusal."""

import csv
import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.column import Column
from engine.files.spreadsheets import all_as_text, as_text, delimited
from engine.limits import MAX_COORDINATE
from engine.messages import InputError
from engine.tables import ColumnChoice, Layout, parse_text, read_cases, read_table, select, suggest
from engine.tables.cells.meaning import JOINT, to_number
from engine.tables.cells.numbers import to_numbers
from engine.tables.table import RowBlock, Unsplit
from tests.engine.tables.reading import points

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

separators = st.sampled_from(",;\t| ")
numbers = st.floats(-MAX_COORDINATE, MAX_COORDINATE)
odd_cells = st.sampled_from(
    [
        *("0", "1", "0", "1", "2", "1.5", "2,5", "1.234", "1,234", "1e30", "1e999", "-", "NA"),
        *("", " ", "a", "yes", "是", "#", "# a", '"', '"a,b"', "\0", "\ufeff", "\r", "{x}"),
        *("5%", "$1", "'a'", "Total", "n", "count", "，", "2023"),
    ]
)
odd_tables = st.builds(
    lambda rows, separator: "\n".join(separator.join(row) for row in rows),
    st.lists(st.lists(odd_cells, min_size=1, max_size=4), max_size=10),
    separators,
)
ARFF_PIECES = [
    *("@attribute ", "@data", "a ", "real", "relational", "{", "}", ",", "'", '"', "\\", "%"),
    *("\n", "\n", " ", "0", "1", "99", "p", "q", "?"),
]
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
    with suppress(InputError):
        select(table, suggest(table))
    for choice in (
        ColumnChoice(),
        ColumnChoice((0,), 1, "1", "0"),
        ColumnChoice((0,), 1, "1", against_rest=True),
    ):
        with suppress(InputError):
            chosen = select(table, choice)
            assert chosen.x.shape == (len(chosen.names), len(chosen.y))
            assert not (np.abs(chosen.x) > MAX_COORDINATE).any()
            assert set(chosen.y.tolist()) == {False, True}
            used = len(points(chosen)[0])
            assert used + chosen.rows_dropped == table.row_count + len(table.misfit_lines)


@seeded
@given(st.lists(st.tuples(numbers, numbers), min_size=1), separators, st.booleans(), st.booleans())
def test_a_written_table_reads_back_exactly(pairs, separator, has_header, decimal_comma):
    pairs = [(0.5, 0.25), *pairs]
    mark = "," if decimal_comma else "."
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    if has_header:
        writer.writerow(["first", "second", "label"])
    for row, point in enumerate(pairs):
        writer.writerow([*(repr(value).replace(".", mark) for value in point), row % 2])
    chosen = select(parse_text(text.getvalue()))
    assert chosen.x.T.tolist() == [list(point) for point in pairs]
    assert chosen.y.tolist() == [row % 2 == 1 for row in range(len(pairs))]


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


@seeded
@given(st.lists(st.sampled_from(ARFF_PIECES), max_size=25), st.booleans())
def test_any_arff(pieces, has_header):
    header = "@attribute a real\n@attribute y {p,q}\n@data\n1,p\n2,q\n" * has_header
    check_result_or_refusal(lambda: parse_text("@relation r\n" + header + "".join(pieces)))


@seeded
@given(odd_tables)
def test_any_table_to_predict(text):
    columns = [Column("x₁", unit="", decimal=","), Column("x₂", ("a", "b"))]
    for start in "", "x1,x2\n":
        with suppress(InputError):
            cases = read_cases(start + text, columns, [0, 1])
            assert cases.x.shape == (2, sum(len(block[0]) for block in cases.blocks()))


@seeded
@given(st.text("a,\n", max_size=12))
def test_a_block_split_whole_has_the_columns_of_its_rows(text):
    block = Unsplit(text, ",", range(text.count("\n") + 1))
    by_rows = RowBlock(block.rows, block.lines).columns
    assert block.columns == (by_rows and list(map(list, by_rows)))


@seeded
@given(st.lists(st.lists(st.text('1 ,\t"\r\n', max_size=2), min_size=2, max_size=2)), separators)
def test_columns_are_written_as_the_csv_module_writes_them(columns, separator):
    expected = io.StringIO()
    csv.writer(expected, delimiter=separator).writerows(zip(*columns, strict=True))
    assert delimited(columns, separator) == expected.getvalue()


@seeded
@given(st.lists(st.text("1.-+=@ e", max_size=4), max_size=3))
def test_a_column_is_guarded_from_formulas_as_its_cells_are(column):
    assert list(all_as_text(column)) == [as_text(cell) for cell in column]
