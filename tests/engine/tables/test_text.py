"""Every way of writing one small table as text gives the same points."""

import csv
import io

import numpy as np
import pytest

from engine.messages import InputError
from engine.tables import ColumnChoice, Layout, NeedsChoice, parse_text, read_table, select
from tests.engine.tables.reading import feature_names, points

X = [[1.5, 2.25, -3.0, 40.0], [10.0, 0.5, 7.0, 8.0]]
Y = [False, True, False, True]
ROWS = "1.5,10,0\n2.25,0.5,1\n-3,7,0\n40,8,1\n"
PLAIN = "a,b,y\n" + ROWS


def prefixed(*prefixes):
    return "".join(p + row for p, row in zip(prefixes, ROWS.splitlines(True), strict=True))


WITH_HEADER = {
    "commas": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": PLAIN.replace(",", "\t").replace(".", ","),
    "blanks and decimal commas": PLAIN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'a,b,y\n"1,5",10,0\n"2,25","0,5",1\n-3,7,0\n40,8,1\n',
    "aligned": "    a     b  y\n  1.5\t 10  0 \n 2.25   0.5  1\n   -3\t\t7  0\n   40     8  1\n",
    "blank after comma": PLAIN.replace(",", ", "),
    "tab after comma": PLAIN.replace(",", ",\t"),
    "all quoted": '"' + PLAIN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "no last line end": PLAIN.strip(),
    "title": "Spring term, 2024\n\n" + PLAIN,
    "padded title": "Spring term,,\n,,\n" + PLAIN,
    "export details": "Rows,4,\nSource,lab,\n\n" + PLAIN,
    "separator line": "sep=,\n" + PLAIN,
    "comments": "# one, two, three\n" + PLAIN.replace("-3", "# later, 1, 2\n-3") + "# end\n",
    "many comments": "# a remark\n" * 300 + PLAIN,
    "commented header": "# a,b,y\n" + ROWS,
    "commented header with blanks": "# " + PLAIN.replace(",", " "),
    "units": "a,b,y\ncm,kg,0/1\n" + ROWS,
    "numbered columns": "a,b,y\n(1),(2),(3)\n" + ROWS,
    "group names": "size,size,result\n" + PLAIN,
    "orange": ("a,b,y\nc,c,0 1\n,,class\n" + ROWS).replace(",", "\t"),
    "empty rows": PLAIN.replace("-3", "\n,,\n  \n-3") + ",\n\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": "a,b,y\n" + ROWS.replace("\n", ",\n"),
    "one trailing separator": PLAIN.replace("7,0", "7,0,"),
    "code fence": "```csv\n" + PLAIN + "```\n",
    "markdown": "|a|b|y|\n|---|---|---|\n"
    + prefixed(*"||||").replace(",", "|").replace("\n", "|\n"),
    "pandas index": ",a,b,y\n" + prefixed("0,", "1,", "2,", "3,"),
    "R write.csv": '"","a","b","y"\n' + prefixed('"1",', '"2",', '"3",', '"4",'),
    "R write.table": '"a" "b" "y"\n' + prefixed('"p q",', '"r",', '"s",', '"t",').replace(",", " "),
    "names that start with #": "#,a,b,y\n" + prefixed("#1,", "#2,", "#3,", "#4,"),
    "quoted line break": "n,a,b,y\n" + prefixed('"p,\n""q""",', "r,", "s,", "t,"),
    "full-width commas": PLAIN.replace(",", "，"),
    "full-width and plain commas": PLAIN.replace(",1", "，1").replace("a,", "a，"),
    "single quotes": "'a' 'b' 'y'\n" + ROWS.replace(",", " "),
    "single quotes around blanks": "'the n' 'a' 'b' 'y'\n"
    + prefixed("'p q',", "'r',", "'s',", "'t',").replace(",", " "),
    "apostrophes": "n,a,b,y\n" + prefixed("'tis,", "o'clock,", "r,", "s',"),
    "the header again": PLAIN.replace("-3", "a,b,y\n-3"),
    "totals": "n,a,b,y\n" + prefixed("p,", "q,", "r,", "s,") + "Total,40.75,25.5,2\n",
    "totals in Chinese": "n,a,b,y\n" + prefixed("p,", "q,", "r,", "s,") + "合计,40.75,25.5,2\n",
    "totals without a title": PLAIN + "40.75,25.5,2\n",
    "other spellings": "a,b,y\n+1.5,1e1,0\n２.２５,.5,1.0\n−3,7.,0\n 40 ,08,1\n",
}


@pytest.mark.parametrize("text", WITH_HEADER.values(), ids=WITH_HEADER)
def test_forms_with_a_header(text):
    table = parse_text(text)
    for chosen in select(table), select(parse_text(text, table.layout)):
        assert points(chosen) == X
        assert chosen.y.tolist() == Y
        assert (feature_names(chosen), chosen.label_name) == (("a", "b"), "y")
        assert chosen.rows_dropped == 0


