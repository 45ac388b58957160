"""Which columns and classes are used, and what is said about the rest."""

import pytest

from engine.messages import InputError
from engine.tables import (
    ColumnChoice,
    Layout,
    NeedsChoice,
    deserves_preview,
    parse_text,
    select,
    suggest,
    summarize,
    without_advice,
)
from tests.engine.tables.reading import feature_names, points

FRUIT = """id,kind,ripe,mass,width,price
1,pear,yes,150,6.5,0.8
2,fig,no,40,4,0.5
3,plum,no,60,4.5,0.3
4,pear,no,170,7,0.9
5,fig,yes,50,4.25,0.6
"""


def labelled(*labels):
    return parse_text("a,y\n" + "".join(f"{row}.5,{y}\n" for row, y in enumerate(labels)))


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("1", "0", "1.0", "-0"), ("0", "1")),
        (("+1", "-1", "1", "-1.000e+00"), ("-1", "1")),
        (("10", "9", "10", "9"), ("9", "10")),
        (("Yes", "no", " YES ", "No"), ("no", "Yes")),
        (("TRUE", "FALSE", "true", "false"), ("FALSE", "TRUE")),
        (("是", "否", "是", "否"), ("否", "是")),
        (("+", "-", "+", "-"), ("-", "+")),
        (("true", "unknown", "true", "unknown"), ("unknown", "true")),
        (("Spam", "ham", "spam", "HAM"), ("ham", "Spam")),
        (("Admitted", "Not admitted") * 2, ("Not admitted", "Admitted")),
        (("Survived", "did not survive") * 2, ("did not survive", "Survived")),
        (("employed", "unemployed") * 2, ("unemployed", "employed")),
        (("drinker", "nondrinker") * 2, ("nondrinker", "drinker")),
        (("Disease", "No disease") * 2, ("No disease", "Disease")),
        (("Accepted", "Rejected") * 2, ("Rejected", "Accepted")),
        (("yes", "no", "ｙｅｓ", "ＮＯ"), ("no", "yes")),
        (("ja", "nein") * 2, ("nein", "ja")),
        (("录取", "未录取") * 2, ("未录取", "录取")),
        (("已婚", "未婚") * 2, ("未婚", "已婚")),
        (("阳性", "阴性") * 2, ("阴性", "阳性")),
        (("合格", "不合格") * 2, ("不合格", "合格")),
        (("case", "control") * 2, ("control", "case")),
        (("diseased", "Healthy") * 2, ("Healthy", "diseased")),
        (("abnormal", "normal") * 2, ("normal", "abnormal")),
        (("患病", "正常") * 2, ("正常", "患病")),
        (("实验组", "对照组") * 2, ("对照组", "实验组")),
        (("无锡", "北京") * 2, ("北京", "无锡")),
        (("thé", "café", "the\u0301", "café"), ("café", "thé")),
    ],
)
def test_default_classes(labels, names):
    chosen = select(labelled(*labels))
    assert (chosen.class_names, chosen.y.tolist()) == (names, [True, False, True, False])


@pytest.mark.parametrize("choice", [ColumnChoice(positive="0.0"), ColumnChoice(negative="1")])
def test_either_class_can_be_named(choice):
    chosen = select(labelled(0, 1, 1), choice)
    assert (chosen.class_names, chosen.y.tolist()) == (("1", "0"), [True, False, False])


@pytest.mark.parametrize(
    ("x", "y"), [(("mass", "width"), "ripe"), ((" MASS", "5"), "3"), ((3, 4), 2)]
)
def test_columns_by_name_number_or_index(x, y):
    chosen = select(parse_text(FRUIT), ColumnChoice(x, y))
    assert points(chosen) == [[150, 40, 60, 170, 50], [6.5, 4, 4.5, 7, 4.25]]
    assert (feature_names(chosen), chosen.label_name) == (("mass", "width"), "ripe")


def test_the_default_label_is_the_last_column_that_is_no_feature():
    assert select(parse_text("y,a\n0,1.5\n1,2\n"), ColumnChoice(("a",))).label_name == "y"


def test_two_of_three_classes():
    chosen = select(parse_text(FRUIT), ColumnChoice(("mass",), "kind", "FIG", "pear"))
    assert (chosen.y.tolist(), chosen.rows_dropped) == ([False, True, False, True], 1)
    assert chosen.notes == ("Rows left out for being of another class: 1 (lines: 4).",)


def test_two_of_very_many_classes():
    table = labelled(*range(400))
    assert table.columns[1].classes == ()
    with pytest.raises(NeedsChoice, match="too many different values"):
        select(table)
    assert select(table, ColumnChoice(positive="7", negative="250")).x.tolist() == [[7.5, 250.5]]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (ColumnChoice(("mass",), "kind"), "3 classes: fig, pear, plum.*--positive"),
        (ColumnChoice(("mass",), "kind", "fig"), "3 classes"),
        (ColumnChoice(("mass",), "ripe", "maybe"), "“maybe”.*no, yes"),
        (ColumnChoice(("mass",), "ripe", "yes", "YES"), "both"),
        (ColumnChoice(("height",), "ripe"), "“height”.*mass"),
        (ColumnChoice(("7",), "ripe"), "“7”"),
        (ColumnChoice(("mass", "4"), "ripe"), "twice"),
        (ColumnChoice(("mass",), "mass"), "twice"),
    ],
)
def test_an_unclear_choice_lists_the_options(choice, message):
    with pytest.raises(NeedsChoice, match=message):
        select(parse_text(FRUIT), choice)


