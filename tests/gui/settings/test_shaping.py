"""Shaping a column from its menu, and what the data plot then does."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from engine.maths.forms import LOG, Form
from engine.maths.model import Model
from engine.maths.rules import Rule
from engine.problem.importing import problem_from_table
from engine.tables import ColumnChoice, parse_text, select
from gui.panels.data.model.boundary import boundary_points
from gui.panels.data.predict.case_fields import ValueField
from gui.settings.features import FeaturesSection, RuleLabel
from gui.settings.shaping import ShapingDialog
from tests.gui.settings.test_features import choose
from tests.gui.tables import begin, passengers, table_of

AGE, SEX, CLASS, FARE = range(4)
WIDE = (-40.0, 100.0, -40.0, 100.0)


def answer(user, text):
    (dialog,) = (each for each in user.window.findChildren(ShapingDialog) if each.isVisible())
    field = dialog.focusWidget()
    field.selectAll()
    QTest.keyClicks(field, text)
    said = dialog.outcome.text()
    QTest.keyClick(field, Qt.Key_Return)
    was_taken = not dialog.isVisible()
    if not was_taken:
        dialog.reject()
    user.activate()
    user.frame()
    return said, was_taken


def in_logs(user, **view):
    problem = passengers(features=(AGE, FARE), forms=((FARE, LOG),))
    begin(user, problem, Model(np.array([-0.1, 2.0, -3.0]), problem.terms), **view)
    user.session.set_view(data_range=WIDE)
    user.session.pointer.choose(tool="point")
    user.frame()
    return problem


@pytest.mark.parametrize(
    ("title", "typed", "terms"),
    [
        ("Add a power…", "3", ["Fare", "Fare³"]),
        ("Cut into bands…", "30, 60", ["30≤Fare<60", "Fare≥60"]),
        ("Make a yes or no by a rule…", "40", ["Fare>40"]),
    ],
)
def test_a_form_is_one_undo_in_mid_training(user, title, typed, terms):
    begin(user, passengers(features=(FARE,)))
    before = user.session.problem
    user.key("Space")
    choose(user, FARE, title)
    assert answer(user, typed)[1]
    assert user.session.playing and user.session.problem.terms.names == terms
    user.key("Ctrl+Z")
    assert user.session.problem == before


def test_a_logarithm_can_be_taken_and_given_up(user):
    begin(user, passengers(features=(AGE,)))
    choose(user, FARE, "Take its logarithm")
    assert user.session.problem.terms.names == ["Age", "log(Fare)"]
    choose(user, FARE, "log(Fare)")
    assert user.session.problem.terms.names == ["Age", "Fare"]


def test_another_band_can_be_the_reference(user):
    begin(user, passengers(features=(FARE,), forms=((FARE, Form("bands", (30.0, 60.0))),)))
    choose(user, FARE, "Reference level", "30≤Fare<60")
    assert user.session.problem.terms.names == ["Fare<30", "Fare≥60"]
    choose(user, FARE, "Reference level", "Fare<30")
    assert user.session.problem.terms.names == ["30≤Fare<60", "Fare≥60"]


def test_rows_that_are_left_out_are_named_until_the_rule_is_removed(user):
    begin(user, passengers(features=(FARE,)))
    kept = np.count_nonzero(user.session.problem.points.x[CLASS] == 2)
    choose(user, CLASS, "Only rows where…")
    assert answer(user, "2") == (f"{kept} of the 60 points stay in use.", True)
    assert user.plot.footnote.text == f"Only rows where Class = 2: {60 - kept} are left out."
    user.session.pointer.choose(tool="point")
    user.click(50, 0.5)
    assert len(user.session.problem.points) == kept + 1
    user.press(user.bench.sidebar.features.rules[0].findChild(QToolButton))
    assert (len(user.session.problem.points), user.plot.footnote.text) == (61, "")


def test_bad_input_is_named_and_changes_nothing(user):
    begin(user, table_of([[1, 2, 0, 4]], [0, 1, 0, 1]))
    before = user.session.problem
    choose(user, 0, "Take its logarithm")
    assert "“column 1” is 0 in row 3" in user.window.notices.current.text
    choose(user, 0, "Only rows where…")
    assert answer(user, "9") == ("No row has column 1 = 9. “column 1” runs from 0 to 4.", False)
    assert user.session.problem == before


@pytest.mark.parametrize("is_pinned", [False, True])
def test_a_logarithm_bends_the_boundary_in_the_columns_own_units(user, is_pinned):
    in_logs(user)
    editor = user.plot.editor
    model = editor.model
    if is_pinned:  # The model on show has given it up.
        user.session.change(forms=())
    age, fare = editor.boundaries.line(model, editor.view, 0.0, WIDE).T
    assert len(age) > 50
    assert fare == pytest.approx(np.exp((3 + 0.1 * age) / 2), abs=0.15)


def test_a_band_ends_just_where_it_was_cut(user):
    problem = passengers(features=(FARE,), forms=((FARE, Form("bands", (30.0,))),))
    begin(user, problem, Model(np.array([2.0, -1.0]), problem.terms))
    found = boundary_points(user.plot.editor.model, user.session.slice, 0.0, 0.0, 97.0)
    assert found == pytest.approx([30], abs=1e-6)


def test_no_drag_click_or_probe_goes_where_the_logarithm_has_no_value(user):
    problem = in_logs(user)
    age, _, _, fare = problem.points.x[:, 0]
    user.drag((age, fare), (age, 2), (age, -20))
    assert user.points.x[FARE].min() == pytest.approx(2, abs=0.5)
    assert "log(Fare) needs values above 0" in user.window.notices.current.text
    user.hover(20, -20)
    user.click(20, -20)
    assert len(user.points) == len(problem.points)
    user.session.pointer.choose(tool="predict")
    user.drag((20, 30), (20, 3), (20, -20))
    assert user.session.slice.at[FARE] == pytest.approx(3, abs=0.5)
    user.frame()
    (field,) = (f for f in user.bench.findChildren(ValueField) if f.feature.column == FARE)
    user.type(field.number, "0")
    assert user.session.slice.at[FARE] > 0


def test_a_point_is_not_dragged_out_of_the_rows_in_use(user):
    begin(user, passengers(features=(AGE, FARE), where=(Rule(FARE, ">", 40.0),)))
    user.session.set_view(data_range=WIDE)
    user.session.pointer.choose(tool="point")
    user.frame()
    count, (age, _, _, fare) = len(user.points), user.points.x[:, 0]
    user.drag((age, fare), (age, 10))
    assert len(user.points) == count
    assert "Only rows where Fare > 40" in user.window.notices.current.text


CARS = "weight,mpg\n1,40\n2,30\n3,25\n4,20\n5,28\n6,10\n"


def cars(**choice):
    return problem_from_table(select(parse_text(CARS), ColumnChoice(y="mpg>22.75", **choice)))


def test_the_labels_rule_is_one_undo_in_mid_training(user):
    begin(user, cars())
    user.key("Space")
    user.window.findChild(FeaturesSection).relabel.click()
    assert answer(user, "99")[1] is False
    user.window.findChild(FeaturesSection).relabel.click()
    assert answer(user, "26") == ("3 of the 6 points have mpg > 26.", True)
    assert user.session.playing and user.session.problem.points.y.tolist() == [1, 1, 0, 0, 1, 0]
    user.session.undo()
    assert user.session.problem.dataset.names.label == "mpg > 22.75"
    assert user.session.problem.points.y.tolist() == [1, 1, 1, 0, 1, 0]


def test_rows_that_were_dropped_at_reading_are_told_of(user):
    begin(user, cars(where=("mpg>15",)))
    assert "Only rows where mpg > 15" in user.window.findChild(FeaturesSection).rows_in_use.text()


def test_a_long_rule_keeps_its_whole_number(user):
    table = parse_text(CARS.replace("weight,mpg", "weight_when_it_is_empty,miles_per_gallon"))
    choice = ColumnChoice(y="miles_per_gallon>22.75")
    begin(user, problem_from_table(select(table, choice)))
    user.session.change(where=(Rule(0, ">", 1.125),))
    user.frame()
    user.settle()
    shown = [each.text().split("\n")[-1] for each in user.window.findChildren(RuleLabel)]
    assert shown == ["> 22.75", "> 1.125"]
