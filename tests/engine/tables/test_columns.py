"""Many columns: categories, spare columns, missing-value codes and grouped rows."""

import numpy as np
import pytest

from engine.messages import InputError
from engine.tables import ColumnChoice, Layout, NeedsChoice, parse_text, select, suggest
from engine.tables.choosing import selection
from tests.engine.tables.reading import feature_names, points

NAN = np.nan
CLINIC = """id,age,ward,smoker,stage,ill
1,30,north,TRUE,2,no
2,,South ,FALSE,10,yes
3,50,NORTH,TRUE,2,yes
4,60,,FALSE,1,no
5,70,east,TRUE,10,yes
6,80,west,TRUE,1,
"""
DOSES = "dose,n,died\n1,4,0\n2,4,1\n3,5,4\n"


def test_the_whole_table_is_kept_beside_the_features():
    chosen = select(parse_text(CLINIC), ColumnChoice(("stage", "age")))
    assert chosen.names == ("age", "ward", "smoker", "stage")
    assert chosen.levels == ((), ("east", "north", "South"), ("FALSE", "TRUE"), ())
    expected = [[30, NAN, 50, 60, 70], [1, 2, 1, NAN, 0], [1, 0, 1, 0, 1], [2, 10, 2, 1, 10]]
    np.testing.assert_array_equal(chosen.x, expected)
    assert (chosen.features, chosen.rows_dropped) == ((3, 0), 2)


def test_by_default_text_columns_are_passed_over_by_name():
    chosen = select(parse_text(CLINIC))
    assert feature_names(chosen) == ("age", "stage")
    assert chosen.notes[0].startswith("Text columns that are not used: ward, smoker.")


def test_categories_references_and_interactions():
    choice = ColumnChoice(
        ("age", "ward"),
        categories=("stage",),
        references=(("ward", " NORTH"), ("stage", "10.0")),
        interactions=(("age", "smoker"),),
    )
    chosen = select(parse_text(CLINIC), choice)
    assert feature_names(chosen) == ("age", "ward", "stage", "smoker")
    assert (chosen.categories, chosen.references) == ((3,), ((1, 1), (3, 10)))
    assert chosen.interactions == ((0, 2),)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (ColumnChoice(references=(("ward", "up"),)), "“ward” has no level “up”.*east, north"),
        (ColumnChoice(references=(("stage", "2"),)), "“stage” is not a category"),
        (ColumnChoice(interactions=(("age", "age"),)), "“age” is chosen twice"),
        (ColumnChoice(y="ill", categories=("ill",)), "“ill” is chosen twice"),
        (ColumnChoice(count="age", trials="stage"), "only one way"),
        (ColumnChoice(count="ward"), "“north” in the column “ward” on line 2 is not a count"),
    ],
)
def test_a_wrong_choice_names_its_column(choice, message):
    with pytest.raises(InputError, match=message):
        select(parse_text(CLINIC), choice)


@pytest.mark.parametrize(
    ("rows", "names", "message"),
    [(20, 20, "every row.*line 2"), (120, 60, "“p50” on line 52"), (900, 450, "“p50” on line 52")],
)
def test_names_are_no_category(rows, names, message):
    text = "".join(f"p{row % names},{row}.5,{row % 2}\n" for row in range(rows))
    table = parse_text("name,a,y\n" + text)
    with pytest.raises(InputError, match=f"“name”.*{message}"):
        select(table, ColumnChoice(("name",)))
    assert select(table).names == ("a",)


def test_columns_without_a_header_are_numbered_without_the_label():
    chosen = select(parse_text("0,1.5,2,7\n1,2.5,3,8\n0,3.5,4,9\n"), ColumnChoice(("4",), "1"))
    assert (chosen.names, chosen.features, chosen.label_position) == (("x₁", "x₂", "x₃"), (2,), 0)


def test_missing_codes_apply_to_numbers_levels_and_the_label():
    text = "a,k,y\n1,p,0\n9999.0,q,1\n2,Unknown,1\n3,p,9999\nunknown,q,0\n4,q,1\n"
    chosen = select(parse_text(text, Layout(missing=("9999", "unknown"))), ColumnChoice(("a", "k")))
    assert (points(chosen), chosen.levels[1]) == ([[1, 4], [0, 1]], ("p", "q"))
    assert chosen.notes == (
        "Rows left out for a missing or non-finite cell: 4 (lines: 3, 4, 5, 6).",
    )