def test_a_name_that_two_columns_share_needs_a_number():
    table = parse_text("a,a,y\n1,2,0\n3,4,1\n")
    with pytest.raises(NeedsChoice, match="No single column"):
        select(table, ColumnChoice(("a",)))
    assert points(select(table, ColumnChoice(("2",)))) == [[2, 4]]


def test_each_kind_of_row_left_out_is_counted():
    text = "Title\na,y\n1,0\n,1\ninf,0\n2,?\nten,1\n3,1,9\n\n4,1\n5,0\n6\n"
    chosen = select(parse_text(text))
    assert (points(chosen), chosen.rows_dropped) == ([[1, 4, 5]], 6)
    assert chosen.notes == (
        "Lines skipped as titles, headers, comments or units: 1 (lines: 1).",
        "Rows left out for a missing or non-finite cell: 3 (lines: 4, 5, 6).",
        "Rows left out for a non-number such as “ten”: 1 (lines: 7).",
        "Rows left out for too few or too many cells: 2 (lines: 8, 12).",
    )


def test_gaps_in_other_columns_cost_no_rows():
    chosen = select(parse_text("note,a,empty,y\n,1,,0\nok,2,,1\n"))
    assert chosen.rows_dropped == 0
    assert chosen.notes == ("Columns that are not used: note, empty.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,y\n1,1\n2,1\n", "only one class"),
        ("a,y\n1,1\nNA,0\n2,1\n", "only one class"),
        ("a,y\n1,0\n-2e24,1\n", "line 3 is too large"),
        ("a,b,y\n1,,0\n,2,1\n", "No row has"),
    ],
)
def test_data_that_cannot_be_fitted(text, message):
    with pytest.raises(InputError, match=message):
        select(parse_text(text))


def test_the_table_describes_itself_for_a_preview():
    table = parse_text(FRUIT)
    assert [column.numeric for column in table.columns] == [True, False, False, True, True, True]
    assert table.columns[1].classes == ("fig", "pear", "plum")
    assert table.preview[1] == ["2", "fig", "no", "40", "4", "0.5"]
    assert (table.row_count, table.sheets) == (5, ())


def test_the_suggestion_passes_over_ids_and_finds_the_label():
    assert suggest(parse_text(FRUIT)) == ColumnChoice((3, 4, 5), 2, positive="yes", negative="no")


def test_names_stay_text():
    chosen = select(parse_text("=1+1,<b>{x}</b>,y\n1,2,0\n3,4,1\n"))
    assert feature_names(chosen) == ("=1+1", "<b>{x}</b>")


def test_the_guess_passes_over_dates_and_prefers_the_last_column_of_two_values():
    rows = [f"day {n},{50 + n},{'note' if n == 7 else n % 2}\n" for n in range(24)]
    assert suggest(parse_text("date,heat,damage\n" + "".join(rows))).y == 2
    rows = [f"{'ab'[n % 2]},{n}.5,{n % 3 % 2}\n" for n in range(24)]
    assert suggest(parse_text("group,age,ill\n" + "".join(rows))).y == 2


def test_a_passenger_list_is_about_who_survived():
    rows = [
        f"{n},{n % 3 % 2},{1 + n % 3},Person {n},{('male', 'female')[n % 2]},{20 + n % 37},"
        f"{'' if n % 5 else f'C{n % 4}'},{'SCQ'[n % 7 % 3]}\n"
        for n in range(200)
    ]
    table = parse_text("PassengerId,Survived,Pclass,Name,Sex,Age,Cabin,Embarked\n" + "".join(rows))
    chosen = select(table, suggest(table))
    assert chosen.label_name == "Survived"
    assert feature_names(chosen) == ("Pclass", "Sex", "Age", "Embarked")
    assert deserves_preview(table)
    assert summarize(table.columns[5]) == (0, 0, (20, 56))
    assert summarize(table.columns[6]) == (160, 0, None)


@pytest.mark.parametrize(
    ("name", "is_id"),
    [
        *((name, True) for name in ("id", "User ID", "PassengerId", "row_id", "No.", "学号")),
        *((name, False) for name in ("paid", "acid", "day", "body mass index", "number of legs")),
    ],
)
def test_a_column_is_an_id_by_its_name_alone(name, is_id):
    chosen = select(parse_text(f"{name},a,y\n1,5.5,0\n2,4.5,1\n3,6.5,0\n"))
    assert feature_names(chosen) == (("a",) if is_id else (name, "a"))


