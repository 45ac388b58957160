"""Choosing a table's columns in the import preview."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.importing.columns import KIND, MISSING, NAME, VALUES
from gui.importing.dialog import ImportDialog
from tests.gui.stand_ins import Dialogs
from tests.gui.user import LEFT, wait_until

PASSENGERS = "id,survived,class,name,sex,age\n" + "".join(
    f"{n},{n % 5 % 2},{1 + n % 3},P{n},{('male', 'female')[n % 2]},{20 + n % 37 if n else 999}\n"
    for n in range(120)
)
FLOWERS = "p,q,r,kind\n" + "".join(f"{n}.5,{n * n % 7},{n % 5},{'abc'[n % 3]}\n" for n in range(30))


@pytest.fixture
def opened(user, monkeypatch, tmp_path):
    def open_table(text, encoding="utf-8"):
        (path := tmp_path / "table.csv").write_text(text, encoding)
        Dialogs(monkeypatch).use(user, path, "Open…")
        dialog = user.window.findChild(ImportDialog)
        if dialog:
            wait_until(dialog.columns.isEnabled)
            wait_until(lambda: dialog.ok.isEnabled() or dialog.summary.property("tone") == "error")
        return dialog

    return open_table


def imported(user, dialog):
    wait_until(dialog.ok.isEnabled)
    user.press(dialog.ok)
    user.settle()
    return user.session.problem


def click_row(dialog, index):
    columns = dialog.columns
    place = columns.visualItemRect(columns.item(index, NAME)).center()
    QTest.mouseClick(columns.viewport(), LEFT, pos=place)


def test_a_passenger_list_needs_only_import(user, opened):
    dialog = opened(PASSENGERS)
    kinds = [dialog.columns.item(index, KIND).text() for index in (0, 1, 3, 4)]
    assert kinds == ["Id", "Predicted", "Text", "Category"]
    assert dialog.columns.item(5, VALUES).text() == "20 to 999"
    assert not dialog.options.boxes["separator"].isVisible()
    problem = imported(user, dialog)
    assert problem.dataset.names.label == "survived"
    assert list(problem.terms.names) == ["class", "sex=male", "age"]


def test_ticks_kinds_and_missing_codes(user, opened):
    dialog = opened(PASSENGERS)
    click_row(dialog, 4)
    user.choose(dialog.columns.kinds[2], "Category")
    user.type(dialog.missing, "999")
    wait_until(lambda: dialog.columns.item(5, MISSING).text() == "1")
    problem = imported(user, dialog)
    assert list(problem.terms.names) == ["class=2", "class=3", "age"]
    assert len(problem.points) == 119
    assert [column.name for column in problem.dataset.names.columns] == ["class", "sex", "age"]


def test_the_picture_shows_the_column_that_is_pointed_at(user, opened):
    dialog = opened(PASSENGERS)
    assert dialog.bars.title == "class"
    dialog.columns.setCurrentCell(3, NAME)
    QTest.keyClick(dialog.columns, Qt.Key_Down)
    assert (dialog.bars.title, dialog.bars.counts.tolist()) == ("sex", [[36, 36], [24, 24]])
    QTest.keyClick(dialog.columns, Qt.Key_Space)
    assert list(imported(user, dialog).terms.names) == ["class", "age"]


@pytest.mark.parametrize(
    ("negative", "classes", "points"),
    [("a", ("a", "c"), 20), ("All the others", ("not c", "c"), 30)],
)
def test_two_classes_or_one_against_the_rest(user, opened, negative, classes, points):
    dialog = opened(FLOWERS)
    user.choose(dialog.target.positive, "c")
    user.choose(dialog.target.negative, negative)
    problem = imported(user, dialog)
    assert (problem.dataset.names.classes, len(problem.points)) == (classes, points)


def test_all_classes_are_proposed_and_can_be_chosen_again(user, opened):
    dialog = opened(FLOWERS)
    assert dialog.target.positive.currentText() == "All 3 classes"
    assert not dialog.target.negative.isVisible()
    assert dialog.bars.counts.sum(axis=1).tolist() == [10, 10, 10]
    user.choose(dialog.target.positive, "c")
    user.choose(dialog.target.positive, "All 3 classes")
    assert imported(user, dialog).points.y.tolist() == [0, 1, 2] * 10


def test_a_class_of_one_row_is_pointed_out(opened):
    dialog = opened(FLOWERS + "1,2,3,cc\n")
    assert "“cc” (lines: 32). Is it a typing slip?" in dialog.summary.text()
    assert dialog.summary.property("tone") == "warning"


def test_a_typing_slip_does_not_make_a_third_class(user, opened):
    dialog = opened("x,y\n9,noo\n" + "".join(f"{n},{('no', 'yes')[n % 2]}\n" for n in range(8)))
    assert imported(user, dialog).dataset.names.classes == ("no", "yes")


def test_another_label_leaves_the_features(user, opened):
    dialog = opened(PASSENGERS)
    user.choose(dialog.target.label, "sex")
    problem = imported(user, dialog)
    assert problem.dataset.names.classes == ("female", "male")
    assert list(problem.terms.names) == ["class", "age"]


def test_a_grouped_reading_is_proposed_and_can_be_changed(user, opened):
    dialog = opened("dose,n,died\n1,4,0\n2,4,1\n3,5,4\n")
    assert dialog.target.grouping.currentText() == "successes out of trials"
    assert dialog.model.text().startswith("13 points, 5 of them")
    user.choose(dialog.target.grouping, "successes and failures")
    assert len(imported(user, dialog).points) == 18


def test_a_doubt_unfolds_the_options_and_names_none_of_the_command_line(user, opened):
    dialog = opened("rent\tbought\n1.050\t1\n850\t0\n1.200\t0\n700\t1\n")
    assert "1.050" in dialog.summary.text()
    assert "--" not in dialog.summary.text()
    assert dialog.options.boxes["decimal"].isVisible()
    user.choose(dialog.options.boxes["decimal"], "1,5")
    assert imported(user, dialog).points.x.tolist() == [[1050, 850, 1200, 700]]


def test_nothing_is_imported_without_a_feature(user, opened):
    user.click(1, 1)
    dialog = opened(FLOWERS)
    user.press(dialog.tick_none)
    wait_until(lambda: dialog.summary.text() == "Tick at least one feature.")
    assert not dialog.ok.isEnabled()
    dialog.reject()
    assert len(user.points) == 1


def test_a_small_table_opens_at_once_and_its_encoding_is_told(user, opened):
    assert opened("时间,通过\n1.5,否\n2.5,是\n3.5,否\n", "gbk") is None
    text = user.window.notices.current.text
    assert "GBK" in text
    assert "Import a table" in text


def test_it_asks_where_only_order_decides_class_one(user, opened):
    dialog = opened("hours,group\n1.5,lung\n2.5,other\n3.5,lung\n")
    assert dialog.target.question.isVisible()
    assert "“other”" in dialog.target.question.text()
    user.press(dialog.target.swap)
    assert imported(user, dialog).dataset.names.classes == ("other", "lung")


def test_spellings_can_be_kept_apart(user, opened):
    dialog = opened("gene,y\naa,1\nAA,0\nAa,1\naa,0\n")
    assert "letter case" in dialog.summary.text()
    assert dialog.columns.item(0, VALUES).text() == "aa = AA = Aa"
    assert not dialog.target.question.isVisible()
    user.choose(dialog.columns.spellings[0], "Keep apart")
    assert list(imported(user, dialog).terms.names) == ["gene=Aa", "gene=aa"]


def test_a_grouping_chosen_by_hand_unticks_what_restates_it(user, opened):
    dialog = opened("dose,lost,size,y\n1.5,2,2,0\n2.5,2,3,1\n3.5,1,2,1\n4.5,4,4,0\n")
    user.choose(dialog.target.grouping, "successes out of trials")
    assert list(imported(user, dialog).terms.names) == ["dose"]


def test_a_label_of_many_numbers_takes_a_rule(user, opened):
    dialog = opened(FLOWERS)
    user.choose(dialog.target.label, "p")
    assert (dialog.target.rule.isVisible(), dialog.target.rule.number.text()) == (True, "14.5")
    user.type(dialog.target.rule.number, "99")
    wait_until(lambda: "No row has p > 99" in dialog.summary.text())
    dialog.target.rule.number.selectAll()
    QTest.keyClicks(dialog.target.rule.number, "20")
    problem = imported(user, dialog)
    assert problem.dataset.names.classes == ("p ≤ 20", "p > 20")
    assert problem.points.y.tolist() == [0] * 20 + [1] * 10


def test_a_label_of_a_few_numbers_may_take_a_rule_and_give_it_up(user, opened):
    dialog = opened(FLOWERS)
    user.choose(dialog.target.label, "r")
    assert not dialog.target.rule.isVisible()
    user.choose(dialog.target.positive, "By a rule")
    assert dialog.target.rule.isVisible() and not dialog.target.negative.isVisible()
    user.choose(dialog.target.positive, "3")
    assert imported(user, dialog).dataset.names.classes[1] == "3"
