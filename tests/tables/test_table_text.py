"""Every way of writing one small table as text gives the same points."""

import pytest

from engine.messages import InputError
from engine.tables import Choice, Layout, NeedsChoice, parse_text, read_table, select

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
    "other spellings": "a,b,y\n+1.5,1e1,0\n２.２５,.5,1.0\n−3,7.,0\n 40 ,08,1\n",
}


@pytest.mark.parametrize("text", WITH_HEADER.values(), ids=WITH_HEADER)
def test_forms_with_a_header(text):
    table = parse_text(text)
    for chosen in select(table), select(parse_text(text, table.layout)):
        assert chosen.x.tolist() == X
        assert chosen.y.tolist() == Y
        assert (chosen.feature_names, chosen.label_name) == (("a", "b"), "y")
        assert chosen.rows_dropped == 0


@pytest.mark.parametrize("above", ["", "Results\n", "# seed 1\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_forms_without_a_header(above, separator):
    table = parse_text(above + ROWS.replace(",", separator))
    chosen = select(table)
    assert table.layout == Layout(None, separator, False, "utf-8", ".")
    assert chosen.x.tolist() == X
    assert (chosen.feature_names, chosen.label_name) == (("x₁", "x₂"), "y")


@pytest.mark.parametrize("first", ["NA,1,0", ",,1", "about 3,2,0", "NA,NA,NA", "4,1"])
def test_a_faulty_first_row_is_data_and_not_a_header(first):
    chosen = select(parse_text(f"{first}\n{ROWS}"))
    assert (chosen.x.tolist(), chosen.rows_dropped, chosen.label_name) == (X, 1, "y")


@pytest.mark.parametrize("names", ["0,1,2", "0,1,label"])
def test_column_numbers_from_pandas_are_a_header(names):
    chosen = select(parse_text(f"{names}\n{ROWS}"))
    assert (chosen.x.tolist(), chosen.rows_dropped) == (X, 0)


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
    assert (chosen.feature_names, chosen.x.tolist()) == (names, X)


def test_a_given_encoding_is_used_or_refused(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("рост,вес,y\n" + ROWS).encode("cp1251"))
    assert select(read_table(path, Layout(encoding="cp1251"))).feature_names == ("рост", "вес")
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
    ],
)
def test_number_formats_that_the_file_settles(text, values):
    assert select(parse_text(text)).x[0].tolist() == values


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ('a,y\n"1,234",0\n"2,000",1\n', [1234, 2000], [1.234, 2]),
        ("a;y\n1.234;0\n2.000;1\n", [1.234, 2], [1234, 2000]),
        ("a;y\n1.5;0\n2,5;1\n3;0\n4;1\n", [1.5, 3, 4], [2.5, 3, 4]),
    ],
)
def test_number_formats_that_it_does_not(text, with_point, with_comma):
    with pytest.raises(NeedsChoice, match="--decimal"):
        select(parse_text(text))
    assert select(parse_text(text, Layout(decimal="."))).x[0].tolist() == with_point
    assert select(parse_text(text, Layout(decimal=","))).x[0].tolist() == with_comma


def test_a_thousands_mark_is_reported():
    chosen = select(parse_text("a;b;y\n19.000;0,5;0\n20.000;1;1\n"))
    assert chosen.notes == ("In the column “a”, “19.000” is read as 19000.",)


@pytest.mark.parametrize("cell", ["2024_01", "1²", "12 kg", "5%", "0x10", "1-2", "true", "[1]"])
def test_what_only_resembles_a_number_is_left_out(cell):
    chosen = select(parse_text(f"{PLAIN}{cell},1,0\n"))
    assert chosen.x.tolist() == X
    assert chosen.notes == (f"Rows left out for a non-number such as “{cell}”: 1 (lines: 6).",)


def test_a_stray_quote_does_not_swallow_rows():
    with pytest.raises(InputError, match="line 6 has no closing"):
        parse_text(PLAIN + '"5,1,0\n' + ROWS)


def test_line_numbers_hold_across_blocks_and_quoted_line_breaks():
    rows = [f'"first\nsecond\nthird",{row}.5,{row % 2}\n' for row in range(20_000)]
    chosen = select(parse_text("note,a,y\n" + "".join(rows) + "z,NA,0\n"), Choice(("a",)))
    assert chosen.x[0].tolist() == [row + 0.5 for row in range(20_000)]
    assert chosen.notes == ("Rows left out for a missing or non-finite cell: 1 (lines: 60002).",)


def test_a_decimal_comma_far_down_is_seen():
    chosen = select(parse_text("a;y\n" + "1;0\n2;1\n" * 60_000 + "2,5;1\n"))
    assert (chosen.x[0, -1], chosen.rows_dropped) == (2.5, 0)