@pytest.mark.parametrize("header", ["y,a,b", "a,y,remarks"])
def test_the_only_column_of_two_values_is_the_label_if_the_last_is_not(header):
    cells = {"y": "0101", "a": "5738", "b": ["1.5", "2", "3", "9"], "remarks": "pqrs"}
    rows = zip(*(cells[name] for name in header.split(",")), strict=True)
    chosen = select(parse_text("\n".join([header, *map(",".join, rows)])))
    assert (chosen.label_name, chosen.y.tolist()) == ("y", [False, True, False, True])


@pytest.mark.parametrize("gap", [".", "-", "—", "None"])
def test_a_placeholder_beside_two_classes_is_a_missing_label(gap):
    chosen = select(labelled(0, 1, gap, 1))
    assert (chosen.y.tolist(), chosen.rows_dropped) == ([False, True, True], 1)


def test_one_class_against_the_rest():
    chosen = select(parse_text(FRUIT), ColumnChoice(("mass",), "kind", "fig", against_rest=True))
    assert chosen.y.tolist() == [False, True, False, False, True]
    assert (chosen.class_names, chosen.rows_dropped) == (("not fig", "fig"), 0)
    with pytest.raises(NeedsChoice, match="--positive"):
        select(parse_text(FRUIT), ColumnChoice(("mass",), "kind", against_rest=True))


def test_the_window_is_told_the_cause_without_the_options():
    with pytest.raises(NeedsChoice, match="--positive") as refusal:
        select(parse_text(FRUIT), ColumnChoice(("mass",), "kind"))
    assert without_advice(refusal.value.text) == "The column “kind” has 3 classes: fig, pear, plum."


@pytest.mark.parametrize(
    ("labels", "is_open"),
    [
        *((each, True) for each in (("a", "b"), ("female", "male"), ("unhealthy", "healthy"))),
        *((each, False) for each in (("1", "2"), ("no", "yes"), ("control", "case"))),
    ],
)
def test_it_is_said_and_asked_where_only_order_decides_class_one(labels, is_open):
    table = labelled(*labels, *labels)
    chosen = select(table)
    assert chosen.class_names == labels
    assert (f"--positive {labels[0]}" in " ".join(chosen.notes)) == is_open
    assert deserves_preview(table) == is_open
    assert select(table, ColumnChoice(positive=labels[1])).notes == ()


def test_a_label_in_doubt_is_proposed_by_the_preview_and_asked_by_fit():
    rows = "".join(f"{n % 2},{n}.5,{'fm'[n % 3 % 2]}\n" for n in range(12))
    table = parse_text("survived,age,sex\n" + rows)
    assert suggest(table).y == 0
    with pytest.raises(NeedsChoice, match="--y survived"):
        select(table)
    assert select(table, ColumnChoice(positive="f")).label_name == "sex"
    assert suggest(table, ColumnChoice(positive="f")).y == 2


@pytest.mark.parametrize(
    ("header", "rows", "first", "features"),
    [
        ("crab,width,y", 20, 1, ("width",)),
        ("crab,width,y", 19, 1, ("crab", "width")),
        ("age,width,y", 20, 18, ("age", "width")),
        ("width,day,y", 20, 1, ("width", "day")),
        ("day,y", 20, 1, ("day",)),
    ],
)
def test_a_first_column_that_numbers_the_rows_is_no_feature(header, rows, first, features):
    cells = {"width": [f"{n % 7}.5" for n in range(rows)], "y": [n % 2 for n in range(rows)]}
    columns = [cells.get(name, range(first, first + rows)) for name in header.split(",")]
    lines = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    table = parse_text("\n".join([header, *lines]))
    chosen = select(table)
    assert feature_names(chosen) == feature_names(select(table, suggest(table))) == features
    assert ("numbers the rows: crab" in " ".join(chosen.notes)) == (features == ("width",))
    assert chosen.names == tuple(header.split(",")[:-1])


GENES = "gene,ward,y\n" + "aa,north,Yes\nAA,North,no\nAa,south,yes\naa,south.,no\n" * 2


def test_merged_spellings_are_reported():
    notes = " ".join(select(parse_text(GENES), ColumnChoice(("ward",))).notes)
    for merged in (
        "Yes = yes",
        "aa = AA = Aa",
        "north = North, south = south.",
        "--keep-apart gene",
    ):
        assert merged in notes


def test_spellings_that_leave_one_level_are_asked_about_and_can_be_kept_apart():
    choice = ColumnChoice(("gene", "ward"), references=(("gene", "Aa"),))
    with pytest.raises(NeedsChoice, match=r"letter case.*--keep-apart gene"):
        select(parse_text(GENES), choice)
    chosen = select(parse_text(GENES, Layout(keep_apart=("gene",))), choice)
    assert chosen.levels == (("AA", "Aa", "aa"), ("north", "south"))
    assert (points(chosen)[0], chosen.references) == ([2, 0, 1, 2] * 2, ((0, 1),))


def test_classes_can_be_kept_apart():
    table = parse_text("a,y\n1,T\n2,t\n3,t\n", Layout(keep_apart=("y",)))
    assert select(table, ColumnChoice(positive="T")).y.tolist() == [True, False, False]