@pytest.mark.parametrize("above", ["", "Results\n", "# seed 1\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_forms_without_a_header(above, separator):
    table = parse_text(above + ROWS.replace(",", separator))
    chosen = select(table)
    assert table.layout == Layout(None, separator, False, "utf-8", ".")
    assert points(chosen) == X
    assert (feature_names(chosen), chosen.label_name) == (("x₁", "x₂"), "y")


@pytest.mark.parametrize("first", ["NA,1,0", ",,1", "about 3,2,0", "NA,NA,NA", "4,1"])
def test_a_faulty_first_row_is_data_and_not_a_header(first):
    chosen = select(parse_text(f"{first}\n{ROWS}"))
    assert (points(chosen), chosen.rows_dropped, chosen.label_name) == (X, 1, "y")


@pytest.mark.parametrize("names", ["0,1,2", "0,1,label"])
def test_column_numbers_from_pandas_are_a_header(names):
    chosen = select(parse_text(f"{names}\n{ROWS}"))
    assert (points(chosen), chosen.rows_dropped) == (X, 0)


@pytest.mark.parametrize("names", ["2022,2023,passed", "2021,2022,2023"])
def test_years_are_a_header(names):
    chosen = select(parse_text(f"{names}\n{ROWS}"))
    assert (points(chosen), chosen.label_name) == (X, names.split(",")[-1])


def test_zero_and_one_above_other_numbers_are_a_question():
    text = "0,1\n27.8,1\n21.7,0\n22.5,0\n23.5,1\n"
    with pytest.raises(NeedsChoice, match="--header or --no-header"):
        select(parse_text(text))
    assert len(select(parse_text(text, Layout(header=True))).y) == 4
    assert len(select(parse_text(text, Layout(header=False))).y) == 5
    assert len(select(parse_text("0,1\n1,1\n2,0\n3,1\n4,0\n")).y) == 5


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("header", ["", "sky,wind,play\n"])
def test_a_table_of_words(separator, header):
    rows = "sun,weak,no\nrain,weak,yes\nsun,strong,no\nrain,strong,no\nsun,weak,yes\n"
    chosen = select(parse_text((header + rows).replace(",", separator)))
    assert points(chosen) == [[1, 0, 1, 0, 1], [1, 1, 0, 0, 1]]
    assert chosen.levels == (("rain", "sun"), ("strong", "weak"))


def test_a_level_called_total_is_no_row_of_totals():
    chosen = select(parse_text("kind,a,y\ntotal,1.5,0\npartial,2,1\npartial,3,0\ntotal,4,1\n"))
    assert points(chosen) == [[1.5, 2, 3, 4]]


def test_the_header_can_be_forced_either_way():
    assert select(parse_text("2019,2020,1\n" + ROWS, Layout(header=True))).x.tolist() == X
    table = parse_text(PLAIN, Layout(header=False))
    assert select(table).label_name == "y"
    assert table.columns[0].name == "Column 1"


def test_a_header_of_another_width_is_a_question():
    text = "a,y\n1,5,0\n1,25,1\n3,5,0\n"  # decimal commas that nobody quoted
    with pytest.raises(NeedsChoice, match="Line 1 has 2 names, but the rows have 3 cells"):
        select(parse_text(text))
    assert select(parse_text(text, Layout(header=False))).x.shape == (2, 3)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ("学时", "größe")),
        ("utf-8-sig", ("学时", "größe")),
        ("utf-16", ("学时", "größe")),
        ("gbk", ("学时", "成绩")),
        ("gbk", ("身高（厘米）", "体重（千克）")),
        ("cp1252", ("durée", "année")),
        ("cp1252", ("Größe", "Gewicht")),
        ("cp1252", ("°C", "€")),
    ],
)
def test_encodings(tmp_path, encoding, names):
    path = tmp_path / "table.csv"
    path.write_bytes((",".join(names) + ",y\n" + ROWS).encode(encoding))
    chosen = select(read_table(path))
    assert (feature_names(chosen), points(chosen)) == (names, X)
    assert any("--encoding" in note for note in chosen.notes) != encoding.startswith("utf-8")


def test_utf8_is_utf8_even_if_it_has_only_signs_outside_ascii(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("a,y\n" + "−1.5,no\n−2.5,yes\n" * 40).encode())
    assert points(select(read_table(path))) == [[-1.5, -2.5] * 40]