def test_limits_on_features_and_cells(monkeypatch):
    with pytest.raises(InputError, match="201 features are too many"):
        select(parse_text("".join(f"{row}.5," * 201 + f"{row % 2}\n" for row in range(4))))
    monkeypatch.setattr(selection, "MAX_CELLS", 12)
    chosen = select(parse_text(CLINIC), ColumnChoice(("stage",)))
    assert chosen.names == ("age", "stage")
    assert "The table is too large to keep these spare columns: ward, smoker." in chosen.notes
    with pytest.raises(InputError, match="points × terms"):
        select(parse_text(CLINIC), ColumnChoice(("age", "ward", "stage")))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (DOSES, "--y died --trials n"),
        ("dose,died,total\n1,0,4\n2,1,4\n3,4,5\n", "--y died --trials total"),
        ("dose,beetles,hit\n1,4,0\n2,4,1\n3,5,4\n", "--y hit --trials beetles"),
        ("dose,yes,no\n1,0,4\n2,1,3\n3,4,1\n", "--y yes --failures no"),
        ("dose,alive,dead\n1,4,0\n2,3,1\n3,1,4\n", "--y dead --failures alive"),
        ("剂量,有效,无效\n1,0,4\n2,1,3\n3,4,1\n", '--y "有效" --failures "无效"'),
        ("dose,n,share\n1,4,0\n2,4,0.25\n3,5,0.8\n", "--y share --trials n"),
        ("dose,n,rate\n1,4,0%\n2,4,25%\n3,5,80%\n", "--y rate --trials n"),
        ("dose,beetles,hit,left,p\n1,4,0,4,0\n2,4,1,3,.25\n3,5,4,1,.8\n", "hit --trials beetles"),
        (
            "剂量,观察例数,阳性数,阴性数\n1,4,0,4\n2,4,1,3\n3,5,4,1\n",
            '"阳性数" --failures "阴性数"',
        ),
        (
            "剂量,阴性数,阳性数,观察例数\n1,4,0,4\n2,3,1,4\n3,1,4,5\n",
            '"阳性数" --failures "阴性数"',
        ),
        ("dose,y,Freq\n1,1,0\n1,0,4\n2,1,1\n2,0,3\n3,1,4\n3,0,1\n", "--y y --count Freq"),
        ("dose,n,y\n1,0,1\n1,4,0\n2,1,1\n2,3,0\n3,4,1\n3,1,0\n", "--y y --count n"),
    ],
)
def test_grouped_rows_are_noticed_and_become_points(text, options):
    table = parse_text(text)
    with pytest.raises(NeedsChoice, match=options):
        select(table)
    chosen = select(table, suggest(table))
    assert points(chosen) == [[1] * 4 + [2] * 4 + [3] * 5]
    assert chosen.y.tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0]
    assert chosen.rows_dropped == 0


def test_a_stray_word_does_not_hide_the_grouping():
    with pytest.raises(NeedsChoice, match="--trials n"):
        select(parse_text(DOSES + "4,6,about 5\n"))


def test_a_two_valued_feature_does_not_hide_the_grouping():
    text = "sex,dose,size,hit\nf,1,20,1\nf,2,20,9\nm,1,20,4\nm,2,21,13\n"
    with pytest.raises(NeedsChoice, match="--y hit --trials size"):
        select(parse_text(text))


def test_trials_of_two_sizes_are_no_label():
    with pytest.raises(NeedsChoice, match="--y dead --trials total"):
        select(parse_text("dose,dead,total\n1,1,20\n2,4,20\n3,9,19\n4,13,20\n"))


@pytest.mark.parametrize(
    "text",
    [
        "ill,high,low\n0,120,80\n1,150,95\n0,110,70\n1,140,99\n",
        "sex,height,weight\nf,160,55\nm,180,80\nf,165,60\nm,175,77\n",
        "maths,total,passed\n40,90,0\n70,150,1\n55,100,0\n80,170,1\n",
    ],
)
def test_whole_numbers_alone_are_not_grouped(text):
    assert len(select(parse_text(text)).y) == 4