def test_a_given_encoding_is_used_or_refused(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("рост,вес,y\n" + ROWS).encode("cp1251"))
    assert feature_names(select(read_table(path, Layout(encoding="cp1251")))) == ("рост", "вес")
    for encoding in "utf-8", "no-such-encoding", "hex":
        with pytest.raises(NeedsChoice, match="--encoding"):
            read_table(path, Layout(encoding=encoding))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('a,y\n"1,234.5",0\n"2,000",1\n', [1234.5, 2000]),
        ("a;y\n1.234,5;0\n2.000;1\n", [1234.5, 2000]),
        ("a;y\n1\u00a0234,5;0\n2 000;1\n", [1234.5, 2000]),
        ("a;y\n1,234;0\n0,125;1\n", [1.234, 0.125]),
        ("a;b;y\n1,234;0,5;0\n2,000;1;1\n", [1.234, 2]),
        ("a,y\n1.234,0\n2.000,1\n", [1.234, 2]),
        ("a\ty\n1.234\t0\n2\t1\n", [1.234, 2]),
        ("a,y\n(1.5),0\n2.5-,1\n3,1\n", [-1.5, -2.5, 3]),
        ("a,y\n90%,0\n7.8 %,1\n0,1\n", [0.9, 0.078, 0]),
        ("a;y\n12,5%;0\n100％;1\n", [0.125, 1]),
        ('a,y\n"$9,000.50",0\n-$2,1\n($3),1\n4,0\n', [9000.5, -2, -3, 4]),
        ("a;y\n1.200,50 €;0\n3 €;1\n", [1200.5, 3]),
        ("a,y\n￥12,0\n¥3.5,1\n", [12, 3.5]),
        ("a,y\n12 kg,0\n3.5kg,1\n500 g,1\n", [12, 3.5]),
    ],
)
def test_number_formats_that_the_file_settles(text, values):
    assert points(select(parse_text(text)))[0] == values


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ('a,y\n"1,234",0\n"2,000",1\n', [1234, 2000], [1.234, 2]),
        ("a;y\n1.234;0\n2.000;1\n", [1.234, 2], [1234, 2000]),
        ("a\ty\n1.050\t0\n850\t1\n", [1.05, 850], [1050, 850]),
        ("a,y\n1.482,0\n850,1\n", [1.482, 850], [1482, 850]),
        ("a;y\n1.5;0\n2,5;1\n3;0\n4;1\n", [1.5, 3, 4], [2.5, 3, 4]),
    ],
)
def test_number_formats_that_it_does_not(text, with_point, with_comma):
    with pytest.raises(NeedsChoice, match="--decimal"):
        select(parse_text(text))
    assert points(select(parse_text(text, Layout(decimal="."))))[0] == with_point
    assert points(select(parse_text(text, Layout(decimal=","))))[0] == with_comma


def test_a_thousands_mark_is_reported():
    chosen = select(parse_text("a;b;y\n19.000;0,5;0\n20.000;1;1\n"))
    assert chosen.notes == ("In the column “a”, “19.000” is read as 19000.",)


@pytest.mark.parametrize("cell", ["2024_01", "1²", "12 kg", "5%", "0x10", "1-2", "true", "[1]"])
def test_what_only_resembles_a_number_is_left_out(cell):
    chosen = select(parse_text(f"{PLAIN}{cell},1,0\n"))
    assert points(chosen) == X
    assert chosen.notes == (f"Rows left out for a non-number such as “{cell}”: 1 (lines: 6).",)


def test_a_stray_quote_does_not_swallow_rows():
    with pytest.raises(InputError, match="line 6 has no closing"):
        parse_text(PLAIN + '"5,1,0\n' + ROWS)


def test_line_numbers_hold_across_blocks_and_quoted_line_breaks():
    rows = [f'"first\nsecond\nthird",{row}.5,{row % 2}\n' for row in range(20_000)]
    chosen = select(parse_text("note,a,y\n" + "".join(rows) + "z,NA,0\n"), ColumnChoice(("a",)))
    assert points(chosen)[0] == [row + 0.5 for row in range(20_000)]
    assert chosen.notes == ("Rows left out for a missing or non-finite cell: 1 (lines: 60002).",)


def test_a_decimal_comma_far_down_is_seen():
    chosen = select(parse_text("a;y\n" + "1;0\n2;1\n" * 60_000 + "2,5;1\n"))
    assert (chosen.x[0, -1], chosen.rows_dropped) == (2.5, 0)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    "odd", ["1,2", "1,2,0,3", "NA,2,1", "[1],2,1", "1,2,0],[1,2,0", "true,2,1"]
)
def test_one_odd_row_among_many_plain_ones_is_found(separator, odd):
    half = "".join(f"{row}.5,{-row},{row % 2}\n" for row in range(20_000))
    chosen = select(parse_text(f"a,b,y\n{half}{odd}\n{half}".replace(",", separator)))
    rows = [*range(20_000)] * 2
    assert points(chosen) == [[row + 0.5 for row in rows], [-row for row in rows]]
    assert chosen.notes[0].endswith(": 1 (lines: 20002).")


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
def test_a_long_table_with_text_and_gaps(quoting):
    rows = [
        [f"r{n}", ("北", "south 2", "")[n % 3], "NA" if n % 7 == 0 else n / 8, n % 11 or "", n % 2]
        for n in range(30_000)
    ]
    text = io.StringIO(newline="")
    csv.writer(text, quoting=quoting).writerows([["id", "place", "a", "b", "y"], *rows])
    chosen = select(parse_text(text.getvalue()))
    n = np.arange(30_000)
    expected = [np.array([1, 0, np.nan])[n % 3], np.where(n % 7, n / 8, np.nan)]
    np.testing.assert_array_equal(chosen.x, [*expected, np.where(n % 11, n % 11, np.nan)])
    np.testing.assert_array_equal(chosen.y, n % 2)