def test_naming_the_features_settles_it():
    table = parse_text("a,count,y\n1,3,0\n2,5,1\n3,4,0\n")
    assert points(select(table, ColumnChoice(("a", "count")))) == [[1, 2, 3], [3, 5, 4]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("4,4,5", "line 5, “died” counts 5 successes, but “n” has only 4"),
        ("4,4,0.5", "“0.5” in the column “died” on line 5"),
        ("4,-4,0", "“-4” in the column “n” on line 5"),
        ("4,4000000000,1", "“n” make 4,000,000,013 points; the limit is 2,000,000"),
    ],
)
def test_wrong_counts(row, message):
    with pytest.raises(InputError, match=message):
        select(parse_text(DOSES + row), ColumnChoice(("dose",), "died", trials="n"))


def test_a_missing_count_drops_its_row():
    chosen = select(parse_text(DOSES + "4,NA,2\n"), ColumnChoice(trials="n"))
    assert (len(chosen.y), chosen.rows_dropped) == (13, 1)


def test_a_scale_that_ends_in_text_is_a_category():
    rows = "".join(f"{('1', '2', '3+')[row % 3]},{row % 2}\n" for row in range(30))
    chosen = select(parse_text("children,y\n" + rows))
    assert (chosen.levels, chosen.rows_dropped) == ((("1", "2", "3+"),), 0)


def test_the_preview_proposes_no_feature_that_restates_the_counts():
    table = parse_text("dose,n,dead,rate\n1,20,1,5%\n2,30,4,13.3%\n3,20,9,45%\n")
    assert suggest(table) == ColumnChoice((0,), 2, trials=1)


def test_the_outcome_of_a_table_of_counts_is_found_by_its_name():
    rows = "Admitted,Male,5\nRejected,Male,3\nAdmitted,Female,2\nRejected,Female,7\n"
    choice = suggest(parse_text("Admit,Gender,Freq\n" + rows))
    assert choice == ColumnChoice((1,), 0, "Admitted", "Rejected", count=2)


def test_a_remark_among_zeros_and_ones_does_not_make_them_counts():
    with pytest.raises(NeedsChoice, match="3 classes: 0, 1, unsure"):
        select(parse_text("day,heat,damage\na,66,0\nb,70,1\nc,69,0\nd,53,1\ne,31,unsure\n"))


@pytest.mark.parametrize(
    "cells",
    [
        ("19", "26", "11"),
        ("0.05", "0.13", "0.45"),
        ("5", "13", "45"),
        ("95%", "86.7%", "55%"),
        ("-2.94", "-1.87", "-0.2"),
    ],
)
def test_what_restates_the_counts_is_no_feature(cells):
    table = parse_text("dose,n,dead,more\n1,20,1,{}\n2,30,4,{}\n3,20,9,{}\n".format(*cells))
    for choice in (ColumnChoice(y="dead", trials="n"), ColumnChoice(trials="n"), suggest(table)):
        chosen = select(table, choice)
        assert (feature_names(chosen), chosen.y.sum()) == (("dose",), 14)
    assert "already say it: more" in select(table, ColumnChoice(trials="n")).notes[0]


def test_a_rounded_share_gives_its_count_and_an_impossible_one_is_refused():
    choice, text = ColumnChoice(y="p", trials="n"), "dose,n,p\n1,3,0.33\n2,7,0.71\n3,6,1\n"
    assert select(parse_text(text), choice).y.sum() == 1 + 5 + 6
    with pytest.raises(InputError, match=r"line 5, the share 0.4 in “p”"):
        select(parse_text(text + "4,2,0.4\n"), choice)


def test_small_groups_are_noticed():
    rows = "".join(f"{8 + 2 * n},{1 + n % 3},{min(n // 4, 1 + n % 3)}\n" for n in range(12))
    table = parse_text("LI,cases,remissions\n" + rows)
    assert suggest(table) == ColumnChoice((0,), 2, trials=1)
    with pytest.raises(NeedsChoice, match="--y remissions --trials cases"):
        select(table)


def test_three_classes_beside_larger_numbers_are_no_counts():
    rows = "".join(f"{n}.5,{20 + n % 5},{n % 3}\n" for n in range(12))
    assert not suggest(parse_text("x,age,grade\n" + rows)).counts
